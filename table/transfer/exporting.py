"""A whole campaign as JSON, a piece at a time. Rows are numbered from 1 by kind, so no database id leaves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from sheets.models import Campaign, Change, Character, Portrait, Record, Seat
from sheets.records.viewer import Viewer
from sheets.transfer import documents, values
from table.models import Note, Roll
from table.play import play_of
from table.transfer.background import pages, snapshot
from table.transfer.layout import EVENT, EXPORTED_BY, ROLL, WORDS, FilePart, layout


def export(campaign: Campaign, reader: Seat | None = None) -> Iterator[str]:
    """With a GM as `reader`, only the events and records that they may see."""
    with snapshot():
        events = Viewer(campaign, reader).events() if reader else campaign.events.all()
        writer = _Writer(campaign, events.exclude(kind="knock"), reader)
        version = 2 if Change.objects.filter(event__campaign=campaign, at__isnull=False).exists() else 1
        worded = Change.everything.filter(event__campaign=campaign, model=campaign.kind_name(), field__in=WORDS)
        if _has_newer_secrets(campaign) or worded.exists():
            version = 3
        yield documents.dumps(documents.header("campaign", campaign.system, version)).removesuffix("\n}")
        for part in writer.layout:
            texts = map(documents.dumps, writer.rows(part))
            if part.single:
                yield f',\n  "{part.key}": {_indented(next(texts), 2).lstrip()}'
            elif not part.follows_log:
                yield from _listed(part.key, texts)
        yield from _listed("log", (documents.dumps(entry, indent=None) for entry in writer.entries()))
        for part in writer.layout:
            if part.follows_log:
                yield from _listed(part.key, map(documents.dumps, writer.rows(part)))
        if reader and reader != campaign.seats.filter(is_gm=True).order_by("pk").first():
            yield f',\n  "{EXPORTED_BY}": {writer.ids[Seat][reader.pk]}'
        yield "\n}\n"


def _has_newer_secrets(campaign: Campaign) -> bool:
    """Say whether it holds what an older release would show to everyone."""
    return (
        campaign.sessions.filter(recap_shared=False).exclude(recap="").exists()
        or Character.everything.filter(campaign=campaign, hidden=True).exists()
        or Note.everything.filter(campaign=campaign, text__contains="%%").exists()
        or any(stage.shown and ("%%" in stage.text or not stage.is_shown) for stage in campaign.stages.all())
    )


def _indented(text: str, spaces: int) -> str:
    return "\n".join(" " * spaces + line for line in text.split("\n"))


def _listed(key: str, texts: Iterable[str]) -> Iterator[str]:
    yield f',\n  "{key}": ['
    comma = ""
    for text in texts:
        yield f"{comma}\n{_indented(text, 4)}"
        comma = ","
    yield "\n  ]" if comma else "]"


def _said(fields: dict[str, Any], entry: dict[str, Any]) -> dict[str, Any]:
    """A long log leaves out what is empty or false by default."""
    return {name: value for name, value in entry.items() if value or (fields[name].default is True)}


class _Writer:
    def __init__(self, campaign: Campaign, events: Any, reader: Seat | None) -> None:
        self.reader = reader
        self.campaign, self.events, self.layout = campaign, events, layout(campaign.system)
        # A roll goes by the number of its event.
        self.ids: dict[Any, dict[int, int]] = {Roll: dict(events.exclude(roll=None).values_list("roll", "seq"))}
        for top in self.layout:
            for part in top.walk():
                if part.single and part is not top:
                    pairs = self._stored(part).values_list("pk", part.parent)
                    self.ids[part.model] = {pk: self.ids[top.model][parent] for pk, parent in pairs}
                else:
                    pks = self._stored(part).values_list("pk", flat=True)
                    self.ids[part.model] = {pk: number for number, pk in enumerate(pks, 1)}
        self.models = {model._meta.model_name: model for model in self.ids}
        self.ids[ROLL.fields["foe"].related_model] = self.ids[play_of(campaign.system).opponent]

    def _stored(self, part: FilePart) -> Any:
        path = getattr(part.model, "campaign_path", "campaign")
        rows = part.model._base_manager.filter(**{path: self.campaign.pk})
        if self.reader and issubclass(part.model, Record):
            rows = rows.exclude(part.model.kept_from(self.reader))
        return rows.order_by(*([] if part.single else [f"{part.parent}_id"]), "pk")

    def _value(self, field: Any, value: Any) -> Any:
        return value and self.ids[field.related_model].get(value) if field.is_relation else values.written(value)

    def _written(self, fields: dict[str, Any], row: Mapping[str, Any]) -> dict[str, Any]:
        return {name: self._value(field, row[field.attname]) for name, field in fields.items()}

    def _row(self, part: FilePart, row: dict[str, Any]) -> dict[str, Any]:
        return ({} if part.single else {"id": self.ids[part.model][row["id"]]}) | self._written(part.fields, row)

    def rows(self, part: FilePart) -> Iterator[dict[str, Any]]:
        inner: dict[tuple[str, int], list[dict[str, Any]]] = defaultdict(list)
        for child in part.parts:
            for row in self._stored(child).values():
                inner[child.key, row[f"{child.parent}_id"]].append(self._row(child, row))
        for row in self._stored(part).values().iterator(5 if part.model is Portrait else 100):
            found = {child: inner.pop((child.key, row["id"]), []) for child in part.parts}
            own = self._row(part, row)
            last = {name: own.pop(name) for name in getattr(part.model, "last_in_files", ())}
            yield own | {child.key: rows[0] if child.single else rows for child, rows in found.items()} | last

    def entries(self) -> Iterator[dict[str, Any]]:
        for page in pages(self.events.values("id", *(field.attname for field in EVENT.fields.values()))):
            pks = [event["id"] for event in page]
            rolls = {roll["event_id"]: roll for roll in Roll.objects.filter(event__in=pks).values()}
            changes: dict[int, list[dict[str, Any]]] = defaultdict(list)
            for change in Change.everything.filter(event__in=pks).values():
                changes[change["event_id"]] += self._change(change)
            for event in page:
                entry = _said(EVENT.fields, self._written(EVENT.fields, event))
                if roll := rolls.get(event["id"]):
                    entry["roll"] = _said(ROLL.fields, self._written(ROLL.fields, roll))
                if changes[event["id"]]:
                    entry["changes"] = changes[event["id"]]
                yield entry

    def _change(self, change: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
        model = self.models[change["model"]]
        field = model._meta.get_field(change["field"])
        if row := self.ids[model].get(change["row"]):
            old, new = self._value(field, change["old"]), self._value(field, change["new"])
            more = {name: change[name] for name in ("label", "step") if change[name]}
            more |= {} if change["at"] is None else {"at": change["at"]}
            more |= {"intent": change["intent"]} if change["intent"] else {}
            more |= {"foundry_id": change["foundry_id"]} if change["foundry_id"] else {}
            yield {"model": change["model"], "row": row, "field": field.name, "old": old, "new": new, **more}
