import pytest
from django.db import OperationalError

from campaign.models import Campaign


@pytest.mark.parametrize("header", ["HX-Request", "X-Redraw"])
def test_a_signed_out_script_gets_401_where_a_person_gets_the_sign_in_page(gm, client, header):
    client.handler.enforce_csrf_checks = True
    assert client.get(gm.url).url == f"/sign-in/?next={gm.url}"
    assert client.get(gm.url, headers={header: "true"}).status_code == 401
    assert client.post(f"{gm.url}do/rest/", headers={header: "true"}).status_code == 401


def test_a_page_is_compressed_never_stored_and_under_a_strict_policy(gm):
    page = gm.client.get(gm.url, headers={"Accept-Encoding": "gzip"})
    assert (page["Cache-Control"], page["Content-Encoding"]) == ("no-store", "gzip")
    assert "default-src 'self'" in page["Content-Security-Policy"]
    assert "no-store" not in gm.client.get("/static/css/base.css")["Cache-Control"]


def test_a_poll_costs_two_queries_for_the_sign_in_and_one_for_the_seat(gm, django_assert_num_queries):
    with django_assert_num_queries(3):
        assert gm.get("poll/").status_code == 204


def test_an_oversized_request_is_refused_unread(gm, client):
    assert client.post("/sign-in/", {"username": "a" * 100_000}).status_code == 400
    assert gm.client.post("/new/", CONTENT_LENGTH=str(3 * 2**30)).status_code == 400


def test_the_longest_texts_and_forms_fit_in_a_request(gm):
    fields = [f"text{n}={'%F0%9F%8C%BF' * 200_000}" for n in range(4)] + [f"skill{n}=1" for n in range(2000)]
    response = gm.client.post("/new/", "&".join(fields), content_type="application/x-www-form-urlencoded")
    assert response.status_code == 200


def test_the_health_endpoint_tells_whether_the_database_answers(db, client, monkeypatch):
    def fail():
        raise OperationalError("a secret detail")

    assert client.get("/health/").text == "ok\n"
    monkeypatch.setattr(Campaign.objects, "exists", fail)
    response = client.get("/health/")
    assert response.status_code == 503 and "secret" not in response.text
