import re
from datetime import timedelta
from io import StringIO
from smtplib import SMTPException

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.core.mail.backends.locmem import EmailBackend
from django.core.management import CommandError, call_command
from django.db.models import F
from django.test import Client
from django.utils import timezone

from campaign.accounts.models import FirstLink, User
from campaign.models import Member
from tests.accounts.conftest import NEW, PASSWORD, signed_in
from tests.seat import complaints


def sign_in(name, password=PASSWORD, **headers):
    return Client().post("/sign-in/", {"username": name, "password": password}, headers=headers).status_code


def command(*arguments):
    call_command(*arguments, stdout=(printed := StringIO()))
    return printed.getvalue()


def link_in(text):
    return re.search(r"/password/\?key=\S+", text)[0]


@pytest.mark.parametrize("name", ["Ann Élise", " ann  élise ", "ANN E\u0301LISE", "Ann\u00a0Élise\u200b"])
def test_a_name_is_found_however_a_phone_types_it(user, name):
    assert sign_in(name) == 302
    assert str(user) == "Ann Élise"


@pytest.mark.parametrize(("name", "password"), [("Ann Élise", "wrong"), ("a\0", "b\0"), ("ﷺ" * 100, "b")])
def test_a_wrong_name_or_password_gets_the_form_again(user, name, password):
    assert sign_in(name, password) == 200


def test_signing_in_leads_back_only_to_this_site(user, client):
    details = {"username": "ann élise", "password": PASSWORD}
    assert client.post("/sign-in/", details | {"next": "/new/"}).url == "/new/"
    assert client.post("/sign-in/", details | {"next": "//other.example/"}).url == "/"
    client.post("/sign-out/")
    assert not signed_in(client)


def test_five_failures_lock_a_name_for_a_while_and_nobody_else_at_the_table(user, gm):
    spellings = ["Ann Élise", "ann élise", "ANN ÉLISE", "ann  élise", " Ann élise"]
    assert [sign_in(name, "wrong") for name in spellings] == [200, 200, 200, 200, 429]
    assert (sign_in("Ann Élise"), sign_in(gm.member.name)) == (429, 302)
    assert "wrong" not in AccessAttempt.objects.get().post_data
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert sign_in("Ann Élise") == 302


@pytest.mark.parametrize(
    ("one", "another"), [("203.0.113.9", "203.0.113.10"), ("2001:db8::{}", "2001:db8:1::1")]
)
def test_behind_a_proxy_failures_count_against_the_address_that_it_saw(user, settings, one, another):
    settings.PROXIES = 1
    for n in range(6):
        status = sign_in("Ann Élise", "wrong", x_forwarded_for=f"198.51.100.{n}, {one.format(n)}")
    assert (status, sign_in("Ann Élise", x_forwarded_for=another)) == (429, 302)
    assert sign_in("Ann Élise", "wrong", x_forwarded_for="unknown") == 200


def test_with_no_proxy_a_forwarded_address_is_not_believed(user):
    assert [sign_in("Ann Élise", "wrong", x_forwarded_for=f"203.0.113.{n}") for n in range(5)][-1] == 429


def test_the_first_link_makes_one_account_and_a_stranger_gets_nothing(db, client):
    link = FirstLink.issue().get_absolute_url()
    assert link.partition("=")[2] not in client.get("/sign-in/").text
    for guess in ("/welcome/", "/welcome/?key=%00", f"/welcome/?key={'0' * 32}"):
        assert client.post(guess, NEW | {"username": "Eve"}).status_code == 404
    assert client.get(link)["Referrer-Policy"] == "strict-origin"
    client.post(link, NEW | {"username": "Ann"})
    assert signed_in(client) and FirstLink.issue() is None
    User.objects.all().delete()
    assert Client().get(link).status_code == 404


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"username": " "}, "Fill this in"),
        ({"username": "A\0"}, "NUL"),
        ({"username": "ﷺ" * 40}, "too long"),
        ({"again": "yarrow"}, "differ"),
        ({"new_password": "password", "again": "password"}, "too common"),
        ({"new_password": "Rosalind1", "again": "Rosalind1"}, "too similar"),
    ],
)
def test_a_new_account_needs_a_name_and_a_good_password(db, client, change, complaint):
    response = client.post(FirstLink.issue().get_absolute_url(), NEW | {"username": "Rosalind"} | change)
    assert complaint in complaints(response) and not User.objects.exists()


def test_the_sample_command_makes_an_account_with_no_password_and_prints_the_id_last(db, client):
    printed = command("sample", "--user", "Ann")
    seat = Member.objects.get(campaign=int(printed.splitlines()[-1]), is_gm=True)
    assert not seat.user.has_usable_password() and FirstLink.issue()
    client.post(link_in(printed), NEW)
    assert client.get(seat.campaign.get_absolute_url()).status_code == 200
    assert "password" not in command("sample", "--user", " ANN", "--ruleset", "darkmaster")
    assert seat.user.seats.count() == 2 and not FirstLink.objects.exists()
    with pytest.raises(CommandError, match="Fill this in"):
        command("sample", "--user", " ")


def test_the_first_link_can_take_up_the_samples_account(db, client):
    user = User.objects.create_user("Ann")
    client.post(FirstLink.issue().get_absolute_url(), NEW | {"username": "ann"})
    assert User.objects.get() == user and User.objects.any_with_password()


def test_a_reset_link_works_once_lifts_a_lockout_and_signs_out_other_devices(user, client):
    (phone := Client()).force_login(user)
    for _ in range(5):
        sign_in("Ann Élise", "wrong")
    link = link_in(command("reset_link", "ANN ÉLISE"))
    assert client.get(link).status_code == 200
    client.post(link, NEW)
    assert signed_in(client) and not signed_in(phone)
    assert sign_in("Ann Élise", NEW["again"]) == 302
    assert client.get(link).status_code == 404


def test_a_reset_link_expires_and_fits_one_account(user, gm, client, settings):
    link = user.reset_link()
    for other in (gm.member.user.pk, "9" * 30, "%00"):
        assert client.get(link.replace(f"={user.pk}-", f"={other}-")).status_code == 404
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert client.get(link).status_code == 404


def test_a_reset_is_mailed_once_and_the_page_tells_nothing(user, client, settings, mailoutbox):
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://game.example.org"
    addresses = ["Ann@example.org", "ann@example.org", "nobody@example.org"]
    assert {client.post("/password/forgotten/", {"email": one}).url for one in addresses} == {"/sign-in/"}
    (mail,) = mailoutbox
    assert mail.to == ["ann@example.org"] and "https://game.example.org/password/" in mail.body
    client.post(link_in(mail.body), NEW)
    assert signed_in(client)


def test_without_mail_the_page_says_whom_to_ask(user, client, mailoutbox):
    assert "reset_link" in client.post("/password/forgotten/", {"email": user.email}).text
    assert not mailoutbox


def fail(*_):
    raise SMTPException("No such relay")


def test_when_mail_is_down_every_address_is_told_so_and_may_try_again(
    user, client, settings, mailoutbox, monkeypatch, caplog
):
    settings.SENDS_MAIL = True
    with monkeypatch.context() as patch:
        patch.setattr(EmailBackend, "open", fail)
        for address in (user.email, "nobody@example.org"):
            assert "Nothing was sent" in client.post("/password/forgotten/", {"email": address}).text
    assert "No such relay" in caplog.text
    client.post("/password/forgotten/", {"email": user.email})
    assert len(mailoutbox) == 1


def test_a_refused_mail_is_logged_tells_nothing_of_the_account_and_may_be_tried_again(
    user, client, settings, mailoutbox, monkeypatch, caplog
):
    settings.SENDS_MAIL = True
    with monkeypatch.context() as patch:
        patch.setattr(EmailBackend, "send_messages", fail)
        known, unknown = (
            [
                str(one)
                for one in client.post("/password/forgotten/", {"email": to}, follow=True).context["messages"]
            ]
            for to in (user.email, "nobody@example.org")
        )
    assert known == unknown and "ask again" in known[0]
    assert "No such relay" in caplog.text
    client.post("/password/forgotten/", {"email": user.email})
    assert len(mailoutbox) == 1


def test_a_session_ends_at_its_date(gm):
    assert gm.get().status_code == 200
    Session.objects.update(expire_date=timezone.now())
    assert gm.get().url.startswith("/sign-in/")
