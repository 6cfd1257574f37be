from django.urls import URLPattern, URLResolver, include, path

from sheets.views import characters, entry, knocks, people, pictures, reference, rows

character = [
    path("history/", characters.show_history, name="history"),
    path("print/", reference.print_sheet, name="print"),
    path("manage/", characters.manage, name="manage_character"),
    path("take/", characters.take, name="take_character"),
    path("give/", characters.give, name="give_character"),
    path("duplicate/", characters.duplicate, name="duplicate_character"),
    path("portrait/", pictures.upload_portrait, name="upload_portrait"),
    path("add/<slug:kind>/", rows.add, name="add_to_sheet"),
]

campaign: list[URLPattern | URLResolver] = [
    path("", entry.campaign, name="campaign"),
    path("characters/", characters.roster, name="roster"),
    path("characters/new/", characters.new, name="new_character"),
    path("characters/blank/", reference.print_blank, name="print_blank"),
    path("characters/ready-made/print/", reference.print_ready_made, name="print_ready_made"),
    path("characters/deal/", characters.deal, name="deal_party"),
    path("characters/draft/", characters.draft, name="draft"),
    path("characters/create/", characters.create, name="create_character"),
    path("characters/<int:character_id>/", include(character)),
    path("portraits/<int:pk>/", pictures.portrait, name="portrait"),
    path("picture/<slug:kind>/<int:pk>/", pictures.upload_picture, name="upload_picture"),
    path("add/<slug:kind>/", rows.add, name="add"),
    path("edit/<slug:kind>/<int:pk>/<slug:field>/", rows.edit, name="edit"),
    path("step/<slug:kind>/<int:pk>/<slug:field>/", rows.step, name="step"),
    path("remove/<slug:kind>/<int:pk>/", rows.remove, name="remove"),
    path("restore/<slug:kind>/<int:pk>/", rows.restore, name="restore"),
    path("undo/<int:seq>/", rows.undo, name="undo"),
    path("library/", include("sheets.library.urls")),
    path("rules/", reference.reference, name="reference"),
    path("people/", people.people, name="people"),
    path("people/add/", people.add_seat, name="add_seat"),
    path("people/<int:pk>/gm/", people.set_gm, name="set_gm"),
    path("people/<int:pk>/remove/", people.remove_seat, name="remove_seat"),
    path("people/<int:pk>/reset/", people.reset_seat_link, name="reset_seat_link"),
    path("knocks/", knocks.waiting, name="knocks"),
    path("knocks/<int:pk>/", knocks.answer, name="answer_knock"),
    path("links/<slug:which>/reset/", people.reset_link, name="reset_link"),
    path("links/origin/", people.choose_origin, name="choose_origin"),
    path("settings/", people.settings, name="settings"),
    path("settings/words/<slug:word>/", people.rename, name="rename"),
    path("settings/archive/", people.archive, name="archive"),
    path("settings/delete/", people.delete, name="delete_campaign"),
]

urlpatterns = [
    path("", entry.home, name="home"),
    path("campaigns/new/", entry.new_campaign, name="new_campaign"),
    path("campaigns/solo/", entry.solo, name="solo"),
    path("join/", entry.join_by_code, name="join_by_code"),
    path("join/<slug:token>/", entry.join, name="join"),
    path("join/<slug:token>/return/", knocks.knock, name="knock"),
    path("seat/<slug:token>/", entry.take_seat, name="seat"),
    path("display/<slug:token>/portraits/<int:pk>/", pictures.display_portrait, name="display_portrait"),
    path("campaigns/<int:campaign_id>/", include(campaign)),
]
