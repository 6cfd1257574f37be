from django.urls import path

from table.packs import views

# config/bodies.py lets a large upload through where its path has the segment "import".
urlpatterns = [
    path("campaigns/pack/import/", views.start, name="start_from_pack"),
    path("campaigns/<int:campaign_id>/pack/", views.make, name="make_pack"),
    path("campaigns/<int:campaign_id>/pack/export/", views.export, name="export_pack"),
    path("campaigns/<int:campaign_id>/pack/import/", views.take_in, name="import_pack"),
]
