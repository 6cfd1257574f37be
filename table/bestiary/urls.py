from django.urls import path

from table.bestiary import views

urlpatterns = [
    path("bestiary/matches/", views.matches, name="bestiary_matches"),
    path("bestiary/<int:pk>/bring/", views.bring_entry, name="bring_from_bestiary"),
    path("encounters/<int:pk>/matches/", views.matches, name="encounter_matches"),
    path("encounters/<int:pk>/add/", views.enlist, name="add_to_encounter"),
    path("encounters/<int:pk>/bring/", views.bring_encounter, name="bring_encounter"),
]
