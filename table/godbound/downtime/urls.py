from django.urls import path

from table.godbound.downtime import views

urlpatterns = [
    path("downtime/", views.downtime, name="downtime"),
    path("month/", views.new_month, name="new_month"),
    path("projects/<int:pk>/contribute/", views.contribute, name="contribute"),
    path("projects/<int:pk>/withdraw/", views.withdraw, name="withdraw_influence"),
    path("factions/", views.add_faction, name="add_faction"),
    path("factions/<int:pk>/add/<slug:kind>/", views.add_to_faction, name="add_to_faction"),
    path("factions/<int:pk>/patron/", views.set_patron, name="set_patron"),
    path("factions/<int:pk>/act/", views.act, name="faction_act"),
    path("factions/<int:pk>/change/", views.change, name="faction_change"),
    path("factions/<int:pk>/attack/", views.attack, name="faction_attack"),
]
