"""Lines are kinds and values, worded for whoever reads them."""

import json

import pytest

from campaign.lines import LineKind, Reader, Secret
from campaign.lines.kinds import KINDS, from_json, to_json
from campaign.lines.merging import ranged, shape
from campaign.models import Line
from campaign.refusal import Refusal
from tests.archive.story import edited, exported, imported
from tests.chronicle.correction import correct

SAMPLE = LineKind(
    "test.sample", "{who} waits {time:span}{herbs:?, with {herbs:and}|, alone}.", "{parts:terms}"
)


def test_a_line_has_a_telling_for_each_reader_after_it_is_stored():
    told = SAMPLE(
        who="{Ann}", time=3, herbs=["Rue", Secret("Bane", "a herb")], parts=[(Secret("Rot", "it"), -5)]
    )
    stored = from_json(json.loads(json.dumps(to_json(told))))
    tellings = [(one.say(stored), one.sums(stored)) for one in (Reader(is_gm=True), Reader())]
    assert tellings == [
        ("{Ann} waits 3 rounds, with Rue and Bane.", " − Rot 5"),
        ("{Ann} waits 3 rounds, with Rue and a herb.", " − it 5"),
    ]
    assert "Bane" not in json.dumps(to_json(Reader().share(stored)))


def test_lines_merge_by_their_figures_and_never_by_digits_in_a_name():
    short, long, other = (
        SAMPLE(who=who, time=time) for who, time in (("Orc 1", 6), ("Orc 1", 60), ("Orc 2", 6))
    )
    assert shape(short) == shape(long) != shape(other)
    assert str(ranged([long, short])) == "Orc 1 waits 6 rounds to 10 minutes, alone."


def test_two_kinds_cannot_share_a_key():
    with pytest.raises(ValueError, match="Two kinds"):
        LineKind("test.sample", "Other words.")


def test_dates_follow_the_calendar(gm, ann):
    rest = gm.rest("1d")
    gm.do("today", day=11, month=1, year=5)
    assert "until 11 Thaw 5, 08:00" in gm.told(rest)


def test_a_reworded_roll_keeps_its_dice(gm, ann, bo, monkeypatch):
    harm = gm.do("damage", who=bo, hp=1)
    save = gm.do("expose", who=[ann, bo], to=gm.affliction("bog_fever"), dice="10 90")
    monkeypatch.setitem(vars(KINDS["darkmaster.save"]), "text", "A save by {who}")
    correct(gm, harm, hp=2)
    correct(gm, save, who=[bo], dice="10 90")
    assert "A save by Bo: Success. d100 90" in gm.told(save)


def test_dice_recorded_by_their_label_still_go_to_their_own_roll(gm, ann, bo):
    save = gm.do("expose", who=[ann, bo], to=gm.affliction("bog_fever"), dice="10 90")
    save.faces = [
        [f"{who}’s save against Bog Fever", 100, face, True] for who, face in (("Ann", 10), ("Bo", 90))
    ]
    save.save()
    correct(gm, save, who=[bo], dice="10 90")
    assert "Bo’s save against Bog Fever: Success. d100 90" in gm.told(save)


def test_a_years_sickness_is_told_briefly(gm):
    gm.do("add_affliction", name="Ague", kind="disease", level=1, daily_damage="1d3", first_save=1)
    for number in range(6):
        gm.do("new_character", name=f"Hero {number}", body=60)
        gm.do("afflict", who=gm.character(f"Hero {number}"), to=gm.affliction("Ague"))
    year = gm.rest("365d")
    assert Line.objects.filter(event=year).count() <= 36
    assert "Ague costs Hero 0 1 to 3 HP (365 times)." in gm.told(year)
    assert len(gm.page().encode()) < 100_000


@pytest.mark.parametrize("fault", [{"kind": "unheard_of"}, {"values": {}}, {"values": {"who": {"a": 1}}}])
def test_an_import_refuses_a_line_that_cannot_be_worded(gm, ann, fault):
    with pytest.raises(Refusal, match="not as Woundwort writes it"):
        imported(edited(exported(gm), lambda tables: tables["campaign.line"][0].update(fault)))
