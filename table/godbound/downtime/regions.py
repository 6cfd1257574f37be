"""The downtime screen's regions, and its link on the others. A topic with {s} also has one drawn for each seat."""

_PAGES = "note-list note-list:{s}"

REGIONS = {
    "all": {"table/godbound/_menu.html": "project-list month character note-list:{s}"},
    "downtime": {
        "table/godbound/downtime/_projects.html": "project hero character seat giver:{s}",
        "table/godbound/downtime/_month.html": f"month hero character seat {_PAGES}",
        "table/godbound/downtime/_factions.html": f"character {_PAGES}",
    },
}
