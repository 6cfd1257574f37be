from django.urls import path

from table.polymorph import views
from table.polymorph.prices import views as prices

urlpatterns = [
    path("prices/", prices.show, name="prices"),
    path("prices/<int:pk>/call/", prices.call_in, name="call_price"),
    path("rest/", views.rest, name="rest"),
    path("spend/", views.spend, name="spend"),
    path("ship/", views.add_ship, name="add_ship"),
    path("game-tables/edit/", views.edit_table, name="edit_game_table"),
    path("game-tables/<int:pk>/outcome/", views.set_outcome, name="set_outcome"),
    path("rolls/<int:seq>/take/", views.take_result, name="take_result"),
]
