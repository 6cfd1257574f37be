"""Seeded ways to damage a file, and checks of what becomes of it. `pytest -s` shows how many were let in."""

import json
import re
import zipfile
from collections import Counter
from copy import deepcopy
from functools import partial

from django.contrib.auth.models import User
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from sheets.inputs import Refusal
from sheets.people import campaigns
from table.transfer.drop import Drop
from table.transfer.files import Member
from tests.transfer.support import as_file, exported, import_campaign, places

ODD = [
    None, True, False, 0, 1, 2, -1, 19, 9999, 10**9, 2**63, -(2**63), 10**400, 1.5, 1e308, float("nan"), "", " ", "7",
    "\0", "\ud800", "%(x)s", "<p>", "я" * 201, "0001-01-01T00:00+23:00", "1d0", "roll", "free", "price", "whisper",
    [], {}, [None], [[]], [{}], {"gm": {}}, {"": ""}, {"total": 1},
]  # fmt: skip
NUMBERS = ["0", "00", "-1", "1.5", "1,000", "1e999", "nan", "65536", "2958466", "9" * 20, "9" * 5000, "٣", "²", "½", ""]
LETTERS = [*"\0\t\r\n\x1a\x85\xa0\u2028\u200b\u202e\ufeff\u0301İßﬁ🎲", "\n\n", "я" * 201, "%(x)s", "{0}"]
TRIED = Counter()


def mutated(document, chance):
    """A copy with one value removed, made odd, or taken from elsewhere: most often from under the same key."""
    document = deepcopy(document)
    found = list(places(document))
    # By key, so that a key that stands once is tried as often as one that stands in every entry.
    name = chance.choice(sorted({str(key) for _holder, key in found}))
    namesakes = [place for place in found if str(place[1]) == name]
    (holder, key), how = chance.choice(namesakes), chance.randrange(6)
    other, others_key = chance.choice(namesakes if how < 2 else found)
    if how < 3:
        holder[key] = deepcopy(other[others_key])
    elif how == 3:
        del holder[key]
    else:
        holder[key] = deepcopy(chance.choice(ODD))
    return document


def damaged(content, chance):
    start = chance.randrange(len(content))
    patch = chance.choice([b"", b"\xff", b"\0", b'"', b"\\", b"}", b"[", b",", b"-", b"e9", chance.randbytes(3)])
    return content[:start] + patch + content[start + chance.choice([0, 1, 30, len(content)]) :]


def mistyped(text, chance, marks):
    """A text with a few slips: one of these marks or an odd number put in, or a stretch lost, repeated or moved."""
    for _slip in range(chance.randint(1, 4)):
        start, other = chance.randint(0, len(text)), chance.randint(0, len(text))
        end, how = start + chance.choice([0, 1, 2, 12]), chance.randrange(6)
        if how == 0 and (numbers := list(re.finditer("[0-9]+", text))):
            (start, end), patch = chance.choice(numbers).span(), chance.choice(NUMBERS)
        else:
            patch = ["", text[other : other + 30], chance.choice(LETTERS), *chance.choices(marks, k=3)][how]
        text = text[:start] + patch + text[end:]
    return text


def zipped(files):
    """The same bytes each time, so that a seed damages the same place."""
    with zipfile.ZipFile(file := as_file(b""), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def damaged_zip(content, chance):
    """Most often one field of a file's header is changed, as any slip that moves the rest ends the reading at once."""
    if chance.randrange(4) == 0:
        return damaged(content, chance)
    start = chance.choice(list(re.finditer(b"PK(\1\2|\3\4|\5\6)", content))).start() + chance.randrange(4, 50)
    patch = chance.choice([b"\0", b"\xff", b"\0" * 4, b"\xff" * 4, b"\x0c", b"\x0e", b"/", chance.randbytes(1)])
    return content[:start] + patch + content[start + len(patch) :]


def assert_clear(refusal):
    assert 10 < len(str(refusal).encode()) < 900 and "\n" not in str(refusal)


def assert_comes_back(campaign):
    """Whatever was saved is fit for the campaign's own file."""
    text = exported(campaign)
    for now, then in zip(exported(import_campaign(text).seat.campaign).split("\n"), text.split("\n"), strict=True):
        assert now == then, (now, then)


def is_accepted(read, content):
    try:
        read(as_file(content))
    except Refusal as refusal:
        assert_clear(refusal)
        TRIED[f"{read.__name__}, refused"] += 1
        return False
    TRIED[f"{read.__name__}, accepted"] += 1
    return True


def strangest(document, read, chance, tries):
    """Keeps each mutation that is let in, so that they pile up."""
    kept = 0
    for _try in range(tries):
        if _try % 4 == 0:
            is_accepted(read, damaged(json.dumps(document, ensure_ascii=False).encode(errors="replace"), chance))
        if is_accepted(read, mutant := mutated(document, chance)):
            document, kept = mutant, kept + 1
    assert kept > tries // 10
    return document


def routes(patterns=None, outer=frozenset()):
    for each in patterns or get_resolver().url_patterns:
        names = outer | set(each.pattern.converters)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, names)
        elif each.name:
            yield each.name, names


def seated(seat):
    client, user = Client(), User.objects.create_user(f"user-{seat.pk}")
    campaigns.sit(user, seat)
    client.force_login(user)
    return client


def visit(client, campaign, sheets):
    """Every page of the campaign and of these characters, found from the routes so that a new one is tried too."""
    answers = []
    for name, names in routes():
        if names in ({"campaign_id"}, {"campaign_id", "character_id"}):
            for more in [[each.pk] for each in sheets] if "character_id" in names else [[]]:
                response = client.get(reverse(name, args=[campaign.pk, *more]))
                answers.append(response.status_code)
                assert not response.streaming or response.getvalue()
    assert answers.count(200) > 3 and max(answers) < 500


def dropped(campaign, form, name, content, beside=()):
    """Only a world of the other system, or a zip that says it is huge, stops a drop. A warning is one short line."""
    drop = Drop(campaign)
    files = dict(beside) | {name: content}
    try:
        list(drop.read(Member(path, len(data), partial(as_file, data), chosen=True) for path, data in files.items()))
    except Refusal as refusal:
        assert "but this campaign plays" in str(refusal) or (name.endswith(".zip") and "zip is damaged" in str(refusal))
    for cause in drop.causes:
        assert all(len(line.encode()) < 900 and "\n" not in line for line in (cause.text, *cause.names))
    TRIED[f"drop of {form}, {'accepted' if drop.kinds else 'nothing taken'}"] += 1
    return drop
