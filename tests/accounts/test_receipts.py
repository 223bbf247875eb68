import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.accounts import receipts
from campaign.accounts.models import Receipt
from campaign.journal.models import Entry
from campaign.models import Campaign
from tests.archive.story import zipped

NEW = {"name": "Fens", "ruleset": "darkmaster", "day": 1, "month": 1, "year": 1}


def shown(seat):
    """Sends forms as from one showing of a page."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', seat.client.get("/").text)[1]

    def send(address, file=None, **values):
        files = {"file": SimpleUploadedFile("file.zip", file)} if file else {}
        return seat.client.post(address, {"csrfmiddlewaretoken": token, **values, **files})

    return send


@pytest.mark.parametrize(("address", "values"), [("/new/", NEW), ("/sample/", {"ruleset": "battleaxe"})])
def test_a_form_sent_twice_starts_one_campaign_and_a_fresh_form_another(gm, address, values):
    send = shown(gm)
    assert send(address, **values).url == send(address, **values).url
    assert Campaign.objects.count() == 2
    shown(gm)(address, **values)
    assert Campaign.objects.count() == 3


def test_an_export_sent_twice_is_imported_once(gm):
    send, export = shown(gm), b"".join(gm.get("export/zip/").streaming_content)
    assert send("/import/", export).url == send("/import/", export).url
    assert Campaign.objects.count() == 2


def test_a_vault_sent_twice_gives_its_report_again_and_another_vault_comes_in(gm):
    send, address, vault = shown(gm), f"{gm.url}bring-notes/", zipped({"Mill.md": "Wet."})
    assert send(address, vault).text == send(address, vault).text
    send(address, zipped({"Ford.md": "Dry."}))
    assert sorted(Entry.objects.values_list("name", flat=True)) == ["Ford", "Mill"]


def test_a_form_counts_anew_after_something_else_was_done(gm):
    send = shown(gm)
    for name in ("Fens", "Hills", "Fens"):
        send(f"{gm.url}settings/", name=name)
    assert gm.campaign.name == "Fens"


def test_a_refused_form_is_refused_again(gm):
    send = shown(gm)
    assert [send("/new/", **NEW | {"name": ""}).status_code for _ in range(2)] == [200, 200]


def test_a_second_sending_waits_for_the_first(gm, monkeypatch):
    send = shown(gm)
    first = send("/new/", **NEW)
    Receipt.objects.update(answered=False)
    with monkeypatch.context() as patch:
        patch.setattr(receipts, "PATIENCE", 0)
        assert "Still working" in send("/new/", **NEW).text
    monkeypatch.setattr(receipts.time, "sleep", lambda seconds: Receipt.objects.update(answered=True))
    assert send("/new/", **NEW).url == first.url
    assert Campaign.objects.count() == 2
