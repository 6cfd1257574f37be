"""Damaged notes, Foundry's HTML, packs, kept copies and pictures are refused clearly, or are saved and drawn."""

import json
import random
from base64 import b64encode
from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image, ImageCms

from sheets.characters import portraits
from sheets.inputs import Refusal
from sheets.models import Campaign, LibraryEntry
from sheets.people import campaigns
from sheets.records import rows
from sheets.records.journal import writing
from table.transfer import characters, jsonfile
from table.transfer.packs.reading import Pack
from table.transfer.rows import is_prepared
from table.undo.commands import take_back
from tests.cast import Cast
from tests.games.test_adventures import write
from tests.games.test_packs import start, whole
from tests.transfer.fuzzing import (
    TRIED,
    assert_clear,
    assert_comes_back,
    damaged,
    damaged_zip,
    dropped,
    is_accepted,
    mistyped,
    mutated,
    seated,
    strangest,
    zipped,
)
from tests.transfer.support import SEEDS, SYSTEMS, as_file, import_character
from tests.transfer.test_notes import ABBOT
from tests.transfer.test_pictures import painted

pytestmark = [pytest.mark.django_db, pytest.mark.sweep, pytest.mark.parametrize("seed", SEEDS)]

PASTED = f"data:image/png;base64,{b64encode(painted('red')).decode()}"
ART = {f"art/{name}.png": painted("blue") for name in ("abbot", "traitor", "iron key", "map")}
NOTES = [
    ABBOT,
    '---\ngloaming: page\ntitle: "Брод: 2"\ngroup: Реки / Юг\nkind: place\naliases:\n- Мель\npicture: "[[map.png]]"\n'
    "pinned: true\n---\n||[[Note 1#Toll|there]]|| ==2d6+1== [[1d4|rats]] ![[map.png|20x30]]\n\n> [!gm]\n> A *trap*.",
    f'+++\ntitle = "Inn"\ntags = ["npc/ally"]\ncover = "../art/map.png"\n+++\n## Toll\n| d6 | Price |\n|-|-:|\n'
    f'| 1-6 | [[Note 0\\|Abbot]]<br>x |\n\n- [ ] [a](<Note 2.md#Toll>) <img src="{PASTED}">\n'
    "```ad-gm\n![[Note 1]]\n```",
]
MARKDOWN = [
    *"[]()<>|#*`\\:\"'!&-%{", "[[", "]]", "![[", "%%", "||", "==", "<!--", "-->", "```", "\n---\n", "\n> [!gm]\n",
    "\n- ", "\n    ", "../", "%00", "%ff", "&#0;", "&#xd800;", "http://[", '"\\ud800"', '"\\0"', "*a", "!!set ", "\n? ",
    "\ntitle: ", "\ngroup: ", "\npicture: ", "\naliases: ", "\n> ", "> " * 300, "[" * 300,
]  # fmt: skip
HTML = (
    '<h2>Inn</h2><table><caption>Prices</caption><thead><tr><th colspan="2">What</th></tr></thead><tr><td rowspan="2">'
    '<b>Room:</b>5</td><td><img src="art/map.png" alt="A map"></td></tr></table><ol start="3"><li><p>Take '
    '[[/r 2d6]]{fire}</p><ul><li><s>@UUID[JournalEntry.1]{her}</s></li></ul></li></ol><section class="secret">'
    '<a href="https://a.test/">A spy</a></section><p style="display:none">x</p><pre><code>1d4</code></pre>'
    f'<blockquote><img src="{PASTED}"></blockquote>'
)
TAGS = [
    *"<>\"&[]{}|*", "<table>", "</table>", "<tr>", "<td>", "<th>", "<li>", "<ol>", "<pre>", "<a>", "<b>", "<br>",
    "<svg>", "<select>", "<template>", "<script>", "<!--", "<![CDATA[", "<dl><dd>", "<img>", "<video>", " hidden ",
    "&#0;", "&#xd800;", "\ud800", "@UUID[", "@Embed[.]", "[[/r ", "<h9>", "%%", "<div>" * 600, "<ul><li>" * 200,
]  # fmt: skip


def save(gm, drop):
    with drop:
        drop.decide([kind.key for kind in drop.kinds])
        list(drop.prepare(skip=False))
        with writing(gm) as pen:
            drop.save(pen, skip=False)


def read_the_world(gm):
    """As the GM and as a player: every page, and the World as notes. Gives the GM's notes."""
    gm.campaign.notes.update(shared=True)
    with writing(gm) as pen:
        player = campaigns.add_seat(pen, "Анна")
    for client in map(seated, (player, gm)):
        for page in gm.campaign.notes.all():
            assert client.get(page.get_absolute_url()).status_code == 200
        notes = client.get(reverse("export_world", args=[gm.campaign_id])).getvalue()
    assert_comes_back(gm.campaign)
    return notes


def test_notes(host, seed):
    chance, campaign, taken = random.Random(seed), host.campaign, []
    for _try in range(150):
        note = mistyped(chance.choice(NOTES), chance, MARKDOWN).encode(chance.choice(["utf-8"] * 5 + ["utf-16"]))
        note = damaged(note, chance) if chance.randrange(5) == 0 else note
        taken += [note] * bool(dropped(campaign, "a note", "Places/Note.md", note, ART).kinds)
    assert len(taken) > 100
    vault = {f"Places/Note {number}.md": note for number, note in enumerate(taken[:20])} | ART
    vault |= {mistyped("Places/Ford", chance, MARKDOWN) + ".md": b"Shallow." for _try in range(5)}
    vault["art/map.png"] = damaged(vault["art/map.png"], chance)
    save(host, dropped(campaign, "a vault", "Vault.zip", zipped(vault)))
    notes = read_the_world(host)
    assert len(dropped(campaign, "a vault", "World.zip", notes).kinds[0].found) == campaign.notes.count() >= 20

    small = zipped({"Vault/.obsidian/app.json": "{}", "Vault/Аббат.md": ABBOT, "Vault/abbot.png": painted("red")})
    for _try in range(100):
        with dropped(campaign, "a vault", "Vault.zip", damaged_zip(small, chance)) as drop:
            drop.decide([kind.key for kind in drop.kinds])
            list(drop.prepare(skip=False))


def test_an_adventure_from_foundry(host, seed):
    chance, campaign = random.Random(seed), host.campaign

    def entry(number):
        leaves = [
            {"name": "Inn", "category": "c", "text": {"format": 1, "content": mistyped(HTML, chance, TAGS)}},
            {"name": "Ford", "text": {"format": 2, "markdown": mistyped(chance.choice(NOTES), chance, MARKDOWN)}},
            {
                "name": "Map",
                "type": "image",
                "src": mistyped("art/map.png", chance, MARKDOWN),
                "image": {"caption": "1"},
            },
        ]
        chapters = [{"_id": "c", "name": "One", "sort": 1}]
        return {"_id": str(number), "name": f"Part {number}", "folder": "f", "categories": chapters, "pages": leaves}

    def read(form, document):
        return dropped(campaign, form, "a.json", json.dumps(document).encode(), ART)

    assert sum(bool(read("Foundry's HTML", entry(1)).kinds) for _try in range(25)) > 15
    foe = {"_id": "n", "name": "Eel", "type": "npc", "img": "art/abbot.png", "system": {"description": HTML}}
    folder = {"_id": "f", "name": "Marsh", "type": "JournalEntry", "folder": None, "sorting": "a"}
    adventure = {"_id": "a", "name": "Salt", "actors": [foe], "journal": [entry(1)], "folders": [folder], "scenes": []}
    for _try in range(15):
        if len(read("an adventure", mutant := mutated(adventure, chance)).kinds) == 2:
            adventure = mutant
    save(host, read("an adventure", adventure))
    save(host, read("an adventure", adventure | {"journal": list(map(entry, range(2, 8)))}))
    assert campaign.notes.count() > 3
    read_the_world(host)


@pytest.mark.parametrize("system", SYSTEMS)
def test_packs(system, seed):
    write(cast := Cast(system))
    for model in rows.records(system):
        if issubclass(model, LibraryEntry) or model.kind_name() in ("tracker", "condition", "faction"):
            cast.add_row(model)
    cast.gm.do("give_character", cast.anna.pk, seat="")
    cast.gm.do("rename", "character", value="Владыка")

    def read_pack(file):
        if Pack(jsonfile.load(file, [])).system != system:
            raise Refusal("This is a pack of the other system.")

    text = json.dumps(strangest(json.loads(whole(cast.campaign)), read_pack, random.Random(seed), 60))
    assert start(text).status_code == 302
    new = Campaign.objects.get(name="New")
    assert_comes_back(new)
    assert is_accepted(read_pack, whole(new))
    client, pages = seated(new.seats.get()), [reverse(name, args=[new.pk]) for name in ("dashboard", "library")]
    for page in pages + [each.get_absolute_url() for each in (*new.characters.all(), *new.notes.all())]:
        assert client.get(page).status_code == 200
    save(cast.gm.seat, dropped(cast.campaign, "a pack", "pack.json", text.encode()))
    with writing(cast.gm.seat) as pen:
        take_back(pen, cast.gm.last_event)


def test_kept_copies(godbound, seed):
    chance, gm = random.Random(seed), godbound.gm.seat
    head, mark, rest = godbound.anna.get("keep_copy", godbound.anna.pk).text.partition('id="gloaming-character">')
    data, end, tail = rest.partition("</script>")

    def read_copy(file):
        characters.read(file, gm.campaign)

    taken = []
    for _try in range(60):
        parts = [head[:300], head[-100:] + mark, data, end + tail[:300]]
        parts[place] = mistyped(parts[place := chance.randrange(4)], chance, TAGS)
        copy = "".join(parts).encode(chance.choice(["utf-8", "utf-8", "utf-16", "cp1251"]), "replace")
        copy = damaged(copy, chance) if chance.randrange(4) == 0 else copy
        taken += [copy] * is_accepted(read_copy, copy)
        if _try % 6 == 0:
            dropped(gm.campaign, "a kept copy", "Ильза 2027-01-02.html", copy)
    assert len(taken) > 15
    for copy in taken[:3]:
        assert godbound.gm.client.get(import_character(gm, copy)[0].get_absolute_url()).status_code == 200


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")
def test_pictures(seed):
    """What is kept must also be a picture that an export can bring back."""
    chance, whole_ones = random.Random(seed), []
    (turned := Image.Exif())[274] = 6
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    tagged = {"exif": turned, "icc_profile": profile[:24] + bytes(12) + profile[36:]}  # Without its date.
    moving = {"save_all": True, "append_images": [Image.new("RGB", (24, 16))]}
    for kind, mode, options in [
        ("JPEG", "RGB", tagged), ("JPEG", "CMYK", {"progressive": True}), ("PNG", "I;16", {"transparency": 1}),
        ("PNG", "P", tagged), ("PNG", "RGB", moving), ("GIF", "P", moving), ("WEBP", "RGBA", tagged),
        ("WEBP", "RGB", moving), ("BMP", "P", {}), ("AVIF", "RGB", tagged),
    ]:  # fmt: skip
        Image.linear_gradient("L").resize((24, 16)).convert(mode).save(file := BytesIO(), kind, **options)
        whole_ones.append(file.getvalue())
    taken = 0
    for _try in range(150):
        data = chance.choice(whole_ones)
        place = chance.randrange(len(data))
        data = data[:place] + chance.randbytes(1) + data[place + 1 :] if _try % 3 else damaged(data, chance)
        is_prepared(data, portraits.SIDE)  # A drop, a pack and an export ask this first.
        try:
            assert is_prepared(portraits.prepare(as_file(data), len(data)), portraits.SIDE)
        except Refusal as refusal:
            assert_clear(refusal)
            TRIED["picture, refused"] += 1
        else:
            TRIED["picture, accepted"] += 1
            taken += 1
    assert taken > 30
