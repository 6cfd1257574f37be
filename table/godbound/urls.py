from django.urls import path

from table.godbound import views

urlpatterns = [
    path("characters/draft/scores/", views.roll_scores, name="roll_scores"),
    path("characters/<int:character_id>/gifts/<int:pk>/use/", views.use_gift, name="use_gift"),
    path("round/", views.set_round, name="set_round"),
    path("scene/", views.end_scene, name="end_scene"),
    path("day/", views.new_day, name="new_day"),
    path("opponents/<int:pk>/roll/", views.roll_for_foe, name="roll_for_foe"),
]
