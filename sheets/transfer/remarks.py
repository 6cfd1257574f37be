"""Warnings that know their cause, so that a preview can say each cause once."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self


class Remark(str):
    """A warning in full. Among others of its cause only `detail` is shown. A plain string is its own cause."""

    cause: str
    detail: str

    def __new__(cls, text: str, cause: str, detail: str = "") -> Self:
        remark = super().__new__(cls, text)
        remark.cause, remark.detail = cause, detail or text
        return remark


def about(name: str, cause: str) -> Remark:
    return Remark(f"{name}: {cause}", cause, name)


@dataclass(frozen=True)
class Cause:
    text: str
    names: list[str]


def by_cause(warnings: Iterable[tuple[str, str]]) -> list[Cause]:
    """From pairs of whose warning it is, if that needs saying, and the warning."""
    groups: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for whose, warning in dict.fromkeys(warnings):
        groups[getattr(warning, "cause", warning)].append((whose, warning))
    return [_cause(text, group) for text, group in groups.items()]


def _cause(text: str, group: list[tuple[str, str]]) -> Cause:
    if len(group) == 1 and not group[0][0]:
        return Cause(group[0][1], [])
    lines = (dict.fromkeys([whose, getattr(warning, "detail", "")]) for whose, warning in group)
    return Cause(text, [" · ".join(filter(None, line)) for line in lines])
