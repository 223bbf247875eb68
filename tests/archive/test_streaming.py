import json
import tracemalloc
from io import BytesIO, StringIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.archive import contents
from campaign.archive.exporting import export
from campaign.archive.rows import Rows
from campaign.journal.models import Revision
from tests.archive.story import imported, page
from tests.seat import Seat

TABLES = {"a": [{"id": 1, "text": '}], {"id": \n艾'}, {"id": 2, "values": [{"id": 1}]}], "b": []}
WRITTEN = json.dumps({"tables": TABLES, "exported_by": 1234}, indent=1)


def read(text):
    rows = Rows(BytesIO())
    return contents.read_contents(StringIO(text), rows), {label: list(table) for label, table in rows.items()}


@pytest.mark.parametrize("chunk", [1, 2, 7, 1000])
def test_contents_read_the_same_wherever_a_chunk_ends(monkeypatch, chunk):
    monkeypatch.setattr(contents, "CHUNK", chunk)
    assert read(WRITTEN) == ({"exported_by": 1234}, TABLES)


def test_contents_that_end_early_or_run_on_are_refused():
    for text in [*(WRITTEN[:length] for length in range(len(WRITTEN))), WRITTEN + "}"]:
        with pytest.raises(ValueError):
            read(text)


def test_a_long_history_passes_through_without_being_held(gm):
    revision = page(gm, "Saga").topic.revisions.get()
    values = revision.values | {"text": "word " * 20_000}
    Revision.objects.bulk_create(
        Revision(topic=revision.topic, visibility="everyone", values=values) for _ in range(300)
    )
    tracemalloc.start()
    try:
        export(gm.member, file := BytesIO())
        copy = imported(file.getvalue())
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert Revision.objects.filter(topic__campaign=copy.campaign).count() == 301
    assert peak < 300 * len(values["text"]) * 2 / 3


def test_an_export_reads_one_moment_and_takes_no_lock(transactional_db):
    gm = Seat.as_gm()
    with CaptureQueriesContext(connection) as queries:
        export(gm.member, BytesIO())
    first, *reads, last = (query["sql"] for query in queries)
    assert (
        first.startswith(("BEGIN DEFERRED", "BEGIN ISOLATION LEVEL REPEATABLE READ")) and last == "ROLLBACK"
    )
    assert not [sql for sql in reads if "BEGIN" in sql or "FOR UPDATE" in sql]
