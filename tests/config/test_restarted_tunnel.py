from config.sharing import switch


def test_a_restart_that_cuts_far_players_off_is_told_until_it_is_on_again(monkeypatch, settings, tmp_path, godbound):
    settings.GLOAMING_DATA = tmp_path
    for name, value in {"moved": False, "_last_origin": "", "tunnel": None, "_listen": int}.items():
        monkeypatch.setattr(switch, name, value, raising=False)
    monkeypatch.setattr(switch.changed, "receivers", [])
    monkeypatch.setattr(switch.Tunnel, "start", lambda tunnel: None)

    def turn_on(origin):
        switch.start(switch.PROVIDERS["cloudflare"])
        switch.tunnel._report(origin, None)

    def restart():
        switch.stop(by_host=False)
        switch._last_origin = ""
        switch.connect(int)
        return "The restart turned" in godbound.gm.get("dashboard").text

    try:
        turn_on("https://one.test")
        assert restart() and restart() and "The restart turned" not in godbound.anna.get("table").text
        turn_on("https://two.test")
        page = godbound.gm.get("dashboard").text
        assert "The restart turned" not in page and "The address has changed" in page
        switch.stop()
        assert not restart()
    finally:
        switch.stop()
