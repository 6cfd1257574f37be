from django import forms
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from rules import godbound
from sheets.godbound import commands
from sheets.godbound.words import DURATIONS, WEAPONS
from sheets.inputs import Whole, Words, read
from sheets.people.access import command, load_character
from sheets.records.journal import Pen


@command(system="godbound")
def commit(request: HttpRequest, pen: Pen, character_id: int) -> None:
    character = load_character(pen, character_id)
    duration = read(forms.ChoiceField(choices=DURATIONS), request.POST.get("duration"))
    commands.commit(pen, character, read(Words(required=False), request.POST.get("name")), duration)


@command(system="godbound")
def release(request: HttpRequest, pen: Pen, character_id: int, pk: int) -> None:
    # A second tap finds it gone, which is what the player wanted.
    if commitment := load_character(pen, character_id).commitments.filter(pk=pk).first():
        commands.release(pen, commitment)


@command(system="godbound")
def use_gift(request: HttpRequest, pen: Pen, character_id: int, pk: int) -> None:
    commands.use_gift(pen, get_object_or_404(load_character(pen, character_id).gifts, pk=pk))


@command(system="godbound")
def work_miracle(request: HttpRequest, pen: Pen, character_id: int) -> None:
    character = load_character(pen, character_id)
    word = read(Words(required=False), request.POST.get("word"))
    commands.work_miracle(pen, character, word, read(Words(2000, required=False), request.POST.get("text")))


@command(system="godbound")
def add_weapon(request: HttpRequest, pen: Pen, character_id: int) -> None:
    character = load_character(pen, character_id)
    patterns = forms.ChoiceField(choices=[(key, key) for key in WEAPONS])
    commands.add_weapon(pen, character, read(patterns, request.POST.get("pattern")))


@command(system="godbound")
def level_up(request: HttpRequest, pen: Pen, character_id: int) -> None:
    character = load_character(pen, character_id)
    level = read(Whole(2, godbound.MAX_LEVEL), request.POST.get("level"))
    commands.level_up(pen, character, level, read(Words(required=False), request.POST.get("fact")))
