"""Works out a new GM's next step from the state of the campaign."""

from collections import Counter
from collections.abc import Iterator

from sheets.models.campaign import Guide
from table import guide
from table.live.loaders import scene
from table.live.sight import Sight
from table.regions import Context

ROLLS_WITH_NO_SESSION = 12  # After these, the group plainly plays without starting one.


def next_step(sight: Sight) -> Context | None:
    """Load the `step`, which may be none, and what its words name."""
    if sight.campaign.guide != Guide.ON:
        return None
    if not guide.is_needed(sight.campaign):
        return {"step": ""}
    pages = (sight.load([scene.pages_at_hand]) or {})["pages"]
    first_page = next((page for page in pages if page.pinned), None)
    done = Counter(sight.viewer.events().filter(logged=True, undone=False).values_list("kind", flat=True))
    party = sight.party.load()
    return {
        "step": _in_play(sight, done) if sight.campaign.session else _before_play(sight, done, bool(first_page)),
        "first_page": first_page,
        "choosing": [party.label(seat) for seat in party.empty_seats if not seat.away],
        "players": [seat.pk for seat in party.seats if not seat.is_gm],
        "has_ready_made": any(each.is_ready_made for each in party.characters),
    }


def after_entries(sight: Sight, keys: list[str]) -> Iterator[Context]:
    """Draw the step again, unless the GM may know of none of these entries."""
    if any(map(sight.viewer.sees, sight.board.events([int(key) for key in keys]))):
        yield {}


def _before_play(sight: Sight, done: Counter[str], has_a_page: bool) -> str:
    if done["roll"] >= ROLLS_WITH_NO_SESSION:
        return ""
    if has_a_page and not sight.campaign.opened_pages:
        return "read"
    if any(not seat.away for seat in sight.party.empty_seats):
        return "choose"
    return "start" if sight.party.own_characters else "invite"


def _in_play(sight: Sight, done: Counter[str]) -> str:
    board, party = sight.board, sight.party
    if not party.own_characters:
        return "choose" if any(not seat.away for seat in party.empty_seats) else "invite"
    if board.opponents and board.fights and not any(each.is_shown for each in board.opponents):
        return "reveal"
    if not done["roll"]:
        return "wait" if board.requests else "ask"
    return board.play.lesson(board, done) or ("" if board.opponents else "end")
