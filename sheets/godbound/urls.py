from django.urls import include, path

from sheets.godbound import views

character = [
    path("weapons/", views.add_weapon, name="add_weapon"),
    path("essence/", views.commit, name="commit"),
    path("essence/<int:pk>/release/", views.release, name="release"),
    path("gifts/<int:pk>/use/", views.use_gift, name="use_gift"),
    path("miracle/", views.work_miracle, name="miracle"),
    path("level-up/", views.level_up, name="level_up"),
]

urlpatterns = [path("characters/<int:character_id>/", include(character))]
