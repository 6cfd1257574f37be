from django.urls import path

from config.installing import views

# Devices remember these addresses, so they must not change.
urlpatterns = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("worker.js", views.worker, name="worker"),
    path("unsaved/", views.unsaved, name="unsaved"),
    path("start/", views.start, name="start"),
    path("installed/sheets/", views.sheets, name="sheets_to_keep"),
]
