"""Items that no hero owns, as entries of the library."""

from collections import defaultdict
from contextlib import suppress

from django.utils.translation import gettext_lazy as _

from sheets.godbound.models import (
    LibraryArtifact,
    LibraryLanguage,
    LibraryPower,
    LibraryProject,
    LibraryWeapon,
    LibraryWord,
)
from sheets.inputs import Refusal
from sheets.matching import name_key
from sheets.terms import phrase, phrase_lazy
from table.godbound.importing import lines
from table.godbound.importing.lines import Fields
from table.transfer.foundry import readers, wrapper_of
from table.transfer.foundry.block import Block
from table.transfer.foundry.readers import Reader, Source
from table.transfer.kinds import Entry


class Words(Reader):
    key, label, model, types = "words", phrase_lazy("[Words]"), LibraryWord, ("boundWord",)

    def fields(self, source: Source) -> Fields:
        body = source.top.body()
        body.take("free")  # That is for a sheet to say.
        return lines.defences(body) | {"text": lines.text(body)}


class Powers(Reader):
    key, label, model = "powers", phrase_lazy(_("[Gifts] and other powers")), LibraryPower
    types = tuple(lines.POWERS)
    same = ("name", "word")

    def fields(self, source: Source) -> Fields:
        body = source.top.body()
        parent = source.others.get(body.line("artifactId") or body.line("artId"))
        fields = lines.power(body, source.type.lower(), Block(parent.raw, []).line("name") if parent else "")
        if source.type.lower() == "truestrife":  # It stands with its own techniques.
            fields["word"] = source.name
        if parent and source.shown and not parent.shown:
            source.warnings.append(phrase(_("These powers arrive hidden, as they name a hidden [artifact] or art.")))
            fields["shown"] = False
        return fields


class Artifacts(Reader):
    key, label, model, types = "artifacts", phrase_lazy("[Artifacts]"), LibraryArtifact, ("artifact",)

    def fields(self, source: Source) -> Fields:
        lines.own_power(source.name, body := source.top.body(), "artifact")  # `ArtifactPowers` has that part.
        return lines.artifact(body)

    def glean(self, sources: list[Source]) -> None:
        loose = {name_key(each.name) for each in sources if self.takes(each)}
        for name, (artifact, _powers) in _carried(sources).items():
            if name_key(name) not in loose:
                lines.own_power(name, body := artifact.body(), "artifact")
                _add_hidden(self, {"name": name, **lines.artifact(body)})


class ArtifactPowers(Reader):
    """Gathers the powers that are no documents of their own: a loose artifact's effect, and a carried one's powers."""

    key, label, model = "artifact_powers", phrase_lazy(_("Powers of [artifacts]")), LibraryPower
    hint = _("Those from a sheet stay on it too. The library's copy is yours alone.")
    same = ("name", "word")

    def glean(self, sources: list[Source]) -> None:
        rows = (each.entry.rows[0] for each in sources if each.entry)
        known = {(row.name, row.word) for row in rows if isinstance(row, LibraryPower)}
        for source in (each for each in sources if each.type.lower() == "artifact"):
            own = Source(source.raw, source.type, source.group, shown=source.shown)
            if power := lines.own_power(own.name, own.top.body(), "artifact"):
                self.found.append(Entry([self.row(own, power)], was_open=source.was_open))
                known.add((own.name, own.name))
        for name, (artifact, items) in _carried(sources).items():
            powers = [{"name": each.line("name"), **lines.power(each.body(), "artifactpower", name)} for each in items]
            for power in filter(None, [lines.own_power(name, artifact.body(), "artifact"), *powers]):
                if (power["name"], name) not in known:
                    _add_hidden(self, power)


def _carried(sources: list[Source]) -> dict[str, tuple[Block, list[Block]]]:
    """Find the artifacts that actors hold, by name, with their powers. Namesakes that differ are numbered.

    Their warnings and secrets are left behind, as their bearers have those already.
    """
    found: dict[str, tuple[Block, list[Block]]] = {}
    seen: dict[str, list[list[str]]] = defaultdict(list)
    for source in sources:
        items = Block(wrapper_of(source.raw).peek("actor") or source.raw, []).listed("items")
        for item in (each for each in items if each.line("type").lower() == "artifact" and each.line("name")):
            own_id, name = item.line("_id"), item.line("name")
            powers = [each for each in items if own_id and each.body().line("artifactId") == own_id]
            if (names := sorted(each.line("name") for each in powers)) not in seen[name]:
                seen[name].append(names)
                found[f"{name} ({len(seen[name])})" if len(seen[name]) > 1 else name] = item, powers
    return found


def _add_hidden(reader: Reader, fields: Fields) -> None:
    """Add a copy from a sheet, which may be a villain's, and so is not shown with the rest of the library."""
    with suppress(Refusal):
        reader.found.append(Entry([reader.row(Source({}, ""), fields)], may_show=False))


class Weapons(Reader):
    key, label, model = "weapons", _("Weapons"), LibraryWeapon
    types = ("attack", "autoHitAttack", "multiDieDamageRoll")

    def fields(self, source: Source) -> Fields:
        body = source.top.body()
        body.take("fray")
        if not (fields := lines.weapon(body, source.type.lower())):
            raise Refusal(str(_("Damage takes plain dice, such as 1d8 or 2d6+1.")))
        return fields


class Languages(Reader):
    key, label, model, types = "languages", _("Languages"), LibraryLanguage, ("language",)


class Projects(Reader):
    key, label, model, types = "projects", phrase_lazy("[Projects]"), LibraryProject, ("project",)

    def fields(self, source: Source) -> Fields:
        body = source.top.body()
        return {key: body.number(key, None) for key in ("scope", "resistance", "difficulty")} | {
            "text": lines.text(body)
        }


class Gear(readers.Gear):
    types = ("item", "treasure")

    def text(self, body: Block) -> str:
        return lines.text(body)
