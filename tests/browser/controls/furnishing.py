"""Sets a scene over HTTP, which is quicker than tapping. Nothing that is done here counts as worked."""

import re


def newest(kind, html):
    return max(map(int, re.findall(rf'(?:id="{kind}-|/edit/{kind}/)(\d+)', html)))


def edit(person, kind, pk, /, **values):
    for field, value in values.items():
        person.do("edit", kind, pk, field, value=value)


def edit_newest(person, kind, path, /, **values):
    edit(person, kind, pk := newest(kind, person.read(path)), **values)
    return pk


def add_line(player, kind, name, /, **values):
    player.do("add_to_sheet", player.character, kind, name=name)
    return edit_newest(player, kind, player.home, **values)


def add_opponent(game, name, /, **numbers):
    game.gm.do("add_opponents", name=name, **numbers)
    return newest("opponent", game.gm.read(game.gm.home))


def configure(game, /, **values):
    edit_newest(game.gm, f"{game.system}settings", game.gm.url("settings"), **values)


def switch_on(game, *pieces):
    for piece in pieces:
        game.gm.do("switch_piece", piece, value="on")


def furnish(game):
    """One of everything that has a control: each piece, each list of a sheet and each shelf of the library."""
    gm, anna = game.gm, game.anna
    switch_on(game, *re.findall(r'<input type="checkbox" id="piece-(\w+)"', gm.read(gm.url("game"))))
    for kind in re.findall(rf'hx-post="{anna.home}add/(\w+)/"', anna.read(anna.home)):
        anna.do("add_to_sheet", anna.character, kind, name=f"My {kind}")
    shelves = re.search(r'id="library-kind".*?</select>', gm.read(gm.url("library")), re.S)[0]
    for kind in re.findall(r'value="(\w+)"', shelves):
        gm.do("add_to_library", kind=kind, name=f"Our {kind}")
    for kind in ("tracker", "condition"):
        gm.do("add_to_game", kind, name=f"A {kind}")
    gm.do("add", "clock", name="Tide", size=6)
    gm.do("add_page", name="Ford", kind="place")
    anna.do("add_page", name="Diary")
    gm.do("start_session")
    opponent = add_opponent(game, "Wight")
    if game.system == "godbound":
        _furnish_godbound(game, opponent)


def _furnish_godbound(game, foe):
    gm, anna = game.gm, game.anna
    configure(game, full_rules="on")
    edit_newest(anna, "hero", anna.home, armour="heavy")
    edit_newest(anna, "gift", anna.home, roll="damage")
    anna.do("add_weapon", anna.character, pattern="light")
    anna.do("contribute", newest("project", anna.read(anna.home)), character=anna.character, what="influence", amount=1)
    for name in ("Town", "Guild"):
        gm.do("add_faction", name=name)
    gm.do("set_round", round=1)
    for kind in ("foeattack", "foepower"):
        gm.do("add_to_foe", foe, kind, name=f"Its {kind}")
    edit(gm, "foe", foe, essence=2)
    edit_newest(gm, "foepower", gm.url("editor", "foe", foe), roll="damage")
    edit_newest(gm, "librarypower", gm.url("library"), roll="damage")
    gm.do("add_list", kind="librarypower", text="Name;Word\nUndertow;Sea", shown="on")
    anna.do("draft", word1="Sea")
    add_opponent(game, "Rat")
