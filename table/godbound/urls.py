from django.urls import path

from table.godbound import views

urlpatterns = [
    path("characters/draft/scores/", views.roll_scores, name="roll_scores"),
    path("characters/<int:character_id>/gifts/<int:pk>/use/", views.use_gift, name="use_gift"),
    path("round/", views.set_round, name="set_round"),
    path("scene/", views.end_scene, name="end_scene"),
    path("day/", views.new_day, name="new_day"),
    path("opponents/<int:pk>/roll/", views.roll_for_foe, name="roll_for_foe"),
    path("opponents/<int:pk>/add/<slug:kind>/", views.add_to_foe, name="add_to_foe"),
    path("opponents/powers/<int:pk>/use/", views.use_foe_power, name="use_foe_power"),
    path("opponents/characters/", views.bring_character, name="bring_character"),
    path("opponents/gifts/<int:pk>/use/", views.use_sheet_power, name="use_sheet_power"),
    path("rolls/<int:seq>/overflow/", views.overflow, name="overflow"),
    path("targets/<int:pk>/defend/", views.defend_target, name="defend_target"),
    path("targets/<int:pk>/waive/", views.waive_target, name="waive_target"),
    path("targets/<int:pk>/rescue/", views.rescue_target, name="rescue_target"),
    path("targets/<int:pk>/power/", views.protect_target, name="protect_target"),
]
