from django.urls import path

from sheets.library import importing, views

urlpatterns = [
    path("", views.library, name="library"),
    path("entries/", views.entries, name="library_entries"),
    path("add/", views.add, name="add_to_library"),
    path("show/<slug:kind>/", views.show, name="show_in_library"),
    path("import/", importing.form, name="import_list"),
    path("import/preview/", importing.preview, name="preview_list"),
    path("import/add/", importing.add, name="add_list"),
    path("characters/<int:character_id>/matches/<slug:kind>/", views.matches, name="library_matches"),
    path("characters/<int:character_id>/copy/<slug:kind>/<int:pk>/", views.copy, name="copy_from_library"),
    path("characters/<int:character_id>/put/<slug:kind>/<int:pk>/", views.put, name="put_in_library"),
]
