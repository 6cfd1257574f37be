"""Declarations that would fail quietly, caught when Django starts."""

from collections import Counter
from typing import Any

from django.apps import apps
from django.core.checks import Error

from sheets.models import Row
from sheets.systems import SYSTEMS
from table.models import Roll
from table.transfer.layout import layout


def check_kinds(**kwargs: Any) -> list[Error]:
    rows = [model for model in apps.get_models() if issubclass(model, Row)]
    names = Counter(model.kind_name() for model in rows)
    exported = {Roll, *(part.model for system in SYSTEMS for top in layout(system) for part in top.walk())}
    twins = [model for model in rows if names[model.kind_name()] > 1]
    lost = [model for model in rows if model not in exported]
    return [
        *(Error("Another kind of row has this name.", "Rename the model.", model, "table.E001") for model in twins),
        *(Error("No export holds these rows.", "Give the model a file_key.", model, "table.E002") for model in lost),
    ]
