"""A renamed word is renamed everywhere, and stays text."""

import re

import pytest
from django.conf import settings
from django.utils import translation

from sheets.games import serializing
from sheets.models import Campaign
from sheets.records.journal import writing
from sheets.terms import USUAL
from table.models import Encounter
from tests.games.walking import found, read, walk
from tests.table import evening
from tests.table.routes import stock_up
from tests.transfer.support import exported

NAME_THE_USUAL = {"game"}
ANOTHER_SENSE = r"another GM|(?:Effect|Эффект)(?=: Blessed| .Blessed)"  # Of another table, and one that lasts.
RAW = rf"(?i:\[(?:{'|'.join(USUAL)})[]:])|%\(\w+\)s"


def adopt(cast, **game):
    with writing(cast.gm.seat) as pen:
        serializing.adopt(pen, {"system": cast.system, **game})


def files(cast):
    """The text of the files that `walk` leaves out."""
    return {
        ("campaign", ""): exported(cast.campaign),
        ("character", ""): cast.gm.get("export_character", cast.anna.pk).getvalue().decode(),
    }


@pytest.mark.sweep
@pytest.mark.parametrize("language", ["en", "ru"])
def test_each_term_and_explanation_is_replaced_on_every_page(cast, language):
    cast.campaign.seats.filter(is_gm=True).update(name="Vera")  # A seat's name is its holder's, and no term.
    cast.campaign.events.filter(author="GM").update(author="Vera")
    stock = stock_up(cast)
    Encounter.objects.update(name="Toll")  # The evening adds a namesake, which the library would skip.
    for _step in evening.story(cast):
        pass
    cast.gm.edit(cast.gm.add("note", "The guild"), kind="faction")
    terms = cast.campaign.settings.plain_game().terms
    marked = {
        key: {"name": f"zq{key}qz", **({"about": f"zx{key}xz"} if term.about else {})} for key, term in terms.items()
    }
    adopt(cast, terms=marked, pieces=dict.fromkeys(cast.campaign.pieces, True))
    pages = {page: text for page, text in walk(cast, stock, language).items() if page[0] not in NAME_THE_USUAL}
    everything = " ".join(pages.values()).lower()
    assert [marker for term in marked.values() for marker in term.values() if marker not in everything] == []

    assert found(RAW, pages | files(cast)) == {}
    pages = {page: re.sub(ANOTHER_SENSE, "", text) for page, text in pages.items()}
    with translation.override(language):
        usual = {str(term.name) for term in terms.values()}
    assert found(rf"\b(?:{'|'.join(usual)})\b", pages) == {}
    with translation.override(language):
        assert found("|".join(re.escape(str(term.about)) for term in terms.values() if term.about), pages) == {}


def test_a_sentence_takes_the_word_and_what_people_wrote_does_not(godbound):
    godbound.anna.add("item", "A gift for the GM")
    godbound.gm.do("rename", "gift", value="Boon")
    godbound.gm.do("rename", "gm", value="Keeper")
    page = read(godbound.anna.get("sheet", godbound.anna.pk))
    assert "Boon points spent" in page
    assert "only the player and the Keeper" in page
    assert "A gift for the GM" in page


def test_projects_factions_and_levels_are_declined_and_agreed_with(godbound):
    gm, anna = godbound.gm, godbound.anna
    words = {"project": ("Затея", "Затеи"), "faction": ("Клан", "Кланы"), "level": ("Ступень", "Ступени")}
    for key, (one, many) in words.items():
        gm.do("rename", key, value=one)
        gm.do("rename", f"{key}s", value=many)
    anna.do("level_up", anna.pk, level=2)
    gm.client.cookies[settings.LANGUAGE_COOKIE_NAME] = "ru"
    pages = " ".join(read(gm.get(*page)) for page in (["sheet", anna.pk], ["downtime"], ["reference"], ["log"]))
    for said in ("Затеи и Кланы", "Сейчас Затей нет", "Добавить Затею", "Добавить Клан", "Новая Ступень", "Ступень 2"):
        assert said in pages
    assert "на первой Ступени и ещё по одному за каждую следующую" in pages
    assert not re.search("(?i)проект|фракци|уров[ен]", pages)
    assert "Ступень уже 2." in gm.refused("level_up", anna.pk, level=5)


def test_two_terms_may_swap_names(godbound):
    godbound.gm.do("rename", "strength", value="Spirit")
    godbound.gm.do("rename", "spirit", value="Strength")
    html = godbound.anna.get("sheet", godbound.anna.pk).content.decode()
    assert re.search(r'-strength"[^>]*>Spirit score<', html)
    assert re.search(r'-spirit_bonus"[^>]*>Strength bonus<', html)


def test_one_campaigns_words_do_not_reach_another(godbound):
    godbound.gm.do("rename", "gift", value="Boon")
    assert "Boon points" in read(godbound.anna.get("sheet", godbound.anna.pk))
    other = type(godbound)("godbound").anna
    assert "Gift points" in read(other.get("sheet", other.pk))


@pytest.mark.sweep
def test_a_word_with_markup_or_placeholders_stays_text(cast):
    stock, word = stock_up(cast), "<u>\"'%(x)s{y}&lt;\\1"
    Campaign.objects.update(renamed=dict.fromkeys(cast.campaign.game.terms, word))
    assert found("<u>", walk(cast, stock))
    for name, args in (("sheet", [cast.anna.pk]), ("dashboard", []), ("game", []), ("people", []), ("reference", [])):
        assert "<u>" not in cast.gm.get(name, *args).content.decode()


def test_a_live_frame_has_the_word(godbound):
    godbound.gm.do("rename", "gift", value="Boon")
    godbound.anna.edit(godbound.anna.stats, xp=1)
    frame = godbound.anna.get("feed", screen="sheet", character=godbound.anna.pk, cursor=godbound.campaign.seq - 1)
    assert "Boon points spent" in read(frame)


def test_russian_buttons_decline_what_they_add_and_spend(polymorph):
    adopt(polymorph, base="mazes", terms={"treasure": {"name": {"en": "Purse", "ru": "Казна"}}})
    polymorph.anna.client.cookies[settings.LANGUAGE_COOKIE_NAME] = "ru"
    sheet = read(polymorph.anna.get("sheet", polymorph.anna.pk))
    assert all(label in sheet for label in ("Потратить Казну", "Потратить Звёзды", "Добавить Козырь"))
    assert not re.search("(Добавить|Потратить):", sheet)
