from django.urls import path

from table.polymorph import views

urlpatterns = [
    path("rest/", views.rest, name="rest"),
]
