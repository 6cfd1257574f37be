from django.urls import path

from table.polymorph import views
from table.polymorph.prices import views as prices

urlpatterns = [
    path("prices/<int:pk>/call/", prices.call_in, name="call_price"),
    path("rest/", views.rest, name="rest"),
]
