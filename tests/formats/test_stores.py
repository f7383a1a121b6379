import sqlite3
from contextlib import closing

import pytest

from cluewright.formats.stores import StoreError, guarded


@pytest.fixture
def path(tmp_path):
    with closing(sqlite3.connect(tmp_path / "kept.sqlite")) as database, database:
        database.execute("CREATE TABLE notes AS SELECT zeroblob(20000) AS note")
    return tmp_path / "kept.sqlite"


@pytest.mark.parametrize("length", [50, 5000])
def test_a_truncated_store_is_named_and_kept(path, length):
    path.write_bytes(cut := path.read_bytes()[:length])
    with pytest.raises(StoreError, match="kept.sqlite is damaged"), guarded(path), closing(sqlite3.connect(path)) as db:
        db.execute("SELECT * FROM notes").fetchall()
    assert path.read_bytes() == cut


def test_a_full_disk_is_named(path):
    with pytest.raises(StoreError, match="kept.sqlite: .*full"), guarded(path), closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA max_page_count = 1")
        db.execute("INSERT INTO notes SELECT * FROM notes")


def test_a_folder_that_cannot_be_made_is_named(path):
    with pytest.raises(StoreError, match="cannot use .*inner"), guarded(path / "inner"):
        (path / "inner").mkdir()
