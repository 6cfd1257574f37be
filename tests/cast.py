"""The one small cast that the server's tests share."""

from functools import cached_property

from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from sheets import campaigns
from sheets.journal import writing
from sheets.models import Campaign, Character, Draft
from sheets.systems import SYSTEMS

# Godbound: Strength 16, Dexterity 14, Constitution 13, Wisdom 13, Intelligence 10, Charisma 8. Polymorph: a d4, a d8.
FACTS = {"origin": "Ferryman's child", "profession": "Pilot", "affiliation": "River guild"}
ANNA = {"name": "Ильза", "die": "4", "class_name": "Mage", "feature1": "Fire", **FACTS}
BORIS = {"name": "Brann", "die": "8", "class_name": "Knight", "feature1": "Shield wall", **FACTS}


class Person:
    """A signed-in browser at one seat. `get` and `post` take a route's name, and its arguments after the campaign."""

    def __init__(self, seat, character=None):
        self.seat, self._character = seat, character
        self.user = User.objects.create_user(f"guest-{seat.token}")
        campaigns.sit(self.user, seat)

    @cached_property
    def client(self):
        client = Client()
        client.force_login(self.user)
        return client

    @property
    def character(self):
        """As it is stored now."""
        return Character.everything.get(pk=self._character.pk)

    def url(self, name, *args):
        return reverse(name, args=[self.seat.campaign_id, *args])

    def get(self, name, /, *args, **query):
        return self.client.get(self.url(name, *args), query)

    def post(self, name, /, *args, **form):
        return self.client.post(self.url(name, *args), form, headers={"HX-Request": "true"})

    def do(self, name, /, *args, **form):
        """A post that must succeed."""
        response = self.post(name, *args, **form)
        assert response.status_code in (200, 204), (response.status_code, response.content.decode())
        return response


class Cast:
    """A campaign with its GM and two players, each with a character."""

    def __init__(self, system):
        self.system = system
        self.gm = Person(campaigns.found("The Salt Barrow", system, "GM"))
        self.anna, self.boris = self.add_player("Анна", **ANNA), self.add_player("Boris", **BORIS)

    @property
    def campaign(self):
        """As it is stored now."""
        return Campaign.objects.get(pk=self.gm.seat.campaign_id)

    def add_player(self, seat_name, /, **answers):
        with writing(self.gm.seat) as pen:
            seat = campaigns.add_seat(pen, seat_name)
            creation = SYSTEMS[self.system].creation(pen.campaign, Draft(answers={**BORIS, **answers}))
            character = creation.finish(pen, seat)
        return Person(seat, character)
