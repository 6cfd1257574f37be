from django.urls import path

from table.stage import views

urlpatterns = [
    path("title/", views.show_title, name="stage_title"),
    path("picture/<slug:kind>/<int:pk>/", views.show_picture, name="stage_picture"),
    path("text/<slug:kind>/<int:pk>/", views.show_text, name="stage_text"),
]
