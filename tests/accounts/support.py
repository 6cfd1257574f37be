from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

from sheets.models import Seat

PASSWORD = "сумерки над рекой"
HTMX = {"HX-Request": "true"}


def register(client, name="Анна", password=PASSWORD, **more):
    return client.post(reverse("register"), {"username": name, "new_password": password, "again": password, **more})


def sign_in(client, name="Анна", password=PASSWORD):
    return client.post(reverse("sign_in"), {"username": name, "password": password})


def another_device(name="Анна", password=PASSWORD):
    client = Client()
    assert sign_in(client, name, password).status_code == 302
    return client


def seats(client):
    return set(Seat.objects.filter(holders__user__in=[get_user(client).pk or 0]))
