import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from config import environment
from sheets.models import Campaign
from sheets.people import access
from tests.accounts.support import register


@pytest.fixture(params=["new_campaign", "solo", "import_campaign"])
def creates(request, godbound, client):
    """Tries one of the ways to make a campaign, and says whether it did."""
    exported = godbound.gm.get("export_campaign").getvalue()

    def attempt(system="godbound"):
        before = Campaign.objects.count()
        form = {"name": "Mine", "system": system, "file": SimpleUploadedFile("mine.json", exported)}
        response = client.post(reverse(request.param), form)
        response.getvalue()
        made = Campaign.objects.count() > before
        assert made != (response.status_code == 403)
        return made

    return attempt


def test_anyone_may_by_default(creates):
    assert creates()


def test_only_accounts_may(creates, client, settings):
    settings.GLOAMING_CREATORS = "accounts"
    assert not creates()
    register(client)
    assert creates()


def test_only_approved_accounts_may(creates, client, settings, capsys):
    settings.GLOAMING_CREATORS = "approved"
    register(client)
    assert not creates()
    call_command("approve", "Анна")
    assert capsys.readouterr().out == "анна\n"
    assert creates()
    call_command("approve", "Анна", "--revoke")
    assert not creates("polymorph")


def test_one_person_runs_only_so_many(creates, monkeypatch):
    monkeypatch.setattr(access, "MAX_CAMPAIGNS", 1)
    assert creates()
    assert not creates("polymorph")


def test_the_refusal_says_why_and_joining_stays_open(godbound, client, settings):
    settings.GLOAMING_CREATORS = "approved"
    assert "only approved accounts" in client.post(reverse("solo"), {"system": "godbound"}).text
    assert client.post(godbound.campaign.join_link, {"name": "Vera"}).status_code == 302


def test_a_mistyped_setting_is_named(monkeypatch):
    monkeypatch.setenv("GLOAMING_CREATORS", "acounts")
    with pytest.raises(ImproperlyConfigured, match="GLOAMING_CREATORS must be anyone, accounts or approved"):
        environment.creators()
