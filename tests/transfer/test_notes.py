"""Notes that come in from Markdown files, and the World that goes out as them."""

import re
import unicodedata
import zipfile
from io import BytesIO

import pytest

from sheets.inputs import MAX_PAGE
from sheets.models import Portrait
from table.models import Illustration, Note
from table.transfer.notes import markup
from table.transfer.notes.front_matter import FrontMatter
from tests.cast import Cast, words_of
from tests.table.routes import picture
from tests.table.test_wiki import led_to, text_on
from tests.table.test_world import write
from tests.transfer.support import exported, import_campaign
from tests.transfer.test_drops import gift, run, zipped  # noqa: F401
from tests.transfer.test_pictures import looks, painted

ABBOT = """---
aliases: [Father Oswin, "no"]
tags:
\t- npc
related: [[Ford]], [[Weir]]
---
![[abbot.png|300]]
Kind. %%A killer: ![[traitor.png]]%% <!-- And a %% thief. --> ^a1b2c3

> [!secret]- The truth
> He has ![the key](../art/iron%20key.png).

See [the ford](../Places/Rivers/Salt%20Ford.md#Toll), ![a map](../art/map.png) and `![[code.png]]`.
![[gone.png]] ![[song.mp3]] ![far](https://example.org/a.png)
"""
LONG = "\n\n".join(f"Глава {number}. Мы шли вдоль реки, и [[Father Oswin]] молчал." for number in range(2500))
VAULT = {
    "Vault/.obsidian/plugins/dice/data.json": gift("A plugin's"),
    "Vault/.trash/Old.md": "Deleted",
    "Vault/Home.md": "---\n\nA rule, and another:\n\n---\n[[People/Abbot]]",
    "Vault/Empty.md": "",
    "Vault/People/Abbot.md": ABBOT.replace("\n", "\r\n").encode("utf-8-sig"),
    "Vault/Places/Rivers/Salt Ford.md": "## Toll\n![[map.png]]",
    unicodedata.normalize("NFD", "Vault/Летопись/Первый год.txt"): LONG.encode("utf-16"),
    "Vault/art/abbot.png": painted("red"),
    "Vault/art/traitor.png": painted("blue"),
    "Vault/art/iron key.png": painted("lime"),
    "Vault/art/map.png": painted("white"),
}


def world(campaign):
    """All that the pages hold, with pictures as their bytes."""
    fields = ("name", "group", "kind", "text", "gm_text", "aliases", "properties", "pinned")
    return sorted(
        (
            *(getattr(page, name) for name in fields),
            bytes(page.picture.image) if page.picture else b"",
            sorted((each.name, bytes(each.picture.image)) for each in page.illustrations.all()),
        )
        for page in campaign.notes.all()
    )


def downloaded(person):
    return b"".join(person.get("export_world").streaming_content)


def pictures_on(person, page):
    addresses = re.findall('<img src="([^"]*)"', text_on(person, page))
    return [looks(person.client.get(each).content)[1] for each in addresses]


def test_a_vault_comes_in_hidden_and_whole(godbound, zipped):  # noqa: F811
    gm, anna = godbound.gm, godbound.anna
    said = run(gm.seat, vault := zipped(VAULT))
    assert "Imported markdown: 5" in said and "gone.png" in said and "song.mp3" in said and "code.png" not in said
    pages = {page.name: page for page in Note.objects.all()}
    assert {name: page.group for name, page in pages.items()} == {
        "Home": "", "Empty": "", "Abbot": "People", "Salt Ford": "Places / Rivers", "Первый год": "Летопись"
    }  # fmt: skip
    assert not any(page.shared for page in pages.values()) and pages["Home"].text == VAULT["Vault/Home.md"]
    assert pages["Первый год"].text == LONG and "5 already there" in run(gm.seat, vault)
    gm.edit(pages["Первый год"], text=f"{LONG}!")
    assert import_campaign(exported(godbound.campaign)).seat.campaign.notes.filter(text=f"{LONG}!").exists()

    abbot = pages["Abbot"]
    assert (abbot.kind, abbot.aliases, looks(abbot.picture.image)[1]) == ("person", "Father Oswin\nno", (8, 0, 0))
    assert abbot.properties == "tags:\n\t- npc\nrelated: [[Ford]], [[Weir]]"
    served = [anna.get("portrait", each.pk).status_code for each in godbound.campaign.portraits.all()]
    assert served == [404] * 4
    gm.do("share_pages", shared="on")
    assert words_of(text_on(anna, abbot)) == "Kind. See the ford , and ![[code.png]] . song.mp3 far"
    assert led_to(anna, pages["Home"]) == [("Abbot", "Abbot")] and "#at-" in text_on(anna, abbot)
    assert pictures_on(anna, abbot) == [(8, 8, 8)] and pictures_on(gm, abbot) == [(0, 0, 8), (8, 8, 8), (0, 8, 0)]
    kept = Illustration.objects.filter(note=abbot).exclude(name="map.webp")
    assert [anna.get("portrait", each.picture_id).status_code for each in kept] == [404, 404]
    assert "Abbot" not in anna.get("world", q="map.webp").text

    gm.do("open_page", abbot.pk, party_edits="on"), abbot.refresh_from_db()
    assert "map.webp" not in anna.get("page", abbot.pk).text and pictures_on(anna, abbot) == [(8, 8, 8)]
    anna.edit(abbot, text="![[traitor.webp]] ![[iron key.webp]]")
    assert [anna.get("portrait", each.picture_id).status_code for each in kept] == [404, 404]


@pytest.mark.parametrize(
    ("paths", "groups"),
    [
        (["a.md", "Sea/b.md"], ["", "Sea"]),
        (["Sea/a.md", "Sea/b.MD"], ["Sea", "Sea"]),
        (["Vault/Sea/a.md", "Vault/Sea/Deep/b.markdown"], ["Sea", "Sea / Deep"]),
        (["x/Vault/.obsidian/app.json", "x/Vault/a.md", "__MACOSX/x/Vault/._a.md"], [""]),
        ([".obsidian/app.json", "Sea/a.md", "Sea/Deep/b.md"], ["Sea", "Sea / Deep"]),
        (["module/README.md", "module/packs/gift.json", "module/LICENSE.txt", "module/Oglethorpe.md"], ["module"]),
    ],
)
def test_folders_become_groups_but_not_the_vaults_own(host, zipped, paths, groups):  # noqa: F811
    run(host, zipped({path: gift("Pull") if path.endswith("json") else "Text" for path in paths}))
    assert [page.group for page in Note.objects.order_by("name")] == groups


def test_single_files_however_they_were_saved(host, tmp_path):
    files = {
        "salt-ford.md": b"---\ntitle: Salt Ford\nalias: One, Two\n---\nText",
        "Мельница.txt": "Мельник утонул весной, и с тех пор колесо стоит.".encode("cp1251"),
        "Binary.md": b"\0\1\2\3\xff" * 50,
        "gift.txt": b'{"name": "Pull", "type": "divineGift", "system": {}}',
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    said = run(host, *(tmp_path / name for name in files))
    assert "Windows-1251" in said and "Binary.md" in said and "Imported powers: 1" in said
    assert [(page.name, page.group, page.aliases, page.text[:7]) for page in Note.objects.order_by("pk")] == [
        ("Salt Ford", "", "One\nTwo\nsalt-ford", "Text"), ("Мельница", "", "", "Мельник")
    ]  # fmt: skip


def test_a_note_longer_than_a_page_goes_on_and_keeps_its_aside(godbound, zipped):  # noqa: F811
    assert "go on over more pages" in run(godbound.gm.seat, zipped({"Saga.md": f"Open %%{LONG}\n\n{LONG}%% End"}))
    first, second = Note.objects.order_by("pk")
    assert (first.glimpse().text, second.name, second.glimpse().text) == ("Open \n\n[[Saga (2)]]", "Saga (2)", " End")
    assert (first.text + second.text).count("Глава") == 5000 and len(first.text) <= MAX_PAGE


def test_out_and_in_again_gives_the_same_world(godbound, zipped, tmp_path):  # noqa: F811
    gm, again = godbound.gm, Cast("polymorph")
    run(gm.seat, zipped({path: content for path, content in VAULT.items() if "txt" not in path}))
    for name, group in [
        ('Таверна "Гусь": 1/2?', "A/B / .git"),
        ("NUL", "Sea"),
        ("Inn", ""),
        ("inn", ""),
        ("я" * 200, "x" * 200),
        ("true", ""),
    ]:
        text = "---\na: b\n---\n\n <!-- c --> ![d](e.png) [f](/g) ^abcdef\n> [!secret] h\n\n"
        page = write(gm, name, group=group, kind="faction", text=text, gm_text="\n> %%i%%\n\n> [!gm]\n j", pinned=True)
    gm.edit(page, text="", aliases="a, b\n1"), gm.do("upload_picture", "note", page.pk, picture=picture())
    (file := tmp_path / "World.zip").write_bytes(downloaded(gm))
    run(again.gm.seat, file)
    assert world(again.campaign) == world(godbound.campaign) and not again.campaign.notes.filter(shared=True)
    names = zipfile.ZipFile(file).namelist()
    assert {"People/Abbot.md", "attachments/iron key.webp", "Sea/_NUL.md", "inn (2).md"} <= set(names)


def test_a_download_has_only_what_its_reader_may_read_and_todays_names(godbound):
    gm, anna = godbound.gm, godbound.anna
    ford, _hidden = write(gm, "Old ford", shared=True, aliases="Qzalias"), write(gm, "Qzhidden")
    text = "[[Old ford#Toll]] [[Qzalias#Qz|there]] [[Qzhidden|a friend]] [[Qz\n\n[|odd]]"
    text += " %%Qzaside ![[Qz.png]]%% ![[Qzmap.png]]"
    page = write(gm, "Map", shared=True, text=text, gm_text="Qzpart", properties="a: Qz")
    for name, colour in (("Qz.png", "red"), ("Qzmap.png", "blue")):
        Illustration.objects.create(
            note=page, name=name, picture=Portrait.objects.create(campaign=gm.seat.campaign, image=painted(colour))
        )
    gm.edit(ford, name="Ford"), write(anna, "Diary", text="%%Mine%%")
    own, whole = (zipfile.ZipFile(BytesIO(downloaded(each))) for each in (anna, gm))
    assert own.namelist()[1:] == ["Ford.md", "Map.md", "Diary.md", "attachments/Map.webp"]
    assert own.read("Map.md").decode().endswith("---\n[[Ford#Toll]] [[Ford|there]] a friend odd  ![[Map.webp]]")
    assert not any(b"Qz" in own.read(name) for name in own.namelist()[:-1]) and b"%%Mine%%" in own.read("Diary.md")
    assert "Diary.md" not in whole.namelist() and whole.read("Map.md").endswith(b"> [!gm]\n> Qzpart")


@pytest.mark.parametrize(
    "body",
    [
        "> [!note] Open\n> > [!secret]\n> > Щъa\n> >\n> > Щъb\n>\n> After",
        "- Open\n    > [!gm] Щъa\n    > Щъb\n\nAfter",
        "Open\n- > [!DM|wide]- Щъa\n  Щъb\n\nAfter",
        "Open\n````ad-secret\nЩъa\n```\n\nЩъb\n````\nAfter",
    ],
)
def test_a_secret_callout_is_the_gms_wherever_it_stands(body):
    text, gm_text = markup.foreign_parts(body)
    assert re.findall("Open|After|Щъ", text) == ["Open", "After"]
    assert re.findall("Щъ.|>|After", gm_text) == ["Щъa", "Щъb"]


def test_front_matter_may_be_toml():
    front = FrontMatter('+++\naliases = ["Tam", "Smith"]\ndraft=true\n+++\nText')
    assert (front.take("aliases"), front.rest, front.body) == (["Tam", "Smith"], "draft: true", "Text")


def test_an_address_puts_nothing_unstorable_into_a_page(host, zipped):  # noqa: F811
    run(host, zipped({"Home.md": "[the ford](Salt%00%20Ford.md#To%00ll)"}))
    assert Note.objects.get().text == "[[Salt Ford#Toll|the ford]]"


def test_a_first_heading_goes_only_if_it_repeats_the_name(godbound, zipped):  # noqa: F811
    run(godbound.gm.seat, zipped({"Таверна.md": "# Таверна\n\nШумно.", "Брод.md": "# Пошлина\nДва гроша."}))
    assert dict(Note.objects.values_list("name", "text")) == {"Таверна": "Шумно.", "Брод": "# Пошлина\nДва гроша."}
