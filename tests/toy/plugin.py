"""For `pytest -p`: tells the generic tests of the toy, once Django is set up and before they are collected."""


def pytest_sessionstart():
    from tests.table import evening, routes
    from tests.toy import kit

    routes.KITS["toy"] = kit.ToyKit()
    routes.IN_A_CAMPAIGN["mend"] = routes.command(routes.GM, system="toy")
    evening.PARTS += [("toy", part) for part in (kit.playtime, evening.story)]
