"""Which documents a campaign has already: by Foundry's id or, where either side has none, by name."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any

Known = tuple[str, tuple[Any, ...]]  # An id, which may be empty, and what stands for a name.

# Each gives a document's key and a row's. The surest comes first, and an empty key matches nothing.
_WAYS: tuple[tuple[Callable[..., Hashable], Callable[..., Hashable]], ...] = (
    (lambda own, name: own and (own, name), lambda own, name: (own, name)),
    (lambda own, name: own, lambda own, name: own),
    (lambda own, name: own and name, lambda own, name: not own and name),
    (lambda own, name: not own and name, lambda own, name: name),
)


def unmatched(documents: list[Known], rows: list[Known]) -> list[int]:
    """Give the places of the new documents. Names repeat, so each row stands for one document only."""
    new, free = list(range(len(documents))), set(range(len(rows)))
    for of_document, of_row in _WAYS:
        waiting, left = defaultdict(list), []
        for place in free:
            waiting[of_row(*rows[place])].append(place)
        for place in new:
            if (key := of_document(*documents[place])) and waiting[key]:
                free.remove(waiting[key].pop())
            else:
                left.append(place)
        new = left
    return new
