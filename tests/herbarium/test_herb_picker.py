import html
import re

import pytest

from campaign.play.party import Party
from health.road.models.travel import Travel
from herbarium.models import Area, Herb
from herbarium.topics import save_herb
from tests.chronicle.correction import correct
from tests.journal.desk import now, path_of


@pytest.fixture
def wood(gm):
    gm.do("add_area", name="Wood", environment="Forest", vegetation="abundant", here=True)
    return gm.party.all(Area)[0]


def herb(seat, name, **facts):
    return save_herb(seat.member, name=name, **{"kind": "mending"} | facts)


def offered(page):
    """Each herb on show, with a star on the one that is chosen."""
    chips = re.findall(r'<input type="radio" name="(?:herb|into)" value="\d+"( checked)?> ([^<]+) \(', page)
    return [name + "*" * bool(checked) for checked, name in chips]


def typing(seat, page, text):
    url = html.unescape(re.search(r'hx-get="/c/\d+/(herbs/matching/[^"]+)"', page)[1])
    return seat.client.get(f"{seat.url}{url}&herb_name={text}&into_name={text}").text


def test_what_grows_here_now_is_offered_first_and_then_the_newest(gm, ann, wood):
    herb(gm, "Oakmoss", environment="Hills, Forest", season="spring")
    herb(gm, "Snowcap", environment="Forest", season="winter")
    for number in range(6):
        herb(gm, f"Reed {number}")
    page = gm.page("do/forage/")
    assert offered(page) == ["Oakmoss", "Reed 5", "Reed 4", "Reed 3"]
    assert "More match" in typing(gm, page, "reed")
    assert offered(gm.page("do/forage/", herb=Herb.objects.get(name="Snowcap")))[:2] == [
        "Snowcap*",
        "Oakmoss",
    ]


def test_matches_come_with_the_whole_name_first_and_an_only_one_chosen(gm, ann, wood):
    for name in ("Arrow sage", "Sagewort", "Šage", "Rue"):
        herb(gm, name)
    page = gm.page("do/forage/")
    assert offered(typing(gm, page, "SAGE")) == ["Šage*", "Sagewort", "Arrow sage"]
    assert offered(typing(gm, page, "sag")) == ["Šage", "Sagewort", "Arrow sage"]
    assert offered(typing(gm, page, "ru")) == ["Rue*"]
    assert "No herb matches" in typing(gm, page, "thyme")


def test_a_typed_name_outweighs_a_choice_that_it_does_not_match(gm, ann):
    sage, wort, rue = (herb(gm, name) for name in ("Šage", "Sagewort", "Rue"))
    gm.do("add_dose", who=ann, count=1, herb=rue, herb_name=" SAGE ")
    gm.do("add_dose", who=ann, count=1, herb=wort, herb_name="sage")
    assert [dose.herb_id for dose in gm.character("Ann").doses] == [sage.pk, wort.pk]


@pytest.mark.parametrize(
    ("typed", "message", "choices"),
    [
        ("Thyme", "No herb called “Thyme”", []),
        ("Rue", "not a herb’s whole name", ["True moss"]),
        ("reed", "More than one herb is called “reed”", ["Reed", "Reed"]),
    ],
)
def test_a_name_that_is_not_one_herbs_is_refused_with_its_matches(gm, ann, typed, message, choices):
    herb(gm, "True moss"), herb(gm, "Reed"), herb(gm, "Reed", hidden=True)
    values = {"who": ann, "count": 1, "kind": "mending", "herb_name": typed}
    assert message in gm.refused("add_dose", **values)
    page = gm.post("add_dose", **values).text
    assert offered(page) == choices and f'name="herb_name" value="{typed}"' in page


def test_to_a_player_a_hidden_herb_is_like_none(gm, player, ann, wood):
    secret = herb(gm, "Moonwort", hidden=True)
    gms_form = gm.page("do/add_dose/", who=ann)
    assert offered(typing(gm, gms_form, "moon")) == ["Moonwort*"]
    assert offered(typing(player, gms_form, "moon")) == []
    assert offered(player.page("do/add_dose/", who=ann, herb=secret)) == []
    search = {"by": ann, "area": wood, "kind": "mending"}
    assert "No herb called" in player.refused("forage", herb_name="Moonwort", **search)
    assert player.refused("forage", herb=secret, **search) == player.refused("forage", herb=999_999, **search)


def test_a_herb_in_the_bin_is_not_shown_by_its_number(gm, ann):
    assert offered(gm.page("do/add_dose/", who=ann, herb=herb(gm, "Rue", binned=True))) == []


def test_a_name_stays_text(gm, ann):
    form = gm.get("do/add_dose/", who=ann, herb=herb(gm, "<b>Rue</b>")).text
    assert offered(form) == ["&lt;b&gt;Rue&lt;/b&gt;*"]


def test_a_search_by_name_is_played_again_after_a_rename(gm, ann, wood):
    rue, hit = herb(gm, "Rue"), gm.do("damage", who=ann, hp=2)
    gm.do("forage", by=ann, area=wood, herb_name="rue", dice="90")
    save_herb(gm.member, now(rue), name="Herb of grace")
    herb(gm, "Rue")
    correct(gm, hit, hp=1)
    assert [dose.herb_id for dose in gm.character("Ann").doses] == [rue.pk]


def test_later_actions_meet_a_herb_by_the_name_that_a_correction_gives_it(gm, ann, bo, wood):
    find = gm.do("forage", by=ann, area=wood, kind="clotting", name="Redlef", dice="90")
    gm.do("add_item", who=ann, name="Redleaf", count=1)
    gm.do("forage", by=bo, area=wood, kind="mending", name="Redleaf", dice="90")
    correct(gm, find, name="Redleaf")
    redleaf = Herb.objects.get(binned=False)
    assert [dose.herb_id for dose in gm.character("Ann").doses] == [redleaf.pk] * 2


def test_a_herb_is_looked_for_on_the_march_by_its_name(gm, player, ann, wood):
    rue = herb(gm, "Rue")
    gm.do("travel", start="ready", km=99, through=wood)
    assert "Say which herb" in player.refused("on_the_march", who=ann, doing="herb")
    player.do("on_the_march", who=ann, doing="herb", herb_name="rue")
    assert offered(player.page("do/on_the_march/", who=ann)) == ["Rue*"]
    gm.edit("change_travel", slow=True)
    assert Travel.of(gm.party).searchers[0].herb == rue
    gm.edit("change_travel", **{f"herb_{ann.pk}_name": herb(gm, "Sage").name})
    assert Travel.of(gm.party).searchers[0].herb.name == "Sage"


def test_the_herb_to_merge_into_is_found_by_its_name(gm):
    kept, duplicate = herb(gm, "Reed"), herb(gm, "Reeds")
    path = f"{path_of(duplicate)}merge/"
    assert offered(typing(gm, gm.page(path), "ree")) == ["Reed*"]
    assert "No herb called" in gm.send(path, into_name="Rush").text
    gm.send(path, into_name="reed")
    assert now(duplicate).merged_into == kept


def test_no_action_loads_a_herb_that_it_does_not_name(gm, ann, bo, wood, monkeypatch):
    rue, loaded, hang = herb(gm, "Rue"), set(), Party._hang
    herb(gm, "Sage")

    def note(party, row, holder):
        loaded.update([row.name] if type(row) is Herb else [])
        hang(party, row, holder)

    monkeypatch.setattr(Party, "_hang", note)
    gm.page("do/forage/"), gm.page("do/travel/")
    gm.do("forage", by=ann, area=wood, kind="mending", name="Thyme", dice="90")
    gm.do("add_item", who=ann, name="rues", count=1)
    searches = {f"doing_{ann.pk}": "mending", f"doing_{bo.pk}": "herb", f"herb_{bo.pk}": rue}
    gm.do("travel", start="day", km=99, through=wood, **searches)
    gm.page("travel/plan/")
    assert loaded == {"Rue", "Thyme"}


def test_a_party_that_has_some_herbs_can_still_load_them_all(gm):
    rue, sage, party = herb(gm, "Rue"), herb(gm, "Sage"), gm.party
    first = party.one(Herb, sage.pk)
    assert party.all(Herb) == [sage, rue] and party.one(Herb, sage.pk) is first
