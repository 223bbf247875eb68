"""What a group finds after their campaign has moved."""

import json
from datetime import timedelta

import pytest

from campaign.accounts import membership
from campaign.accounts.models import Invitation
from campaign.journal.models import Entry
from campaign.models import Event
from characters.models import Item
from tests.archive.story import exported, files_of, imported, page, sealed
from tests.factories import UserFactory
from tests.journal.desk import write
from tests.pictures.files import upload
from tests.seat import Seat, complaints


def seat_in(copy, old):
    return copy.campaign.members.get(name=old.member.name, user=None)


def invited_back(copy, old):
    membership.invite(copy.member, timedelta(days=1), seat_in(copy, old))
    return Seat(membership.join(UserFactory(), Invitation.objects.get(campaign=copy.campaign)))


def readable(seat):
    return sorted(Entry.objects.visible_to(seat.member).values_list("name", flat=True))


def view_as_list(gm):
    return [one.name for one in gm.get("view-as/").context["players"]]


@pytest.fixture
def copy(gm, player, other_player):
    page(player, "Whisper", visibility="chosen", chosen=[other_player.member])
    page(player, "For the GM", visibility="gm")
    page(gm, "Letter", visibility="chosen", chosen=[player.member])
    page(player, "Diary", "Dear diary.", "blue", visibility="private", tags=["woe"])
    return imported(exported(gm))


def test_someone_invited_to_an_imported_seat_sits_in_it(copy, player):
    back = invited_back(copy, player)
    assert readable(back) == ["For the GM", "Letter", "Whisper"]
    assert (copy.campaign.members.count(), len(view_as_list(copy))) == (3, 2)


def test_an_imported_seat_is_handed_over_with_what_it_wrote(copy, player):
    empty, heir = seat_in(copy, player), copy.invite()
    membership.rename(heir.member.user, player.member.name)
    assert view_as_list(copy).count(player.member.name) == 1
    assert "wrote or was chosen to read" in copy.page("members/")
    copy.send(f"members/{empty.pk}/hand-over/", heir=heir.member, pages=True)
    assert readable(heir) == ["For the GM", "Letter", "Whisper"]
    assert len(view_as_list(copy)) == 2


def send_own(seat, data):
    return seat.client.post(f"{seat.url}export/only-me/", {"file": upload(data, "mine.zip")})


def test_a_member_brings_back_their_own_entries_once_and_for_themselves(copy, player):
    back, data = invited_back(copy, player), exported(player)
    page(copy, "Diary")
    for _ in range(2):
        assert send_own(back, data).status_code == 302
    diary = Entry.objects.get(campaign=copy.campaign, visibility="private")
    assert (diary.name, diary.author, diary.tags.get().name) == ("Diary (2)", back.member, "woe")
    assert diary.text.startswith("Dear diary.")
    picture = diary.topic.figures.get().picture.get_absolute_url()
    assert (back.client.get(picture).status_code, copy.client.get(picture).status_code) == (200, 404)
    assert readable(copy) == ["Diary", "For the GM", "Letter", "Whisper"]


def test_an_entry_that_is_brought_back_keeps_its_date_under_another_calendar(gm, player):
    write(player, "Dream", kind="entry", day=28, month=3, year=1, visibility="private")
    elsewhere = Seat.as_gm()
    elsewhere.edit("today", month=7, year=1)
    send_own(elsewhere, exported(player))
    assert "28 Blossom 1" in elsewhere.page("journal/")


def test_an_export_without_such_entries_says_so(gm, player):
    assert "holds no “only me”" in complaints(send_own(player, exported(gm)))


def offering(seat):
    return Event.objects.filter(campaign=seat.campaign).exclude(offers=[]).last()


@pytest.fixture
def treated(gm, ann, bo):
    # The last bandage, whose row the treatment deletes.
    Item.objects.filter(character=bo, supply="bandage").update(count=1)
    gm.do("bleed", who=ann, rate=2)
    gm.do("treat_bleeding", who=ann, by=bo, dice="40", **{"with": "bandage"})
    gm.do("note", text="Night falls.")
    return gm


def test_a_complication_can_still_be_chosen_and_leaves_the_original_alone(treated):
    before = treated.state()
    copy = imported(exported(imported(exported(treated))))
    assert "Complication: Weary" in copy.page()
    copy.choose(offering(copy), "weary")
    assert (copy.patient("Ann").weary, copy.character("Bo").carries("bandage")) == (True, 0)
    copy.undo(Event.objects.get(campaign=copy.campaign, choice="weary"))
    assert (copy.patient("Ann").weary, copy.patient("Ann").flowing) == (False, 2)
    assert copy.character("Bo").carries("bandage") == 1
    assert treated.state() == before


def test_an_offer_that_was_built_on_stays_closed(treated, ann):
    treated.do("damage", who=ann, hp=1)
    assert not offering(imported(exported(treated)))


def test_a_hero_point_can_still_be_spent_by_its_owner(db):
    gm = Seat.as_gm("battleaxe")
    player = gm.invite()
    player.do("new_character", name="Frank", height="5 ft 6", hero_points=2)
    gm.do("check", who=gm.character("Frank"), skill="acrobatics", difficulty=12, dice="3 4")
    copy = imported(exported(gm))
    assert "Spend a hero point" in invited_back(copy, player).page()
    copy.choose(offering(copy), "hero 0", dice="6")
    assert (copy.patient("Frank").hero_points, gm.patient("Frank").hero_points) == (1, 2)


@pytest.mark.parametrize(
    "change",
    [
        ["campaign.Member", 2, {"is_gm": True}, {"is_gm": False}, False],
        ["accounts.User", 1, {"username": "a"}, {"username": "b"}, False],
        ["campaign.Campaign", 1, None, {"clock": 1}, True],
        ["darkmaster.Patient", 99, {"damage": 1}, {"damage": 0}, False],
        ["darkmaster.Patient", 1, {"damage": "much"}, {"damage": 0}, False],
    ],
)
def test_an_offer_lapses_if_it_would_write_what_play_could_not(treated, change):
    files = files_of(exported(treated))
    records = json.loads(files["offers.json"])
    records[0]["changes"].append(change)
    assert not offering(imported(sealed(files | {"offers.json": json.dumps(records).encode()})))
