from django.db import migrations

from sheets.records.search import folded, search_text

BATCH = 2000


def fold_again(apps, schema_editor):
    """Adds the lines that are now folded differently, or were left out. The old text alone has a price's note."""
    events = apps.get_model("sheets", "Event").objects.using(schema_editor.connection.alias)
    rows, last = events.only("author", "subject", "data", "search").order_by("pk"), 0
    while batch := list(rows.filter(pk__gt=last)[:BATCH]):
        changed, last = [], batch[-1].pk
        for event in batch:
            lines = folded(event.search).split("\n")
            known = set(lines)
            text = "\n".join(lines + [line for line in search_text(event).split("\n") if line not in known])
            if text != event.search:
                event.search = text
                changed.append(event)
        events.bulk_update(changed, ["search"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("sheets", "0002_long_campaigns")]

    operations = [migrations.RunPython(fold_again, migrations.RunPython.noop)]
