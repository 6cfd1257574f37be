from django.urls import path

from table.transfer import dropping, views

# config/bodies.py lets a large upload through where its path has the segment "import".
urlpatterns = [
    path("campaigns/import/", views.import_campaign, name="import_campaign"),
    path("campaigns/<int:campaign_id>/import/", dropping.import_files, name="import_files"),
    path("campaigns/<int:campaign_id>/export/", views.export_campaign, name="export_campaign"),
    path("campaigns/<int:campaign_id>/log/export/", views.export_log, name="export_log"),
    path("campaigns/<int:campaign_id>/characters/import/", views.import_character, name="import_character"),
    path(
        "campaigns/<int:campaign_id>/characters/<int:character_id>/export/",
        views.export_character,
        name="export_character",
    ),
]
