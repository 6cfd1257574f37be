"""Every route, who may use it, and a request that would work. A new route needs a line here."""

from dataclasses import dataclass
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from PIL import Image

from config.host import urls as host_urls
from sheets.games.declension import with_forms
from sheets.godbound.models import Gift
from sheets.models import Campaign, LibraryItem, LibraryTable
from table.godbound.models import FoePower
from tests.cast import BORIS

GM, OWNER, MEMBERS = ("gm",), ("gm", "owner"), ("gm", "owner", "other")
PLAYERS = ("owner", "other")


@dataclass
class Route:
    who: tuple
    args: tuple = ()  # After the campaign's id. A word that names something in the stock stands for its id.
    form: dict | None = None  # None for a page.
    system: str = ""


def page(who, *args, **details):
    return Route(who, args, **details)


def command(who, *args, system="", **form):
    return Route(who, args, form, system)


def picture(size=(24, 32), kind="PNG", mode="RGB", **options):
    file = BytesIO()
    Image.new(mode, size).save(file, kind, **options)
    return SimpleUploadedFile("picture", file.getvalue())


def knock_for(cast, person, phone=None):
    """Asks for this person's seat from a new phone, and returns the knock."""
    url = reverse("knock", args=[cast.campaign.join_token])
    assert (phone or Client()).post(url, {"seat": person.seat.pk}).status_code == 302
    return cast.campaign.knocks.last()


def godbound(who, *args, **form):
    return command(who, *args, system="godbound", **form)


IN_A_CAMPAIGN = {
    "campaign": page(MEMBERS),
    "table": page(MEMBERS),
    "other_seats": page(MEMBERS),
    "ask_for_seat": command(PLAYERS, seat="@seat"),
    "feed": page(MEMBERS),
    "log": page(MEMBERS),
    "roster": page(MEMBERS),
    "new_character": page(MEMBERS),
    "import_character": page(MEMBERS),
    "export_log": page(MEMBERS),
    "sheet": page(MEMBERS, "@character"),
    "keep_copy": page(MEMBERS, "@character"),
    "find_on_sheet": page(MEMBERS, "@character"),
    "sheet_group": page(MEMBERS, "@character", "item", "1"),
    "sheet_line": page(MEMBERS, "@character", "item", "@item"),
    "sheet_reserve": page(MEMBERS, "@character"),
    "pin": command(OWNER, "item", "@item", pinned="on"),
    "move": command(OWNER, "item", "@item", to="up"),
    "hand": command(OWNER, "item", "@item", recipient="stash", count="1", of="1"),
    "take_from_stash": command(OWNER, "@character", "stasheditem", "@stashed", count="", of=""),
    "export_character": page(MEMBERS, "@character"),
    "portrait": page(MEMBERS, "@portrait"),
    "print": page(MEMBERS, "@character"),
    "print_blank": page(MEMBERS),
    "print_ready_made": page(MEMBERS),
    "reference": page(MEMBERS),
    "glossary": page(MEMBERS),
    "recap": page(MEMBERS),
    "recap_file": page(MEMBERS, "#session"),
    "world": page(MEMBERS),
    "page": page(MEMBERS, "@page"),
    "handout": page(MEMBERS, "#handout"),
    "search": page(MEMBERS),
    "add_page": command(MEMBERS, name="Ford", kind="place", group="River"),
    "page_history": page(OWNER, "@page"),
    "export_world": page(MEMBERS),
    "page_named": page(MEMBERS),
    "link_names": page(MEMBERS),
    "open_page": command(OWNER, "@page", party_edits="on"),
    "share_own_page": command(("owner",), "@page", shared=""),
    "share_pages": command(GM, shared="on", kind="lore", group=""),
    "history": page(OWNER, "@character"),
    "manage_character": page(OWNER, "@character"),
    "dashboard": page(GM),
    "people": page(GM),
    "knocks": page(MEMBERS),
    "settings": page(GM),
    "game": page(GM),
    "import_files": page(GM),
    "export_campaign": page(GM),
    "make_pack": page(GM),
    "export_pack": page(GM),
    "import_pack": page(GM),
    "draft": command(MEMBERS, name="Wren", die="6", strength="1", method="array"),
    "create_character": command(MEMBERS, name="Wren", die="6", origin="Marsh", feature1="Maps", seat="@seat"),
    "take_character": command(MEMBERS, "@spare"),
    "say": command(MEMBERS, text="2d6 ouch", to="@seat", character=""),
    "duplicate_character": command(OWNER, "@character", to=""),
    "upload_portrait": command(OWNER, "@character", remove="1"),
    "upload_picture": command(GM, "note", "@note", remove="1"),
    "add_to_sheet": command(OWNER, "@character", "item", name="Rope"),
    "edit": command(OWNER, "item", "@item", "name", value="Cord", seen="Rope"),
    "editor": page(OWNER, "item", "@item"),
    "step": command(OWNER, "item", "@item", "quantity", by="1", amount="2", reason="found"),
    "remove": command(OWNER, "item", "@item"),
    "restore": command(OWNER, "item", "@item"),
    "new_effect": page(OWNER, "character", "@character"),
    "add_effect": command(OWNER, "character", "@character", name="Dazed", span="day", rounds="2"),
    "remove_effect": command(OWNER, "character", "@character", "@effect"),
    "end_effects": command(GM, span="scene"),
    "card": page(GM, "@character"),
    "undo": command(OWNER, "#edit"),
    "roll": command(OWNER, "@character", what="@what", faces="2", named="", option="", weapon="", target="", ask=""),
    "step_tracker": command(OWNER, "@character", "@tracker", by="1"),
    "afflict": command(OWNER, "@character", "@condition", held="on"),
    "add_to_game": command(GM, "tracker", name="Favour"),
    "hinder": command(GM, "@condition", roll="@what", hinders="on"),
    "rescue": command(OWNER, "#failure"),
    "answer": command(OWNER, "#question", system="polymorph", question="competence", answer="yes", note="a scar"),
    "deal_party": command(GM, count="2"),
    "give_characters": command(GM, characters="@spare", seat="hidden"),
    "give_character": command(GM, "@spare", seat="@seat"),
    "add": command(GM, "clock", name="Tide", size="6"),
    "add_seat": command(GM, name="Guest"),
    "answer_knock": command(GM, "@knock", answer="yes"),
    "set_gm": command(GM, "@seat", gm="1"),
    "remove_seat": command(GM, "@seat"),
    "reset_seat_link": command(GM, "@seat"),
    "reset_link": command(GM, "join"),
    "choose_origin": command(GM, origin="http://testserver"),
    "rename": command(GM, "gm", value="Keeper"),
    "decline": command(GM, "gm", "nom", value="хранитель"),
    "name_game": command(GM, value="Objection"),
    "explain": command(GM, "gm", value="keeps the peace"),
    "suggest": command(GM, "names", value="Portia"),
    "switch_piece": command(GM, "#piece", value="on"),
    "archive": command(GM, archived="1"),
    "delete_campaign": command(GM, name="The Salt Barrow"),
    "apply": command(GM, "#harmful"),
    "void": command(GM, "#failure"),
    "reveal": command(GM, "#harmful"),
    "ask": command(GM, what="@what", characters="@character", difficulty="0", audience="public", harm="1"),
    "close_request": command(GM, "@request"),
    "start_session": command(GM, present="@seat"),
    "stage_title": command(GM, name="The ford", screen="dashboard"),
    "stage_picture": command(GM, "note", "@note"),
    "stage_text": command(GM, "note", "@note"),
    "prices": page(GM, system="polymorph"),
    "call_price": command(GM, "@price", system="polymorph"),
    "end_session": command(GM),
    "dismiss_guide": command(GM),
    "read_page": command(GM, page="@note"),
    "put_page_away": command(GM, page="@note"),
    "pause": command(MEMBERS),
    "go_on": command(GM),
    "clear_pictures": command(GM),
    "step_several": command(GM, step="@step", amount="1", characters="@character"),
    "add_opponents": command(GM, name="Wight", copies="2", saved="", ac="5", dice="1d8", hearts="3"),
    "reveal_opponents": command(GM),
    "clear_opponents": command(GM),
    "keep_opponent": command(GM, "@opponent"),
    "bestiary_matches": page(GM),
    "bring_from_bestiary": command(GM, "@saved"),
    "encounter_matches": page(GM, "@encounter"),
    "add_to_encounter": command(GM, "@encounter", saved="@saved"),
    "bring_encounter": command(GM, "@encounter"),
    "share": command(GM, "@note", shared="on", seat="@seat"),
    "roll_table": command(MEMBERS, "@table", character="", faces=""),
    "roll_in_text": command(MEMBERS, "libraryitem", "@dice", "text", roll="1d6"),
    "library": page(MEMBERS),
    "library_entries": page(MEMBERS),
    "library_matches": page(OWNER, "@character", "item"),
    "copy_from_library": command(OWNER, "@character", "item", "@entry"),
    "put_in_library": command(OWNER, "@character", "item", "@item"),
    "add_to_library": command(GM, kind="libraryitem", name="Lamp", group="Tools"),
    "show_in_library": command(GM, "libraryitem", shown="false", group=""),
    "import_list": page(GM),
    "preview_list": command(GM, kind="libraryitem", text="Lamp"),
    "add_list": command(GM, kind="libraryitem", text="Lamp", shown="on"),
    "roll_scores": godbound(MEMBERS, name="Wren"),
    "add_weapon": godbound(OWNER, "@character", pattern="light"),
    "commit": godbound(OWNER, "@character", name="Ward", duration="day"),
    "release": godbound(OWNER, "@character", "@commitment"),
    "use_gift": godbound(OWNER, "@character", "@gift", cost="", target="", faces=""),
    "defend": godbound(GM, "#power"),
    "defend_target": godbound(OWNER, "@target", faces=""),
    "waive_target": godbound(GM, "@target"),
    "rescue_target": godbound(OWNER, "@failed"),
    "protect_target": godbound(OWNER, "@target", power="", cost=""),
    "overflow": godbound(GM, "#kill", foe="@opponent"),
    "add_to_foe": godbound(GM, "@opponent", "foeattack", name="Claw"),
    "use_foe_power": godbound(GM, "@foepower", cost="", victim="@character"),
    "bring_character": godbound(GM, character="@spare", ally=""),
    "use_sheet_power": godbound(GM, "@sheet_power", cost="", victim="@character"),
    "begin_fury": godbound(OWNER, "@character"),
    "end_fury": godbound(OWNER, "@character"),
    "miracle": godbound(OWNER, "@character", word="Sea", text="The tide turns"),
    "level_gifts": page(OWNER, "@character", system="godbound"),
    "level_up": godbound(OWNER, "@character", level="2", fact="Wreck diver"),
    "downtime": page(MEMBERS, system="godbound"),
    "contribute": godbound(OWNER, "@project", character="@character", what="influence", amount="1"),
    "withdraw_influence": godbound(OWNER, "@project", character="@character", amount="1"),
    "new_month": godbound(GM, month="1"),
    "add_faction": godbound(GM, name="Guild", page=""),
    "add_to_faction": godbound(GM, "@faction", "problem", name="Debt"),
    "set_patron": godbound(GM, "@faction", character="@character"),
    "faction_act": godbound(GM, "@faction", what="build"),
    "faction_change": godbound(GM, "@faction", what="feature", name="Ships", cost="0", problem=""),
    "faction_attack": godbound(GM, "@faction", rival="@rival", loss="cohesion", option="barely"),
    "use_power": godbound(OWNER, "@ask", power=""),
    "harm": godbound(GM, "@request"),
    "set_round": godbound(GM, round="1"),
    "end_scene": godbound(GM),
    "new_day": godbound(GM),
    "roll_for_foe": godbound(GM, "@opponent", what="attack", victim="@character"),
    "spend": command(OWNER, system="polymorph", what="star", amount="1", purpose="A bribe", character="@character"),
    "take_result": command(OWNER, "#result", system="polymorph"),
    "edit_game_table": command(GM, system="polymorph", table="door"),
    "set_outcome": command(GM, "@edition", system="polymorph", place="0", numbers="1", effect="marked", on="on"),
    "add_ship": command(GM, system="polymorph", name="Heron", die="8"),
    "rest": command(GM, system="polymorph"),
}

# Whoever has the token may use these, and a wrong one gets 404.
BY_TOKEN = {
    "display": lambda cast, stock: [cast.campaign.display_token],
    "display_feed": lambda cast, stock: [cast.campaign.display_token],
    "display_portrait": lambda cast, stock: [cast.campaign.display_token, stock["@portrait"]],
    "join": lambda cast, stock: [cast.campaign.join_token],
    "knock": lambda cast, stock: [cast.campaign.join_token],
    "seat": lambda cast, stock: [cast.anna.seat.token],
}

# These name no campaign.
FOR_ANYONE = {
    "healthz",
    "set_language",
    "home",
    "new_campaign",
    "solo",
    "join_by_code",
    "import_campaign",
    "start_from_pack",
}
FOR_ANYONE |= {"account", "register", "sign_in", "change_password", "delete_account", "sign_out", "sign_out_everywhere"}
FOR_ANYONE |= {"set_theme", "start_from_pack", "manifest", "worker", "start", "sheets_to_keep", "unsaved"}


def all_names(patterns=None):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        yield from all_names(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern.name]


# tests/config/test_host.py tries each of these as everyone else.
FOR_THE_HOST = set(all_names(host_urls.urlpatterns))


def stock_up(cast):
    """One of everything that an address can name: "@" marks a row's id, and "#" a number or key in the campaign."""
    gm, anna, game = cast.gm, cast.anna, cast.campaign.own_game
    terms = {"gm": {"name": {"en": "GM", "ru": "Хранитель"}}, **game.get("terms", {})}  # A word with forms to correct.
    Campaign.objects.filter(pk=cast.campaign.pk).update(own_game=with_forms({**game, "terms": terms}, {}))
    anna.do("upload_portrait", anna.pk, picture=picture())
    gm.do("duplicate_character", anna.pk)
    gm.do("start_session", present=[anna.seat.pk, cast.boris.seat.pk])
    gm.do("end_session")
    stock = {
        "#session": 1,
        "#piece": next(iter(cast.campaign.pieces)),
        "@spare": cast.campaign.characters.last().pk,
        "@character": anna.pk,
        "@portrait": anna.character.portrait_id,
        "@seat": cast.boris.seat.pk,
        "@knock": knock_for(cast, cast.boris).pk,
        "@item": anna.add("item", "Rope").pk,
        "#edit": anna.edit(anna.character, description="Tall").seq,
        "@note": gm.add("note", "Letter").pk,
        "@opponent": cast.add_opponent("Wight").pk,
    }
    gm.do("upload_picture", "note", stock["@note"], picture=picture())
    anna.do("add_page", name="Diary")
    stock["@page"] = cast.campaign.notes.last().pk
    anna.do("share_own_page", stock["@page"], shared="on")
    stock["#handout"] = anna.last_event.seq
    gm.do("keep_opponent", stock["@opponent"])
    stock["@saved"] = gm.last_event.changes.first().row
    gm.do("add_list", kind="encounter", text="Ambush")
    stock["@encounter"] = cast.campaign.encounters.get().pk
    gm.do("add_to_encounter", stock["@encounter"], saved=stock["@saved"])
    anna.do("hand", "item", anna.add("item", "Lamp").pk, recipient="stash")
    stock["@stashed"] = cast.campaign.stasheditems.get().pk
    anna.do("put_in_library", anna.pk, "item", stock["@item"])
    stock["@entry"] = cast.campaign.libraryitems.get().pk
    for kind in ("tracker", "condition"):
        gm.do("add_to_game", kind, name="Legend")
        stock[f"@{kind}"] = getattr(cast.campaign, f"{kind}s").get().pk
    anna.do("add_effect", "character", anna.pk, name="Blessed")
    stock["@effect"] = anna.character.effects.get().pk
    stock["@dice"] = cast.add_row(LibraryItem, text="1d6 feet", shown=True).pk
    stock["@table"] = cast.add_row(LibraryTable, text="Rain\nFog", shown=True).pk
    KITS[cast.system].stock(cast, stock)
    request, ask, _other = cast.ask(stock["@what"], anna, cast.boris, harm=3)
    cast.boris.roll(stock["@what"], 2)
    return {**stock, "@request": request.pk, "@ask": ask.pk}


class Kit:
    """What the generic tests need to know of one system."""

    asked: tuple  # Two rolls that a GM can ask for.
    other_rolls: tuple  # Those that nobody asks for.
    to_apply = {}  # Finds the rolls that may have a consequence.

    def stock(self, cast, stock):
        """Adds "@what", "@step", a "#failure" to rescue, a "#harmful" roll to apply, and what its routes name."""
        raise NotImplementedError

    def set_the_scene(self, cast):
        """The public steps that its secrets need first."""

    def secrets(self, cast, opponent, marker):
        """Does each secret thing of its own, then pauses. The opponent is hidden."""
        raise NotImplementedError


class GodboundKit(Kit):
    asked = ("spirit", "wisdom")
    other_rolls = ("attack", "attack", "damage", "fray")
    to_apply = {"foe__isnull": False}

    def stock(self, cast, stock):
        anna = cast.anna
        anna.do("commit", anna.pk, duration="scene")
        stock |= {"@what": "spirit", "@step": "-hp", "@commitment": anna.character.commitments.get().pk}
        stock["@gift"] = anna.add("gift", "Tide").pk
        stock["@project"] = anna.add("project", "Dam", scope=4, influence=1).pk
        for key in ("@faction", "@rival"):
            cast.gm.do("add_faction", name="Guild")
            stock[key] = cast.campaign.factions.last().pk
        blast = anna.add("gift", "Blast", cost="", roll="damage", resisted_by="evasion")
        anna.do("use_gift", anna.pk, blast.pk, target=stock["@opponent"])
        stock["#power"] = anna.last_event.seq
        self._stock_a_foes_turn(cast, stock)
        self._stock_a_fighter(cast, stock)
        anna.edit(anna.stats, hp=0)
        stock["#failure"] = anna.roll("spirit", 2).event.seq
        stock["#harmful"] = anna.roll("fray", 8, target=stock["@opponent"], secret="on").event.seq

    def _stock_a_fighter(self, cast, stock):
        cast.gm.do("create_character", **{**BORIS, "name": "Usurper"}, seat="hidden")
        usurper = cast.campaign.characters.last()
        stock["@sheet_power"] = cast.add_row(Gift, character=usurper, roll="damage").pk
        cast.gm.do("bring_character", character=usurper.pk)

    def _stock_a_foes_turn(self, cast, stock):
        gm, anna, rat = cast.gm, cast.anna, cast.add_opponent("Rat")
        terms = {"cost": "", "roll": "damage", "straight": True, "resisted_by": "evasion"}
        stock["@foepower"] = cast.add_row(FoePower, foe=rat, **terms).pk
        for name in ("@target", "@failed"):
            gm.do("use_foe_power", stock["@foepower"], victim=anna.pk)
            stock[name] = cast.campaign.rolls.latest("pk").targets.get().pk
        anna.do("defend_target", stock["@failed"], faces="1")
        stock["#kill"] = anna.roll("fray", 8, target=rat.pk).event.seq
        gm.do("apply", stock["#kill"])

    def set_the_scene(self, cast):
        cast.anna.do("add_weapon", cast.anna.pk, pattern="light")
        cast.gm.do("set_round", round=1)

    def secrets(self, cast, opponent, marker):
        gm, anna = cast.gm, cast.anna
        for kind in ("attack", "save", "morale"):
            yield gm.do("roll_for_foe", opponent.pk, what=kind, victim=anna.pk)
        yield gm.step(opponent, "hit_dice_left", -1)
        yield anna.roll("fray", secret="on")
        yield anna.roll("attack", weapon=anna.character.weapons.get().pk, blind="on")


class PolymorphKit(Kit):
    asked = ("mental", "physical")
    other_rolls = ("danger", "effect", "door", "chaos")

    def stock(self, cast, stock):
        anna = cast.anna
        cast.configure(game="mazes")
        stock["#result"] = anna.roll("healing", 4).event.seq
        stock["@edition"] = cast.add_row(LibraryTable, replaces="healing", dice="own", text="1 Ouch\n2+ Fine").pk
        cast.configure(game="rebel_scum")
        stock |= {"@what": "mental", "@step": "+danger"}
        cast.configure(darkness=3)
        anna.do("answer", anna.roll("mental", 4).event.seq, question="price", answer="yes")
        cast.configure(darkness=0)
        stock["@price"] = cast.campaign.prices.last().pk
        stock["#failure"] = anna.roll("resistance", 2).event.seq
        stock["#question"] = anna.roll("mental", 1).event.seq
        stock["#harmful"] = anna.roll("resistance", 2, option="dangerous", secret="on").event.seq

    def set_the_scene(self, cast):
        cast.configure(darkness=3)

    def secrets(self, cast, opponent, marker):
        roll = cast.anna.roll("mental", 4, secret="on")
        yield cast.anna.do("answer", roll.event.seq, question="price", answer="yes", note=f"{marker}-owner")


KITS = {"godbound": GodboundKit(), "polymorph": PolymorphKit()}
