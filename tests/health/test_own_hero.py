import re

from characters.models import Character
from tests.outlook.looking import read


def opened_on(seat, path="", **query):
    page = seat.page(path, **query)
    found = re.search(r'(?s)class="identity">.*?<h2><a [^>]*>([^<]+)|id="pack".*?<h1>([^<]+)', page)
    return found and found[found.lastindex]


def test_a_player_opens_on_their_own_hero_and_nobody_else_does(gm, player, ann, bo):
    assert opened_on(player) == opened_on(player, "pack/") == "Ann"
    assert opened_on(player, hero=bo) == opened_on(player, "pack/", hero=bo) == "Ann"
    assert opened_on(player, "party/") is opened_on(gm) is None


def test_of_two_heroes_the_chosen_one_stays_chosen_while_they_live(gm, player, ann, bo):
    Character.objects.update(owner=player.member)
    assert [opened_on(player), opened_on(player, hero=bo), opened_on(player, "pack/")] == ["Ann", "Bo", "Bo"]
    gm.do("kill", who=bo)
    assert opened_on(player) == "Ann"
    gm.do("kill", who=ann)
    assert "Make a new character" in player.page()


def test_a_player_with_no_hero_is_asked_to_make_one_and_has_the_partys_pack(player):
    assert "Make your character" in player.page()
    assert "The party’s pack" in player.page("pack/")


def test_the_last_result_is_the_heros_own(gm, player, ann, bo):
    own = player.do("roll", who=ann, skill="nature", difficulty=0)
    gm.do("damage", who=bo, hp=1)
    assert f'data-tells="event-{own.pk}"' in player.page()
    gm.do("damage", who=[ann, bo], hp=2)
    last = player.page().partition("data-tells")[2].partition("</footer>")[0]
    assert "Ann takes 2" in last
    assert "Bo takes" not in last


def test_spent_drive_shows_while_it_lasts_and_is_no_change_for_the_gm_to_check(gm, player, ann):
    assert not player.do("spend_drive", who=ann, on="1").unseen
    assert "Drive +10 for this scene" in player.page()
    gm.do("scene", scene="fight")
    assert "Drive +10" in gm.page()
    gm.do("scene", scene="safe")
    assert "Drive +10" not in player.page()


def test_the_dead_have_no_full_bar(gm, player, ann):
    assert "<meter" in player.page()
    gm.do("kill", who=ann)
    assert "<meter" not in player.page()


def test_the_last_result_finds_the_heros_lines_at_the_end_of_a_long_entry(gm, player, ann):
    gm.do("damage", who=ann, hp=20)
    for number in range(10):
        gm.do("new_character", name=f"Guard {number}", body=50)
        gm.do("damage", who=gm.character(f"Guard {number}"), hp=1)
    gm.rest("8h")
    last = player.page().partition("data-tells")[2].partition("</footer>")[0]
    assert "8 hours of rest" in last and "Ann regains 20 HP" in last
    assert "Guard" not in last


def test_a_condition_is_said_to_end_only_when_its_longest_spell_does(gm, player, ann):
    for rounds in ("3", "1"):
        gm.do("effect", who=ann, condition="stunned", time=rounds)
    assert set(re.findall(r"Stunned ends in [^<]*", player.page())) == {"Stunned ends in 3 rounds"}


def test_a_time_that_a_march_would_not_shorten_says_that_it_takes_rest(gm, player, ann):
    gm.do("injure", who=ann, penalty=10, name="sprain", time_left="3d")
    assert "Sprain heals after resting 3 days" in player.page()


def test_a_tile_shows_the_figure_that_its_roll_adds(gm, player, ann):
    player.do("wield", who=ann, weapon="Arming Sword")
    player.edit("edit_skills", who=ann, blades_bonus=45)
    player.do("pin_skills", who=ann, favourites=["nature"])
    gm.do("damage", who=ann, hp=31)
    assert "Arming Sword +25" in read(player)
    for path in ("", f"characters/{ann.pk}/"):
        assert "Nature +30" in read(player, path)
    assert "The skills are before the penalty of −20" in read(player, f"characters/{ann.pk}/")
    assert "Ann: Nature +30" in player.page("do/roll/", who=ann, skill="nature")
    assert player.do("roll", who=ann, skill="nature", difficulty=0, dice="50").lines.first().total == 80
