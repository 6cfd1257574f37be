"""An evening that uses every command. It pauses after each, saying what was done."""

from tests import dice
from tests.cast import BORIS
from tests.table.routes import knock_for, picture


def _each_field(person, row, **values):
    for field, value in values.items():
        person.edit(row, **{field: value})
        yield f"{row.kind_name()}.{field}"


def _do(person, name, /, *args, **form):
    person.do(name, *args, **form)
    yield name


def _undo(person, event=None):
    event = event or person.last_event
    person.undo(event)
    yield f"undo of {event.kind}"


def _roll(person, what, /, *shown, **form):
    roll = person.roll(what, *shown, **form)
    yield f"roll of {what} {form}"
    return roll.event.seq


def _list(person, kind, **values):
    row = person.add(kind, f"A {kind}")
    yield f"a new {kind}"
    person.edit(row, name=f"The {kind}", **values)
    yield f"edits of a {kind}"
    return row


def sheets(cast):
    gm, anna = cast.gm, cast.anna
    yield from _each_field(anna, anna.character, name="Ilse", description="Tall", notes="A debt")
    yield from _do(gm, "clear_pictures")
    yield from _do(anna, "upload_portrait", anna.pk, picture=picture())
    page = gm.add("note", "A face")
    yield "a page"
    yield from _do(gm, "upload_picture", "note", page.pk, picture=picture())
    yield from _do(gm, "stage_picture", "note", page.pk)
    yield from _do(gm, "stage_text", "note", page.pk)
    yield from _undo(gm)
    yield from _do(gm, "remove", "note", page.pk)
    yield from _do(gm, "stage_title", name="The ford")
    yield from _each_field(gm, cast.campaign.stages.get(), shown=False)
    item = yield from _list(anna, "item", quantity=3)
    yield from _each_field(anna, item, text="Hemp")
    yield from _do(anna, "step", "item", item.pk, "quantity", by=1)
    yield from _do(anna, "remove", "item", item.pk)
    yield from _do(anna, "restore", "item", item.pk)
    yield from _do(anna, "pin", "item", item.pk, pinned="on")
    yield from _list(anna, "item")
    yield from _do(anna, "move", "item", item.pk, to="down")
    yield from _do(anna, "hand", "item", item.pk, recipient=cast.boris.pk, count=1)
    yield from _do(anna, "hand", "item", item.pk, recipient="stash")
    yield from _do(anna, "take_from_stash", anna.pk, "stasheditem", cast.campaign.stasheditems.get().pk)
    yield from _undo(anna)
    yield from _do(anna, "draft", name="Wren")
    yield from _do(anna, "create_character", surprise="1")
    yield from _do(gm, "deal_party", count=2)
    yield from _do(gm, "duplicate_character", anna.pk)
    twin = cast.campaign.characters.last()
    yield from _do(gm, "give_characters", characters=[twin.pk, cast.boris.pk], seat="hidden")
    yield from _each_field(gm, twin, name="The twin")
    yield from _do(gm, "give_character", cast.boris.pk, seat=cast.boris.seat.pk)
    yield from _do(gm, "give_character", anna.pk, seat="party")
    yield from _each_field(gm, anna.character, gm_notes="A spy")
    yield from _do(gm, "give_character", anna.pk, seat=anna.seat.pk)
    yield from _do(gm, "give_character", twin.pk, seat="")
    yield from _do(cast.boris, "take_character", twin.pk)
    yield from _do(gm, "give_character", twin.pk, seat=anna.seat.pk)
    yield from _each_field(anna, twin, retired=True)
    yield from _do(anna, "remove", "character", twin.pk)


def people(cast):
    gm = cast.gm
    yield from _do(gm, "add_seat", name="Guest")
    guest = cast.campaign.seats.last()
    knock = knock_for(cast, cast.anna)
    yield "a knock"
    yield from _each_field(gm, cast.anna.seat, name="Anya", away=True)
    yield from _do(gm, "answer_knock", knock.pk, answer="yes")
    dana = cast.add_player("Dana K")
    yield "a spare seat"
    yield from _do(dana, "ask_for_seat", seat=guest.pk)
    yield from _do(gm, "answer_knock", cast.campaign.knocks.last().pk, answer="yes", merging=dana.seat.pk)
    for name, form in [("set_gm", {"gm": "1"}), ("reset_seat_link", {}), ("remove_seat", {})]:
        yield from _do(gm, name, guest.pk, **form)
    yield from _do(gm, "reset_link", "join")
    yield from _do(gm, "choose_origin", origin="http://testserver")
    yield from _do(gm, "rename", "gm", value="Keeper")
    yield from _each_field(gm, cast.campaign, real_dice=False)
    yield from _do(cast.anna, "pause")
    yield from _do(gm, "go_on")
    yield from _do(gm, "start_session", present=cast.anna.seat.pk)
    start = gm.last_event
    yield from _do(gm, "end_session")
    yield from _undo(gm)
    yield from _undo(gm, start)
    yield from _do(gm, "archive", archived="1")


def story(cast):
    gm, anna = cast.gm, cast.anna
    yield from _do(anna, "say", text="Hello", character=anna.pk)
    yield from _do(anna, "say", text="2d6", to=gm.seat.pk)
    clock = yield from _list(gm, "clock", size=4)
    yield from _each_field(gm, clock, shown=True, filled=2)
    yield from _do(gm, "remove", "clock", clock.pk)
    yield from _undo(gm)
    yield from _each_field(gm, clock, shown=False)
    note = gm.add("note", "Letter")
    yield from _do(gm, "share", note.pk, shared="on", seat=anna.seat.pk)
    yield from _each_field(gm, note, text="Come")
    yield from _do(gm, "share", note.pk, seat=anna.seat.pk)
    yield from _do(gm, "share", note.pk, shared="on")
    yield from _each_field(
        gm, note, pinned=True, gm_text="A trap", text="\t[[Wight|Come]] %%and die 1d4%% [[2d6|fire]]"
    )
    yield from _do(anna, "roll_in_text", "note", note.pk, "text", roll="2d6|fire")
    yield from _do(gm, "roll_in_text", "note", note.pk, "text", roll="1d4")
    yield from _do(gm, "stage_text", "note", note.pk)
    yield from _do(gm, "share_pages", kind="lore")
    yield from _do(gm, "remove", "note", note.pk)
    yield from _do(anna, "add_page", name="Diary")
    yield from _do(anna, "share_own_page", (diary := cast.campaign.notes.last()).pk, shared="on")
    yield from _do(anna, "open_page", diary.pk, party_edits="on")
    yield from _do(gm, "read_page", page=diary.pk)
    yield from _do(gm, "put_page_away", page=diary.pk)
    yield from _do(gm, "dismiss_guide")
    yield from _each_field(cast.boris, diary, text="[[Nowhere]] ||far||")
    yield from _do(gm, "add_opponents", name="Wight", copies=2)
    first = gm.last_event.changes.first()
    yield from _do(gm, "reveal_opponents")
    yield from _do(gm, "edit", first.model, first.row, "name", value="Old wight")
    yield from _do(gm, "keep_opponent", first.row)
    saved = gm.last_event.changes.first().row
    yield from _do(gm, "add_list", kind="encounter", text="Ambush")
    encounter = gm.last_event.changes.first().row
    yield from _do(gm, "add_to_encounter", encounter, saved=saved)
    yield from _do(gm, "bring_encounter", encounter)
    yield from _do(gm, "bring_from_bestiary", saved)
    yield from _do(gm, "clear_opponents")
    yield from _undo(gm)


def library(cast):
    gm, anna = cast.gm, cast.anna
    yield from _do(anna, "put_in_library", anna.pk, "item", anna.add("item", "Rope").pk)
    yield from _do(gm, "add_to_library", kind="libraryitem", name="Lamp")
    yield from _do(gm, "preview_list", kind="libraryitem", text="Chalk")
    yield from _do(gm, "add_list", kind="libraryitem", text="Chalk")
    yield from _do(gm, "show_in_library", "libraryitem", shown="true")
    yield from _do(anna, "copy_from_library", anna.pk, "item", cast.campaign.libraryitems.last().pk)


def trackers(cast):
    gm, anna = cast.gm, cast.anna
    yield from _do(gm, "add_to_game", "tracker", name="Legend")
    yield from _do(gm, "add_to_game", "condition", name="Shaken")
    tracker, condition = cast.campaign.trackers.get(), cast.campaign.conditions.get()
    yield from _do(gm, "hinder", condition.pk, roll="mental", hinders="on")
    cast.ask("mental", anna)
    yield from _do(anna, "afflict", anna.pk, condition.pk, held="on")
    yield from _each_field(gm, tracker, by_role="1 2 3 4")
    yield from _do(anna, "step_tracker", anna.pk, tracker.pk, by=1)
    yield from _each_field(gm, anna.stats, die=10)
    yield from _each_field(anna, anna.character, name="Ilse")
    yield from _each_field(gm, tracker, shared=True, value=2)


def heroes(cast):
    gm, anna = cast.gm, cast.anna
    yield from _do(anna, "roll_scores")
    anna.edit(anna.stats, constitution=18, armour="heavy", xp=3)
    yield "edits of the hero"
    yield from _do(anna, "step", "hero", anna.stats.pk, "hp", by=-3)
    yield from _each_field(gm, anna.character.facts.first(), refused=True)
    word = yield from _list(anna, "word")
    gift = yield from _list(anna, "gift", word=word.name, greater=True)
    yield from _each_field(anna, word, name="Sea")
    yield from _each_field(anna, anna.stats, dominion=2)
    yield from _list(anna, "project", scope=2, influence=1, dominion=1)
    yield from _do(anna, "use_gift", anna.pk, gift.pk)
    yield from _do(anna, "commit", anna.pk, name="Ward", duration="in_use")
    yield from _do(anna, "release", anna.pk, anna.character.commitments.last().pk)
    yield from _do(anna, "miracle", anna.pk, word="Sea")
    yield from _do(anna, "level_up", anna.pk, level=2, fact="Diver")
    yield from _do(gm, "end_scene")
    yield from _do(gm, "new_day")
    yield from _undo(gm)
    yield from _do(gm, "step_several", step="-hp", amount=99, characters=[anna.pk, cast.boris.pk])


def foes_turn(cast):
    gm, anna, boss, rat = cast.gm, cast.anna, cast.add_opponent("Tyrant", hit_dice=9), cast.add_opponent("Rat")
    yield from _do(gm, "add_to_foe", boss.pk, "foepower", name="Wave")
    gm.edit(wave := boss.foepowers.get(), cost="", roll="damage", straight=True, resisted_by="evasion")
    gm.edit(wave, damage_kind="brine"), gm.edit(anna.stats, essence_bonus=9, immune_to="brine")
    yield from _do(gm, "use_foe_power", wave.pk, victim=anna.pk)
    target = cast.campaign.rolls.latest("pk").targets.get().pk
    yield from _do(gm, "waive_target", target)
    yield from _do(anna, "defend_target", target, faces="1")
    yield from _do(anna, "rescue_target", target)
    yield from _undo(anna)
    yield from _do(anna, "protect_target", target)
    gm.edit(boss, mob="small", member_hit_dice=1)
    kill = yield from _roll(cast.boris, "fray", 8, target=rat.pk)
    yield from _do(gm, "apply", kill)
    yield from _do(gm, "overflow", kill, foe=boss.pk)
    gm.do("create_character", **{**BORIS, "name": "Usurper"}, seat="hidden")
    usurper = cast.campaign.characters.last()
    gm.do("add_to_sheet", usurper.pk, "gift", name="Smite")
    gm.edit(smite := usurper.gifts.last(), roll="damage")
    yield from _do(gm, "bring_character", character=usurper.pk, ally="on")
    yield from _each_field(gm, usurper.foes.get(), revealed=True)
    yield from _do(gm, "use_sheet_power", smite.pk, opponent=boss.pk)


def fight(cast):
    gm, anna, foe = cast.gm, cast.anna, cast.add_opponent("Wight")
    yield from _do(anna, "add_weapon", anna.pk, pattern="heavy")
    weapon = anna.character.weapons.get()
    yield from _each_field(anna, weapon, hit_bonus=2)
    yield from _do(gm, "set_round", round=1)
    yield from _do(anna, "add_effect", "character", anna.pk, name="Blessed", span="rounds", rounds=2)
    yield from _do(anna, "remove_effect", "character", anna.pk, anna.character.effects.get().pk)
    yield from _undo(anna)
    yield from _do(gm, "add_effect", "foe", foe.pk, name="Burning", span="rounds")
    yield from _roll(anna, "fray", 8, target=foe.pk)
    yield from _do(gm, "void", gm.last_event.seq)
    hit = yield from _roll(anna, "attack", 19, 9, weapon=weapon.pk, target=foe.pk)
    yield from _do(gm, "apply", hit)
    yield from _undo(gm)
    dice.script(20, 6)
    yield from _do(gm, "roll_for_foe", foe.pk, what="attack", victim=anna.pk)
    yield from _do(gm, "apply", gm.last_event.seq)
    blast = anna.add("gift", "Blast", cost="", roll="damage", straight=True, resisted_by="evasion")
    yield "a power"
    yield from _do(anna, "use_gift", anna.pk, blast.pk, target=cast.add_opponent("Ghoul").pk)
    used = anna.last_event.seq
    dice.script(1)
    yield from _do(gm, "defend", used)
    yield from _do(gm, "apply", used)
    yield from _do(gm, "void", used)
    yield from foes_turn(cast)
    anna.edit(anna.stats, hp=0)
    yield from _do(anna, "begin_fury", anna.pk)
    yield from _do(anna, "end_fury", anna.pk)
    yield from _do(gm, "set_round", round=0)


def saves(cast):
    gm, anna, boris = cast.gm, cast.anna, cast.boris
    request, ask, _other = cast.ask("spirit", anna, boris, harm=4, halves="on")
    yield "ask"
    gift = yield from _list(anna, "gift", protects="spirit")
    yield from _do(anna, "use_power", ask.pk, power=gift.pk)
    yield from _undo(anna)
    failed = yield from _roll(anna, "spirit", 2)
    yield from _do(anna, "rescue", failed)
    yield from _undo(anna)
    yield from _do(gm, "harm", request.pk)
    yield from _roll(gm, "spirit", 2, of=boris)
    yield from _do(gm, "harm", request.pk)
    closing = gm.last_event
    yield from _do(gm, "void", failed)
    yield from _undo(gm, closing)
    yield from _do(gm, "close_request", request.pk)
    cast.ask("spirit", anna, harm=1, audience="blind")
    yield "a blind request"
    blind = yield from _roll(anna, "spirit", 2)
    yield from _do(gm, "reveal", blind)


def downtime(cast):
    gm, anna, boris = cast.gm, cast.anna, cast.boris
    project = anna.add("project", "A dam", scope=4)
    yield from _do(boris, "contribute", project.pk, character=boris.pk, what="influence", amount=1)
    yield from _do(boris, "withdraw_influence", project.pk, character=boris.pk, amount=1)
    for name in ("Guild", "Cult"):
        yield from _do(gm, "add_faction", name=name)
    guild, cult = cast.campaign.factions.order_by("pk")
    gm.edit(guild, dominion=9)
    yield from _do(gm, "add_to_faction", guild.pk, "feature", name="Ships")
    yield from _do(gm, "set_patron", cult.pk, character=anna.pk)
    yield from _do(gm, "share", guild.note_id, shared="on")
    yield from _do(gm, "faction_act", guild.pk, what="build")
    yield from _do(gm, "share", guild.note_id)
    yield from _do(gm, "faction_change", guild.pk, what="feature", name="Spies", cost=0)
    yield from _do(gm, "faction_attack", guild.pk, rival=cult.pk, loss="nothing", option="barely")
    yield from _do(gm, "new_month", month=1)


def shaping(cast):
    yield from _do(cast.gm, "name_game", value="Objection")
    yield from _do(cast.gm, "rename", "character", value="Адвокат")
    yield from _do(cast.gm, "decline", "character", "nom", value="адвокат")
    yield from _do(cast.gm, "explain", "mental", value="citing the law")
    yield from _do(cast.gm, "suggest", "names", value="Portia")
    yield from _do(cast.gm, "switch_piece", "danger")


def darkness(cast):
    gm, anna, settings = cast.gm, cast.anna, cast.campaign.settings
    yield from _do(gm, "step", "polymorphsettings", settings.pk, "darkness", by=3)
    yield from _each_field(gm, cast.boris.seat, away=True)
    yield from _undo(gm, cast.campaign.events.filter(undoable=True).latest("seq"))
    yield from _list(anna, "feature")
    yield from _do(gm, "add_effect", "character", anna.pk, name="Soaked", span="day")
    yield from _do(gm, "end_effects", span="day")
    yield from _each_field(gm, anna.stats, class_name="Witch")
    seq = yield from _roll(anna, "mental", 1, 4, option=["advantage", "dangerous"])
    yield from _do(anna, "answer", seq, question="competence", answer="no")
    yield from _do(gm, "answer", seq, question="price", answer="no")
    yield from _undo(gm)
    seq = yield from _roll(anna, "mental", 4, secret="on")
    yield from _do(gm, "answer", seq, question="price", answer="offer", note="A scar")
    yield from _do(anna, "answer", seq, question="price", answer="yes", note="A debt")
    yield from _do(gm, "reveal", seq)
    yield from _do(gm, "call_price", cast.campaign.prices.last().pk)
    yield from _undo(gm)
    yield from _do(gm, "void", seq)
    cast.ask("mental", anna, cast.boris, audience="blind", dangerous="on")
    yield "a blind request"
    seq = yield from _roll(anna, "mental", 1)
    yield from _do(gm, "void", seq)
    yield from _do(gm, "void", seq, restore="1")
    yield from _do(gm, "answer", seq, question="competence", answer="no")
    yield from _do(gm, "apply", seq)
    seq = yield from _roll(anna, "mental", 1, secret="on")
    yield from _do(gm, "reveal", seq)


def games(cast):
    gm, anna = cast.gm, cast.anna
    yield from _each_field(gm, cast.campaign.settings, game="mazes", treasure=9)
    cast.ask("mental", anna)
    anna.edit(anna.stats, stressed=True, hearts=0)
    yield "a condition, with a request waiting"
    yield from _roll(anna, "door", 1, 1)
    yield from _do(gm, "edit_game_table", table="door")
    table = cast.campaign.librarytables.get()
    yield from _each_field(gm, table, text="1-2 Dead\n3+ Marked")
    yield from _do(gm, "set_outcome", table.pk, place=0, numbers="1–2", effect="dead", on="on")
    yield from _do(anna, "roll_table", table.pk, character=anna.pk)
    seq = yield from _roll(anna, "healing", 2)
    yield from _do(anna, "take_result", seq)
    yield from _do(anna, "spend", what="treasure", purpose="A bribe")
    yield from _do(gm, "add_ship", name="Heron", die=8)
    yield from _each_field(gm, cast.add_opponent("Wight"), hearts=0)
    yield from _do(gm, "rest")
    yield from _each_field(gm, cast.campaign.settings, game="rebel_scum")
    seq = yield from _roll(anna, "resistance", 2, 3, option="dangerous")
    yield from _do(anna, "rescue", seq)


# What the systems share is split between them, as it takes the same path in both.
PARTS = [
    ("polymorph", trackers), ("polymorph", library), ("polymorph", shaping), ("godbound", downtime),
    ("godbound", sheets), ("polymorph", people), ("godbound", story), ("godbound", heroes), ("godbound", fight),
    ("godbound", saves), ("polymorph", darkness), ("polymorph", games),
]  # fmt: skip
