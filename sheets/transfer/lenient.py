"""One row from a file, however wrong: a bad value becomes the nearest good one, with a warning."""

from typing import Any

from django.db.models import Model, TextField
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from sheets import inputs
from sheets.inputs import Refusal
from sheets.models import SheetRow
from sheets.transfer import documents, values
from sheets.transfer.jsonfile import shown
from sheets.transfer.remarks import Remark


def own_fields(model: type[Model]) -> dict[str, Any]:
    left_out = ("deleted", "companion", "hidden")  # Who plays a character is its campaign's business.
    return {name: each for name, each in values.fields(model).items() if not each.is_relation and name not in left_out}


def row(model: Any, raw: Any, warnings: list[str], known: tuple[str, ...] = ()) -> Any:
    if not isinstance(raw, dict):
        raw = {"name": raw}
    fields, made, spilt = own_fields(model), model(), []
    warnings += [documents.unknown_key(key) for key in raw if key not in fields and key not in known]
    for name, field in fields.items():
        try:
            value = values.read(field, raw.get(name))
        except values.BadValue as error:
            label = str(capfirst(field.verbose_name))
            if raw.get("name") and issubclass(model, SheetRow):
                label = f"{shown(raw['name'])} · {label}"
            value = _instead(field, label, error)
            said = _("%(what)s: %(problem)s Now: “%(value)s”.") % {
                "what": label,
                "problem": error,
                "value": shown(value),
            }
            warnings.append(Remark(said, _("Some values did not fit, and were changed.")))
            if isinstance(error.nearest, str):
                spilt.append(values.storable(str(raw[name])))
        setattr(made, name, value)
    _keep_whole(made, spilt, warnings)
    return made


def _instead(field: Any, label: str, error: values.BadValue) -> Any:
    if isinstance(error.nearest, str):
        try:
            values.read(field, error.nearest)
        except values.BadValue:  # Cut to size it is still no good, as with words in place of dice.
            error.nearest = None
    if error.nearest is None and field.name == "name":
        return _("Unnamed")
    if error.nearest is None and (field.has_default() or field.blank):
        return field.get_default()
    if error.nearest is None or isinstance(field, TextField):
        raise Refusal(f"{label}: {error}")
    return error.nearest


def _keep_whole(row: Any, spilt: list[str], warnings: list[str]) -> None:
    """A line that had to be cut stands whole at the top of the row's text."""
    texts = [field for field in own_fields(type(row)).values() if isinstance(field, TextField)]
    for field in texts:
        whole = "\n\n".join(filter(None, [*spilt, getattr(row, field.name)]))
        try:
            setattr(row, field.name, values.text(whole))
        except values.BadValue as error:
            raise Refusal(f"{shown(row)}: {error}") from error
        if len(whole) > inputs.MAX_TEXT:
            message = _("“%(name)s”: a long text was kept whole. To edit it, cut it to the limit: %(limit)s.")
            said = message % {"name": shown(row), "limit": inputs.MAX_TEXT}
            warnings.append(Remark(said, _("Some long texts were kept whole, and must be cut to be edited.")))
        spilt = []
