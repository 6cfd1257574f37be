"""A damaged backup is put in place whole, or is refused clearly and changes nothing."""

import json
import random
import shutil

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from config.storage import backups, listing, restoring
from config.storage.folders import DATABASE, SECRET_KEY_FILE
from tests.config.test_backups import names, sql
from tests.config.test_host import on_sqlite
from tests.servers import Server, migrated_folder
from tests.transfer.fuzzing import TRIED, assert_clear, damaged, damaged_zip, mutated, zipped
from tests.transfer.support import SEEDS

pytestmark = pytest.mark.sweep

MANIFEST = {"format": backups.FORMAT, "version": backups.VERSION, "made": "2027-01-02T03:04:05+00:00"}
ADA = "INSERT INTO auth_user VALUES (1, '', NULL, 0, 'ada', '', '', 0, 1, '2027-01-02', '')"


@on_sqlite
@pytest.mark.parametrize("seed", SEEDS)
def test_backups(seed, tmp_path, settings, monkeypatch):
    chance, here = random.Random(seed), tmp_path / "here"
    here.mkdir()
    settings.GLOAMING_DATA, empty = here, migrated_folder(Server.shared) / DATABASE
    monkeypatch.setattr(backups, "database_file", lambda: here / DATABASE)
    shutil.copy(empty, tmp_path)
    sql(tmp_path, ADA)
    files = {
        backups.MANIFEST: json.dumps(MANIFEST),
        SECRET_KEY_FILE: b"key",
        DATABASE: (tmp_path / DATABASE).read_bytes(),
    }
    whole, taken = zipped(files), 0
    for _try in range(20):
        shutil.copy(empty, here)
        if _try % 2:
            given = damaged_zip(whole, chance)
        elif _try % 4:
            given = zipped(files | {backups.MANIFEST: json.dumps(mutated(MANIFEST, chance))})
        else:  # The header, or the tables' definitions.
            place = chance.choice([chance.randrange(100), files[DATABASE].index(b"CREATE") + chance.randrange(300)])
            name = chance.choice([DATABASE, DATABASE, SECRET_KEY_FILE])
            spoilt = files[name][:place] + chance.randbytes(1) + files[name][place + 1 :]
            given = zipped(files | {name: spoilt if name == DATABASE else damaged(files[name], chance)})
        (file := tmp_path / "backup.zip").write_bytes(given)
        listing.add(SimpleUploadedFile(file.name, given))
        try:
            restoring.restore(file)
        except CommandError as refusal:
            assert_clear(refusal)
            assert "Nothing was changed" in str(refusal) and (here / DATABASE).read_bytes() == empty.read_bytes()
            TRIED["backup, refused"] += 1
        else:
            assert names(here) == {"ada"} and not backups.damage(here / DATABASE)
            TRIED["backup, accepted"] += 1
            taken += 1
    assert taken > 1 and not list(here.glob(".restore-*"))
