"""The step of creation in which a hero gets Words and gifts, typed or picked from the library."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from rules import godbound
from sheets.characters.creation import Creation, shuffled
from sheets.godbound.models import Gift, LibraryPower, LibraryWord, Word
from sheets.godbound.sheet import HeroSheet
from sheets.matching import Query, name_key
from sheets.models import Character
from sheets.systems import vocabulary

FREE_WORDS = 3
WORDS = tuple(f"word{number}" for number in range(1, 6))  # The first level's points buy two more.
GIFTS = tuple(f"gift{number}" for number in range(1, 13))
MAX_PICKED, MAX_OFFERED, MAX_FOUND = 50, 60, 8


def ticked_ids(values: Iterable[str]) -> list[str]:
    return [value for value in dict.fromkeys(values) if re.fullmatch("[0-9]{1,12}", value)][:MAX_PICKED]


@dataclass(frozen=True)
class GiftChoice:
    entry: LibraryPower
    cost: int
    picked: bool


def cost_of(entry: LibraryPower, word_keys: Iterable[str]) -> int:
    usual = godbound.gift_cost(entry.greater, name_key(entry.word) in {"", *word_keys})
    return 0 if entry.free else entry.price or usual


class FirstGifts:
    """Points are counted and never enforced, as on the sheet."""

    questions = (*WORDS, "find", *(f"{gift}{part}" for gift in GIFTS for part in ("", "_word", "_rank")))

    def __init__(self, creation: Creation, blank: HeroSheet) -> None:
        self.creation, self._blank = creation, blank
        self.typed = creation.typed

    @property
    def word_names(self) -> dict[str, str]:
        """By the name's key, so that a Word named twice is bound once."""
        names: dict[str, str] = {}
        for name in filter(None, map(self.typed, WORDS)):
            names.setdefault(name_key(name), name)
        return names

    @property
    def _powers(self) -> QuerySet[LibraryPower]:
        return self.creation.library(LibraryPower).filter(source="word")

    @cached_property
    def _spellings(self) -> set[str]:
        """Of the Words that the library has gifts for."""
        return set(self._powers.order_by().values_list("word", flat=True).distinct())

    @property
    def gifted_words(self) -> list[str]:
        """The Words to give as examples: whoever names one of these has gifts to pick from."""
        spelt = {name_key(word): word for word in sorted(self._spellings, reverse=True) if word}
        return [spelt[key] for key in sorted(spelt)]

    def _gifts_of(self, word: str) -> QuerySet[LibraryPower]:
        spellings = [each for each in self._spellings if name_key(each) == name_key(word)]
        return self._powers.filter(word__in=spellings).order_by("greater", "sort_name")

    @cached_property
    def picked(self) -> list[LibraryPower]:
        """Less any that the GM has since hidden or deleted."""
        return list(self._powers.filter(pk__in=self.typed("picked").split()))

    def _gifts(self, character: Character) -> list[Gift]:
        typed = [
            Gift(character=character, name=name, word=self.typed(f"{key}_word"), greater=self._is_greater(key))
            for key in GIFTS
            if (name := self.typed(key))
        ]
        return [*(entry.line_for(character) for entry in self.picked), *typed]

    def _is_greater(self, key: str) -> bool:
        return self.typed(f"{key}_rank") == "greater"

    def _cost(self, entry: LibraryPower) -> int:
        return cost_of(entry, self.word_names)

    @property
    def sheet(self) -> HeroSheet:
        """The new hero's, which counts the points."""
        sheet = HeroSheet(self._blank.character)
        sheet.bound_words = [Word(name=name) for name in self.word_names.values()]
        sheet.gifts = self._gifts(sheet.character)
        return sheet

    def _open(self, keys: tuple[str, ...], least: int) -> tuple[str, ...]:
        """The boxes to show: up to the last that is filled, and an empty one if there is none."""
        count = max([least, *(number for number, key in enumerate(keys, 1) if self.typed(key))])
        return keys[: count + all(map(self.typed, keys[:count]))]

    @property
    def gift_boxes(self) -> list[dict[str, Any]]:
        typed = {key: self.creation.answers.get(f"{key}_word", "") for key in self._open(GIFTS, 1)}
        bound = self.word_names.values()
        return [
            {"key": key, "word": word, "words": [*filter(Query(word).matches, bound)], "greater": self._is_greater(key)}
            for key, word in typed.items()
        ]

    def _offers(self, entries: Iterable[LibraryPower]) -> list[GiftChoice]:
        return [GiftChoice(entry, self._cost(entry), entry in self.picked) for entry in entries]

    @cached_property
    def by_word(self) -> dict[str, list[GiftChoice]]:
        offers = {name: self._offers(self._gifts_of(name)[:MAX_OFFERED]) for name in self.word_names.values()}
        return {name: each for name, each in offers.items() if each}

    @property
    def others(self) -> list[GiftChoice]:
        """What the search finds, and picks that stand under none of the hero's Words."""
        listed = {offer.entry.pk for offers in self.by_word.values() for offer in offers}
        found = LibraryPower.matching(self.creation.campaign, self.creation.reader, text := self.typed("find"))
        named = found.filter(source="word").exclude(pk__in=listed).values_list("pk", "name", named=True)
        best = Query(text).ranked(named)[:MAX_FOUND] if text else ()
        matches = self._powers.filter(pk__in=[each.pk for each in best])
        entries = {entry for entry in (*self.picked, *matches) if entry.pk not in listed}
        return self._offers(sorted(entries, key=lambda entry: (entry.sort_name, entry.pk)))

    def shown(self) -> dict[str, Any]:
        """Load what _first_gifts.html shows."""
        return {
            "sheet": self.sheet,
            "word_names": self.word_names,
            "gifted_words": self.gifted_words,
            "word_boxes": {key: self.creation.suggestions(LibraryWord, key) for key in self._open(WORDS, FREE_WORDS)},
            "gift_boxes": self.gift_boxes,
            **({"has_library": True, "by_word": self.by_word, "others": self.others} if self._spellings else {}),
        }

    def deal(self) -> None:
        """The missing Words, and gifts of each in turn for the points that are left."""
        names, with_gifts = list(self.creation.names(LibraryWord)), {name_key(each) for each in self._spellings}
        gifted = [name for name in names if name_key(name) in with_gifts]
        if len(names) < FREE_WORDS:
            return
        for choices in (gifted, names):
            self.creation.answers |= self.creation.fill(WORDS[:FREE_WORDS], choices)
        sheet = self.sheet
        left, held = sheet.gift_points - sheet.gift_points_spent, {name_key(gift.name) for gift in sheet.gifts}
        hands = [shuffled(list(self._gifts_of(name).filter(free=False).defer("text"))) for name in self.word_names]
        in_turn = sorted((pair for hand in hands for pair in enumerate(hand)), key=lambda pair: pair[0])
        ids = [entry.pk for entry in self.picked]
        for _turn, entry in in_turn:
            if self._cost(entry) <= left and name_key(entry.name) not in held:
                left -= self._cost(entry)
                held.add(name_key(entry.name))
                ids.append(entry.pk)
        self.creation.answers["picked"] = " ".join(map(str, ids))

    def save(self, character: Character) -> None:
        words, answers = vocabulary(character.campaign), self.creation.answers
        for key in WORDS:
            answers[key] = self.creation.text(key, words["word"])
        for key in GIFTS:
            answers[key] = self.creation.text(key, words["gift"])
            answers[f"{key}_word"] = self.creation.text(f"{key}_word", words["word"])
        Word.objects.bulk_create(self.creation.line(LibraryWord, name, character) for name in self.word_names.values())
        gifts = self._gifts(character)
        for gift in gifts:
            gift.pinned = bool(gift.roll)  # Beside the targets.
        Gift.objects.bulk_create(gifts)
