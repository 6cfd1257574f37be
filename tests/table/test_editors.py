"""The fragment that a page loads when a row's details are opened."""


def test_a_record_s_editor_is_the_gm_s_and_not_in_the_page(godbound):
    gm, foe = godbound.gm, godbound.add_opponent("Bell warden", morale=11)
    field, page = f'id="foe-{foe.pk}-morale"', gm.get("dashboard").text
    assert field not in page and f'data-editor="{gm.url("editor", "foe", foe.pk)}"' in page
    assert field in gm.get("editor", "foe", foe.pk).text
    for pk in (foe.pk, foe.pk + 1):
        assert godbound.anna.client.get(gm.url("editor", "foe", pk)).status_code == 403


def test_a_row_with_no_editor_is_not_found(godbound):
    gm = godbound.gm
    for row in (godbound.anna.character, godbound.anna.stats, godbound.anna.seat):
        assert gm.client.get(gm.url("editor", row.kind_name(), row.pk)).status_code == 404


def test_whoever_may_only_read_a_line_gets_its_details_in_place(godbound):
    anna = godbound.anna
    anna.do("add_to_sheet", anna.pk, "item", name="Rope")
    rope = anna.character.items.get(name="Rope")
    anna.edit(rope, text="Fifty feet")
    html = godbound.boris.get("sheet_line", anna.pk, "item", rope.pk).text
    assert "Fifty feet" in html and "data-editor" not in html and "data-save" not in html
    assert "Fifty feet</textarea>" in anna.get("editor", "item", rope.pk).text
