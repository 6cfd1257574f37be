"""A list from a spreadsheet, however it was saved."""

import re
from html import unescape

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from sheets.godbound.models import LibraryPower
from sheets.library import cells
from sheets.library.shelves import kinds_of
from sheets.models import LibraryItem
from sheets.models.base import Number
from table.godbound.models import Foe
from tests.cast import words_of

GEAR = [("Верёвка, пеньковая", 2, "Крепкая; длинная"), ("Фонарь", 1, "Светит\nночью")]
ROWS = '"Верёвка, пеньковая"|2|"Крепкая; длинная"\nФонарь||"Светит\nночью"\n'
SAVED = {
    "commas": f"Name|Quantity|Text\n{ROWS}".replace("|", ",").encode(),
    "Russian Excel": f"Название|Кол-во|Описание\n{ROWS}".replace("|", ";").replace("\n", "\r\n").encode("cp1251"),
    "Unicode text": f"ITEM|qty|Description:\n{ROWS}".replace("|", "\t").encode("utf-16"),
    "a title and gaps": f"Gear||\n||\n\nName|Quantity|Text\n||\n{ROWS}||\n".replace("|", ";").encode("utf-8-sig"),
    "a chat": f"```csv\nName|Quantity|Text\n{ROWS}```\n".replace("|2|", "|２|").encode(),
    "a hint and decimals": f"sep=|\nName|Quantity|Text\n{ROWS}Name|Quantity|Text".replace("|2|", "|2,00|").encode(),
}


def gear():
    return list(LibraryItem.objects.values_list("name", "quantity", "text"))


def preview(gm, text, kind="libraryitem"):
    return words_of(gm.do("preview_list", kind=kind, text=text).content.decode())


@pytest.mark.parametrize("way", SAVED)
def test_a_file_gives_the_same_entries_however_it_was_saved(godbound, way):
    godbound.gm.do("add_list", kind="libraryitem", file=SimpleUploadedFile("gear.csv", SAVED[way]))
    assert gear() == GEAR


@pytest.mark.parametrize("as_file", [False, True])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            'Name\tText\n"Lucky" coin\tShiny\nLamp\t"Never out", says the maker',
            [('"Lucky" coin', "", "Shiny"), ("Lamp", "", '"Never out", says the maker')],
        ),
        ('Name\tText\n"Rope\tLong\n"Lamp"\t5"', [('"Rope', "", "Long"), ('"Lamp"', "", '5"')]),
        ('Name\tText\n"Old" rope\t"A ""long""\none"', [('"Old" rope', "", 'A "long"\none')]),
        ('"Name"\t"Text"\n"Rope"\t"Long"', [("Rope", "", "Long")]),
        (
            "Group\tName\nTools\tRope\n\tLamp\nFood\tBread\n\tSalt\n",
            [("Rope", "Tools", ""), ("Lamp", "Tools", ""), ("Bread", "Food", ""), ("Salt", "Food", "")],
        ),
        ("Group,Name\n,Map\nTools,\n,Rope", [("Map", "", ""), ("Rope", "Tools", "")]),
        ("Name;Group\nRope;Tools\nLamp;Tools\nMap", [("Rope", "Tools", ""), ("Lamp", "Tools", ""), ("Map", "", "")]),
        (
            "| Name | Text |\n|:--|:--|\n| Rope | Hemp |\n| Lamp | Brass |",
            [("Rope", "", "Hemp"), ("Lamp", "", "Brass")],
        ),
        ('Here:\n\nThing | Use\n--- | ---\n**Rope** | "A" \\| b<br>c\n\nEnjoy!', [("Rope", "", '"A" | b\nc')]),
        ("## Tools\n|Name|\n|-|\n|Rope|\n## Food\n|Name|\n|-|\n|Salt|", [("Rope", "Tools", ""), ("Salt", "Food", "")]),
        ("- Rope\n- Lamp", [("Rope", "", ""), ("Lamp", "", "")]),
    ],
)
def test_cells_are_read_as_people_copy_them(godbound, text, expected, as_file):
    given = {"file": SimpleUploadedFile("gear.txt", text.encode())} if as_file else {"text": text}
    godbound.gm.do("add_list", kind="libraryitem", **given)
    assert list(LibraryItem.objects.values_list("name", "group", "text")) == expected


def test_the_preview_shows_the_groups_that_it_filled_in(godbound):
    told = preview(godbound.gm, "Group\tName\nTools\tRope\n\tLamp")
    assert "takes the one above it" in told and "Lamp Group: Tools" in told


@pytest.mark.parametrize(
    ("name", "encoding", "chosen"),
    [("Меч", "cp1251", ""), ("Épée", "cp1252", ""), ("Café", "cp1252", ""), ("Шлем", "cp866", "cp866")],
)
def test_one_word_in_a_code_page_is_read_or_its_encoding_chosen(godbound, name, encoding, chosen):
    def send(route, **form):
        file = SimpleUploadedFile("gear.csv", f"Name;Text\n{name};1d8".encode(encoding))
        return godbound.gm.do(route, kind="libraryitem", file=file, **form).text

    assert "DOS 866" in send("preview_list")
    send("add_list", encoding=chosen)
    assert gear() == [(name, 1, "1d8")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rope, hemp\nLamp", [("Rope, hemp", 1, ""), ("Lamp", 1, "")]),
        ("\tRope\tLong\n\tLamp", [("Rope", 1, "Long"), ("Lamp", 1, "")]),
        ("Name;Qty\nRope;1,200\nOil;1.000.000\nLamp;2.000\nИтого:;3", [("Rope", 1200, ""), ("Oil", 1000000, "")]),
        ("Price\tName\tText\n5\tRope\tLong", [("Rope", 1, "Long\nPrice: 5")]),
    ],
)
def test_no_cell_is_lost_for_want_of_a_header(godbound, text, expected):
    godbound.gm.do("add_list", kind="libraryitem", text=text)
    assert gear() == expected


def test_choices_and_ticks_are_read_in_either_language_and_the_campaigns_words(godbound):
    godbound.gm.do("rename", "essence", value="Effort")
    text = "Дар\tСлово\tEffort\tTiming\tGreater\nВолна\tМоре\tсцена\tOn turn\tДА\nCalm\tSea\t\tConstant\tFALSE"
    godbound.gm.do("add_list", kind="librarypower", text=text, shown="on")
    assert list(LibraryPower.objects.values_list("name", "word", "cost", "timing", "greater", "shown")) == [
        ("Волна", "Море", "scene", "on_turn", True, True),
        ("Calm", "Sea", "", "constant", False, True),
    ]


def test_a_choice_is_read_by_the_campaigns_word_and_by_the_usual_one(godbound):
    godbound.gm.do("rename", "artifact", value="Relic")
    godbound.gm.do("add_list", kind="librarypower", text="Name\tSource\nFlare\trelic\nGlow\tartifact")
    assert list(LibraryPower.objects.values_list("source", flat=True)) == ["artifact", "artifact"]


def test_a_preview_names_bad_rows_and_a_corrected_list_adds_only_those(godbound):
    gm, text = godbound.gm, "Name,Quantity\n\nRope,2\nLamp,many\n,3\nOil,1,000"
    told = preview(gm, text)
    assert "Row 4. Quantity “many”: Enter a whole number" in told and "Row 5. Name: This cannot be empty" in told
    assert "Row 6. It has more cells" in told and "Add to the library: 1" in told and not gear()
    gm.do("add_list", kind="libraryitem", text=text)
    assert "exact repeats: 1" in preview(gm, text)
    gm.do("add_list", kind="libraryitem", text=text.replace("many", "3"))
    assert gear() == [("Rope", 2, ""), ("Lamp", 3, "")]
    gm.undo()
    assert gear() == [("Rope", 2, "")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no entries"),
        (b"PK\x03\x04", "workbook is damaged"),
        (b"\xd0\xcf\x11\xe0", "(.xls) files are not read"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "locked with a password"),
        ("<html><table>".encode("utf-16"), "HTML files are not read"),
        (b'Name,Text\nRope,"Long\nLamp,Bright', "Row 2: a cell opens with a quotation mark"),
        (b"Group,Text\nTools,Long", "No column is headed"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(godbound, content, cause):
    assert cause in godbound.gm.refused("add_list", kind="libraryitem", file=SimpleUploadedFile("gear.csv", content))


@pytest.mark.parametrize("route", ["preview_list", "add_list"])
def test_a_list_is_parsed_outside_the_write_lock(godbound, monkeypatch, route):
    outside, depths, read = len(connection.atomic_blocks), [], cells.read
    monkeypatch.setattr(cells, "read", lambda *given: depths.append(len(connection.atomic_blocks)) or read(*given))
    godbound.gm.do(route, kind="libraryitem", text="Rope")
    assert depths == [outside]


def test_a_page_that_lost_its_answer_learns_that_the_file_was_added(godbound):
    gm, headers = godbound.gm, {"HX-Request": "true", "Gloaming-Key": "1"}
    gm.client.post(
        gm.url("add_list"), {"kind": "libraryitem", "file": SimpleUploadedFile("a", b"Rope")}, headers=headers
    )
    asked = gm.client.post(gm.url("add_list"), {"kind": "libraryitem"}, headers=headers | {"Gloaming-Asking": "1"})
    assert (asked.status_code, gear()) == (204, [("Rope", 1, "")])


def test_the_preview_names_the_code_page_that_was_chosen(godbound):
    file = SimpleUploadedFile("gear.csv", SAVED["Russian Excel"])
    assert "read as Windows-1251" in godbound.gm.do("preview_list", kind="libraryitem", file=file).text


@pytest.mark.parametrize("headers", ["Item Name\tQty (pcs)\tNotes", "Название предмета\tКол-во, шт.\tОписание"])
def test_a_header_may_have_another_word_or_a_unit(godbound, headers):
    godbound.gm.do("add_list", kind="libraryitem", text=f"{headers}\nRope\t2\tLong")
    assert gear() == [("Rope", 2, "Long")]


def other_value(row, name):
    """Give a cell that is not the field's default, and what it means."""
    field, now = row._meta.get_field(name), getattr(row, name)
    if field.choices:
        value = next(key for key, _label in field.choices if key != now)
    elif isinstance(now, bool):
        return "-" if now else "+", not now
    else:
        value = now + 2 if isinstance(field, Number) else "2d4" if name == "dice" else f"some {name}"
    return str(value), value


@pytest.mark.parametrize(("language", "hinted"), [("en", "Name\tGroup\tText"), ("ru", "Название\tГруппа\tТекст")])
def test_every_shelf_takes_the_labels_of_its_editor_and_of_the_hint(cast, language, hinted):
    gm = cast.gm
    gm.client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    assert all(each in gm.get("import_list").text for each in hinted.split("\t"))
    for kind, model in kinds_of(cast.campaign.system).items():
        gm.do("add_list", kind=kind, text=f"{hinted}\nBear\tBeasts\tBig")
        assert list(model.objects.values_list("name", "group", "text")) == [("Bear", "Beasts", "Big")]
        bear = model.objects.get()
        if model is Foe:  # A mob has more fields.
            gm.edit(bear, mob="large")
        editor = gm.get("editor", kind, bear.pk).text
        labels = dict(re.findall(rf'<label for="{kind}-{bear.pk}-(\w+)"[^>]*>([^<]+)<', editor))
        labels = {name: label for name, label in labels.items() if name in model.editable}
        assert {"name", "group", "text"} <= labels.keys()
        cells, values = zip(*(other_value(bear, name) for name in labels), strict=True)
        gm.do("add_list", kind=kind, text=unescape("\t".join(labels.values())) + "\n" + "\t".join(cells))
        assert model.objects.filter(name="some name").values(*labels).get() == dict(zip(labels, values, strict=True))


@pytest.mark.parametrize("headers", ["Name,HD,Attack,Save,Mob", "Имя,КХ,Атака,Спасбросок,Толпа"])
def test_foes_come_unhurt_and_a_mob_grows_from_one_creature(godbound, headers):
    godbound.gm.do("add_list", kind="foe", text=f"{headers}\nBear,6,+5,12+,\nRats,1,+1,15,small")
    bear, rats = Foe.objects.order_by("pk")
    assert (bear.hit_dice, bear.hit_dice_left, bear.attack_bonus, bear.save_target) == (6, 6, 5, 12)
    assert (rats.member_hit_dice, rats.hit_dice, rats.hit_dice_left) == (1, 12, 12)
