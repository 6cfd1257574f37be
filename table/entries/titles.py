"""The titles of events, and the other words that a search of the log must know."""

from django.utils.translation import gettext_lazy

# No verb has a person as its subject, as Russian would need their gender.
TITLES = {
    "join": gettext_lazy("New at the table"),
    "arrive": gettext_lazy("Now at the table"),
    "leave": gettext_lazy("No longer at the table"),
    "merge": gettext_lazy("Back in their old seat: %(name)s"),
    "create": gettext_lazy("Enters the story"),
    "import": gettext_lazy("Import"),
    "shape": gettext_lazy("A change to the game: %(what)s"),
    "give": gettext_lazy("Now played by: %(name)s"),
    "share": gettext_lazy("Now belongs to the whole party"),
    "hide": gettext_lazy("Now for the [gm] alone"),
    "offer": gettext_lazy("Offered to the players"),
    "deal": gettext_lazy("Ready-made [characters] are dealt"),
    "remove": gettext_lazy("Removed: %(name)s"),
    "undo": gettext_lazy("Undone"),
    "pages_shared": gettext_lazy("Pages shared with everyone: %(number)s"),
    "pages_hidden": gettext_lazy("Pages hidden: %(number)s"),
    "request": gettext_lazy("Asks for a roll: %(what)s"),
    "power": gettext_lazy("%(what)s: a protective power instead"),
    "harm": gettext_lazy("Harm after the roll: %(what)s"),
    "rescue": gettext_lazy("%(what)s: a failure turns into a success"),
    "reveal": gettext_lazy("A hidden roll is revealed: %(what)s"),
    "stage": gettext_lazy("On the stage: %(name)s"),
    "stage_picture": gettext_lazy("A picture is on the stage"),
    "encounter": gettext_lazy("Encounter: %(name)s"),
    "dismiss": gettext_lazy("The field is cleared"),
    "effect": gettext_lazy("Effect: %(name)s"),
    "effect_over": gettext_lazy("No longer in effect: %(name)s"),
    "time_passes": gettext_lazy("Time passes"),
    "session_start": gettext_lazy("Game session %(number)s begins"),
    "session_end": gettext_lazy("Game session %(number)s ends"),
    "afflict": gettext_lazy("Now: %(name)s"),
    "recover": gettext_lazy("No longer: %(name)s"),
    "hand": gettext_lazy("Handed over: %(name)s"),
    "handout": gettext_lazy("Handout: %(name)s"),
}
# Every word that an entry can show besides its title, its terms and its stored text, in each language. A search skips
# entries by their stored text only for other words. A test names any that is missing.
LOG_WORDS = """
    again damage dice done entries has number only real result secret sees someone this voided withdrawn world
    видит видят заодно записей игра кубики мир некто нет отменено отозвано раундов результата свои силе снова страницы
    счёт таблице тайно числа шёпотом этого меняется расклад
    defence defences each from immune it magic passes resisted stash the to waived weak
    без защиту защиты иммунитет каждого магия общие вещи пробивает сопротивление уязвимость учёта
    by chart is many not rest rolled rolls too бросков брошено много не остальное по слишком урон ед получает урона
    for round rounds на раунд раунда
    edit of возвращена отменена правка
    gave hidden players read table what видят выпало игроки скрытой что
"""
BACKED = {  # For a row that others have put something into. The entry names them.
    "remove": gettext_lazy("Removed, with what others had put into it: %(name)s"),
    "restore": gettext_lazy("Brought back, with what others had put into it: %(name)s"),
}
