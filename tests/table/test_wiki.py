"""Links as people write them, spoilers, backlinks, and the names that `[[` offers."""

import re
from pathlib import Path

import pytest

from sheets.templatetags.gloaming import markdown
from table.models import Note
from tests.cast import words_of
from tests.table.tabs import Tab, element
from tests.table.test_world import links_on, write

CASES = Path(__file__).parent / "cases"
NAMES = ("Salt Ford", "Ferryman's Rest", "Таверна «Гусь»", "Ford — North", "Mill [ruined]")


def text_on(person, page):
    return element(person.get("page", page.pk).text, f"page-text-{page.pk}")


def led_to(person, page):
    names = {each.get_absolute_url(): each.name for each in Note.objects.all()}
    return [(names[address.partition("#")[0]], words_of(words)) for address, words in links_on(person, page)]


def test_each_link_as_people_write_it_is_one_link(godbound):
    gm, anna = godbound.gm, godbound.anna
    Note.objects.bulk_create(
        Note(campaign=godbound.campaign, name=name, shared=True) for name in (*NAMES, "Room #3", "AC/DC")
    )
    ford, rest, tavern, north, mill = NAMES
    expected = {
        "link-brackets.md": [(mill, mill)],
        "link-heading.md": [(ford, "Salt Ford › Toll"), (ford, "the toll"), (ford, "the ford")],
        "link-in-table.md": [(ford, "the ford")],
        "link-quotes.md": [(rest, "Ferryman’s Rest"), (tavern, 'Таверна "Гусь"'), (north, "Ford - North")],
        "[[Mill [ruined]|the [old] mill [sic]]] [[Mill [ruined]#Wheel]]": [
            (mill, "the [old] mill [sic]"),
            (mill, f"{mill} › Wheel"),
        ],
        "[[Room #3]] [[Room #3#Trap|it]] [[ac/dc]]": [("Room #3", "Room #3"), ("Room #3", "it"), ("AC/DC", "ac/dc")],
        "![[Salt Ford]] [[../Places/Salt Ford.md]] [[Salt Ford#^a1b2c3]] ([[ Salt  Ford ]])": [(ford, ford)] * 4,
        "[[#Toll]]": [("Map", "Toll")],
    }
    page = write(gm, "Map", shared=True)
    for case, links in expected.items():
        gm.edit(page, text=(CASES / case).read_text(encoding="utf-8") if case.endswith(".md") else case)
        assert led_to(anna, page) == links and "[[" not in text_on(anna, page), case
        assert "table" not in case or text_on(anna, page).count("<td>") == 3


def test_a_link_leads_to_its_heading_and_among_namesakes_by_its_folder(godbound):
    gm, anna = godbound.gm, godbound.anna
    first, second = (
        write(gm, "Inn", shared=True, group=group, text="## The *toll*!") for group in ("Sea", "Land / Hills")
    )
    page = write(gm, "Map", shared=True, text="[[Inn]] [[Vault/Land/Hills/Inn]] [[hills/Inn#The toll|pay]]")
    plain, by_path, (address, _words) = links_on(anna, page)
    assert (plain[0], by_path[0]) == (first.get_absolute_url(), second.get_absolute_url()) and "toll" not in address
    assert f'<h2 id="{address.removeprefix(f"{by_path[0]}#")}">' in text_on(anna, second)
    gm.edit(page, group="Land / Hills")
    assert links_on(anna, page)[0][0] == second.get_absolute_url()


def test_an_alias_leads_to_its_page_but_a_player_cannot_try_one_out(godbound):
    gm, anna = godbound.gm, godbound.anna
    write(gm, "Abbot", shared=True, aliases="Father Oswin\nThe Drowner")
    assert led_to(anna, write(gm, "Map", shared=True, text="[[father oswin]]")) == [("Abbot", "father oswin")]
    assert links_on(anna, write(anna, "Guess", text="[[The Drowner]]")) == []
    assert anna.get("page_named", name="The Drowner").status_code == 200
    assert "Abbot" in gm.get("world", q="drowner").text and "Abbot" not in anna.get("world", q="drowner").text
    assert ["Drowner" in each.get("link_names", q="drown").text for each in (gm, anna)] == [True, False]


def test_the_case_of_an_aside_and_a_spoiler(godbound):
    page = write(godbound.gm, "Abbey", shared=True, text=(CASES / "page-secrets.md").read_text(encoding="utf-8"))
    read = text_on(godbound.anna, page)
    assert "drowned" not in read and 'aria-label="Show the spoiler"><span>A door lies under it.</span></span>' in read


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("||a **b.**|| c || d ||", "<p>{a <strong>b.</strong>} c { d }</p>"),
        ("||a\n\nb|| c", "<p>{a}</p> <p>{b} c</p>"),
        ("*a ||b* c||", "<p><em>a {b}</em>{ c}</p>"),
        ("`a || b` ||[[N|c]]||", "<p><code>a || b</code> {c}</p>"),
        ("||being typed, ||old||", "<p>||being typed, {old}</p>"),
        ("|a|b|\n|-|-|\n| ||c|| | d |", "<td>{c}</td> <td>d</td>"),
        (
            "|a|b|c|d|e|\n|-|-|-|-|-|\n|1||3||5|\n| 1 || 3 || 5 |",
            "<td>1</td> <td></td> <td>3</td> <td></td> <td>5</td> </tr> </tbody>",
        ),
        ("> [!note]- Tolls\n> Two<br>pence", "<p><strong>Tolls</strong><br> Two<br> pence</p>"),
        ("- [x] ==a *b*== c == d==e==", "<li>☑ <mark>a <em>b</em></mark> c == d==e==</li>"),
        ("![[traitor.png]]![[traitor.png|A face|300]]", "<p>A face</p>"),
    ],
)
def test_how_spoilers_callouts_and_absent_pictures_are_drawn(text, drawn):
    html = re.sub(r'<span class="spoiler"[^>]*><span>', "{", markdown(text)).replace("</span></span>", "}")
    assert drawn in " ".join(html.split()) and html.count("{") == drawn.count("{")


def test_a_missing_link_offers_its_page_and_a_hidden_one_looks_the_same(godbound):
    gm, anna, boris = godbound.gm, godbound.anna, godbound.boris
    own = write(anna, "Diary", shared=True, text="[[Crypt]] [[Places/Crypt#Door|below]]")

    def seen():
        offer = element(anna.get("page_named", name="Crypt").text, "main")
        return text_on(anna, own), text_on(boris, own), offer, anna.get("link_names", q="cry").text

    missing = seen()
    assert missing[0].count('<a class="missing"') == 2 and "<a" not in missing[1] and "Make the page" in missing[2]
    offer = gm.get("page_named", name="Places/Crypt#Door").context
    assert (offer["title"], offer["group"], gm.get("page_named", name="Room #3").context["title"]) == (
        "Crypt",
        "Places",
        "Room #3",
    )
    crypt = write(gm, "Crypt")
    assert seen() == missing and gm.get("page_named", name="Crypt").url == crypt.get_absolute_url()


def test_names_are_offered_as_links_that_lead_to_them(godbound):
    gm, anna = godbound.gm, godbound.anna
    for name, group, shared in [
        ("Old brand", "", True),
        ("Bran", "Sea", True),
        ("Bran", "A / B", False),
        ("Bran|x", "", True),
    ]:
        write(gm, name, shared=shared, group=group)
    write(gm, "Ford", shared=True, text="bran"), godbound.add_opponent("Brand wight", revealed=False)

    def offered(person, typed):
        return re.findall('data-link="([^"]*)"', person.get("link_names", q=typed).text)

    assert offered(gm, "bra") == ["A/B/Bran", "Sea/Bran", "Brann", "Old brand", "Brand wight"]
    assert offered(anna, "bra") == ["Bran", "Brann", "Old brand"] and offered(anna, "")[0] == "Ford"


def mentions(person, page):
    html = person.get("page", page.pk).text
    return set(map(words_of, re.findall("<a .*?</a>", element(html, "backlinks")))) if "backlinks" in html else set()


def test_backlinks_come_only_from_what_their_reader_may_read(godbound):
    gm, anna, boris = godbound.gm, godbound.anna, godbound.boris
    ford = write(gm, "Брод", shared=True, aliases="Crossing", text="[[Брод]]")
    write(gm, "Old name", shared=True, text="[[брод#Toll|there]]")
    gm.edit(ford, name="Salt Ford")
    for name, values in {
        "Alias": {"text": "[[Crossing]]"},
        "Aside": {"text": "%%[[Salt Ford]]%%"},
        "Part": {"gm_text": "[[Salt Ford]]"},
        "Words": {"text": "Salt Ford `[[Salt Ford]]` [[Salt]]"},
        "Namesake": {"text": "[[Sea/Salt Ford]]"},
        "Salt Ford": {"group": "Sea"},
    }.items():
        write(gm, name, shared=True, **values)
    write(gm, "Hidden", text="[[Salt Ford]]"), write(anna, "Diary", text="[[Salt Ford]]")
    anna.edit(anna.character, notes="[[Salt Ford]]"), gm.edit(boris.character, gm_notes="[[Salt Ford]]")
    public = {"Old name", "Alias"}
    assert mentions(gm, ford) == public | {"Aside", "Part", "Hidden", "Ильза", "Brann"}
    assert (mentions(anna, ford), mentions(boris, ford)) == (public | {"Diary", "Ильза"}, public)
    boris.add("item", "Key", text="From [[Salt Ford|the ford]]")
    assert "Brann" in mentions(anna, ford)
    (
        gm.edit(boris.character, gm_notes=""),
        type(boris.character).objects.filter(pk=boris.pk).update(hidden=True, seat=None),
    )
    assert "Brann" not in mentions(anna, ford) and "Brann" in mentions(gm, ford)


def test_an_open_page_learns_of_a_new_mention_and_of_no_other_typing(godbound):
    gm, anna = godbound.gm, godbound.anna
    ford, other = (write(gm, name, shared=True) for name in ("Ford", "Weir"))
    tab = Tab.of(anna, "page", ford.pk)
    gm.edit(other, text="[[Ford]]")
    assert tab.poll()["refresh"] and "Weir" in element(tab.rest, "backlinks")
    gm.edit(other, text="[[Ford]] is near", gm_text="[[Ford]]")
    assert "refresh" not in tab.poll()


def test_a_sheets_text_has_its_links_in_place_whatever_they_lead_to(godbound):
    gm, anna, boris = godbound.gm, godbound.anna, godbound.boris
    anna.edit(anna.character, description="Born at [[Ferryman's <Rest>|the <b>inn]], [[2d6]] years ago")

    def read():
        return element(boris.get("sheet", anna.pk).text, "description")

    link = f'Born at <a href="{anna.url("page_named")}?name=Ferryman%27s+%3CRest%3E">the &lt;b&gt;inn</a>, <button'
    before, _hidden = read(), write(gm, "Ferryman's <Rest>")
    assert link in before and before == read()
    assert "Born at the &lt;b&gt;inn," in boris.get("print", anna.pk).text
