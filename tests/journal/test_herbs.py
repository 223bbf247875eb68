from herbarium.models import Area, Environment, Herb
from tests.journal.desk import (
    Sheet,
    add_herb,
    change,
    editor,
    found,
    history_of,
    links_on,
    now,
    path_of,
    press,
    write,
)
from tests.pictures.files import upload
from tests.seat import Seat


def cards(seat, **filters):
    return [herb.name for herb in seat.get("herbs/", **filters).context["page"].rows]


def in_the_fen(gm):
    gm.do("add_area", name="Fen", environment="Marsh", vegetation="lush", here=True)
    return Area.objects.get(campaign=gm.campaign)


def test_an_environment_is_one_however_it_is_typed(gm, player):
    herbs = [
        add_herb(player, f"Herb {n}", environment=typed)
        for n, typed in enumerate(["Forêt", "foret ", "FORET"])
    ]
    player.send("environments/", name=" forêt")
    assert {herb.environment for herb in herbs} == {Environment.objects.get(name="Forêt")}
    assert Environment.objects.count() == 1


def test_environments_are_added_renamed_and_removed(gm, player):
    herb = add_herb(gm, "Reed", environment="Marsh")
    player.send("environments/", name="tundra")
    assert "on the list already" in player.send(f"environments/{herb.environment_id}/", name="Tundra").text
    player.send(f"environments/{herb.environment_id}/", name="Bog")
    for one in Environment.objects.all():
        player.send(f"environments/{one.pk}/", remove=1)
    assert [one.name for one in player.get("environments/").context["known"]] == ["Bog"]
    assert found(player, "bog") == ["Reed"]


def test_an_antitoxin_needs_a_poison_of_the_ruleset_or_any_name_where_it_has_none(gm):
    assert "Say which" in Sheet(gm, "herbs/new/").refused(name="Bane", kind="antitoxin")
    assert "valid choice" in Sheet(gm, "herbs/new/").refused(name="Bane", kind="antitoxin", poison="Lemonade")
    key, name = next(iter(gm.campaign.ruleset.poisons(gm.party, gm.member).items()))
    herb = add_herb(gm, "Bane", kind="antitoxin", poison=key)
    assert f"for {name}" in gm.page(path_of(herb)) and name in gm.page(history_of(herb))
    assert change(gm, herb, kind="mending").poison == ""
    other = Seat.as_gm("battleaxe")
    assert "for Lemonade" in other.page(path_of(add_herb(other, "Bane", kind="antitoxin", poison="Lemonade")))


def test_cards_are_filtered_and_paged(gm):
    marsh = add_herb(gm, "Šalvěj", kind="mending", environment="Marsh", season="spring").environment
    Herb.objects.bulk_create(
        Herb(campaign=gm.campaign, name=f"Weed {n:02}", kind="clotting") for n in range(24)
    )
    for filters in ({"kind": "mending"}, {"environment": marsh}, {"season": "spring"}, {"name": "SAL"}):
        assert cards(gm, **filters) == ["Šalvěj"]
    assert cards(gm, page=2) == ["Weed 23"]
    assert len(cards(gm, page="9" * 30, environment="x", kind="\0")) == 24


def test_the_chart_puts_each_herb_in_its_cell(gm):
    add_herb(gm, "Reed", environment="Marsh", season="autumn"), add_herb(gm, "Rumour")
    rows = gm.get("herbs/chart/").context["rows"]
    cells = [
        (place, season, herb["name"]) for place, cells in rows for season, herbs in cells for herb in herbs
    ]
    assert cells == [("Marsh", "Autumn", "Reed"), ("Not known", "Not known", "Rumour")]


def test_what_grows_here_now_has_the_bonus_that_the_search_then_uses(gm, player, ann):
    fen, reed = in_the_fen(gm), add_herb(gm, "Reed", environment="Marsh", season="spring")
    late = add_herb(gm, "Late", environment="Marsh", season="autumn")
    ((herb, _, _, bonus, _),) = player.get("herbs/here/").context["cards"]
    assert (herb, bonus) == (reed, (20, [("known herb", 10), ("lush vegetation", 10)]))
    assert player.get(path_of(late)).context["bonus"].total == -20
    assert "known herb 10 + lush vegetation 10" in gm.told(
        gm.do("forage", by=ann, area=fen, herb=reed, dice="50")
    )


def test_a_herbs_page_says_who_found_it_and_who_carries_it(gm, player, ann, bo):
    gm.do("forage", by=ann, area=in_the_fen(gm), kind="mending", name="Knitreed", dice="80")
    herb = Herb.objects.get()
    gm.do("add_dose", who=bo, herb=herb, count=2)
    shown = player.get(path_of(herb))
    assert tuple(map(str, shown.context["record"].first[1:3])) == ("Ann", "Fen")
    assert [(one.name, len(doses)) for one, doses in shown.context["packs"]] == [("Ann", 1), ("Bo", 2)]
    assert "on 1 Thaw 1" in shown.text and f"do/forage/?herb={herb.pk}" in shown.text


def test_editing_or_binning_a_herb_never_changes_a_dose(gm, player, ann):
    herb = add_herb(gm, "Reed")
    gm.do("add_dose", who=ann, herb=herb, count=1)
    press(player, change(player, herb, name="Rush", kind="mending"), "bin")
    assert [str(dose) for dose in gm.character("Ann").doses] == ["Reed (fresh clotting herb)"]


def test_merging_keeps_the_words_links_doses_and_facts_of_both(gm, player, ann):
    kept = add_herb(gm, "Reed", description="Tall.", season="spring")
    twin = add_herb(
        gm, "Rush", description="Green.", gm_notes="Cursed.", environment="Marsh", season="winter"
    )
    entry = write(player, "Trip", "[[Rush]]")
    gm.do("add_dose", who=ann, herb=twin, count=1)
    assert "Choose the herb" in player.send(f"{path_of(twin)}merge/", into=twin.pk).text
    player.send(f"{path_of(twin)}merge/", into=kept.pk)
    kept = now(kept)
    assert (kept.description, kept.gm_notes) == ("Tall.\n\nGreen.", "Cursed.")
    assert (kept.environment.name, kept.season, cards(player)) == ("Marsh", "spring", ["Reed"])
    assert links_on(player, entry) == [("Reed", kept.get_absolute_url())]
    assert "1 × Rush" in player.page(path_of(kept))
    press(player, twin, "unbin")
    assert links_on(player, entry) == [("Rush", twin.get_absolute_url())]
    assert "1 × Rush" not in player.page(path_of(kept))


def test_a_herb_is_not_revealed_over_one_that_the_players_have(gm, player):
    hidden = add_herb(gm, "Reed", hidden=True)
    add_herb(player, "Reed")
    gm.send(f"{path_of(hidden)}reveal/")
    assert "already has" in editor(gm, hidden).refused(hidden=False)
    assert change(gm, hidden, description="Still editable.").hidden


def test_restoring_brings_back_a_picture(gm):
    herb = add_herb(gm, "Reed", files={"picture": upload()})
    assert change(gm, herb, no_picture=True).picture_id is None
    gm.send(f"{history_of(herb)}{herb.topic.revisions.earliest('pk').pk}/restore/")
    assert now(herb).picture_id == herb.picture_id is not None


def test_a_gms_booklet_is_a_handout_unless_they_ask_for_secrets(gm):
    add_herb(gm, "Reed", description="Tall.", gm_notes="Cursed."), add_herb(gm, "Moonwort", hidden=True)
    gm.page("herbs/")
    for query, shown in (({}, ["Tall."]), ({"secrets": 1}, ["Tall.", "Cursed.", "Moonwort"])):
        page = gm.page("herbs/booklet/", **query)
        assert [word for word in ("Tall.", "Cursed.", "Moonwort") if word in page] == shown


def test_an_environment_renamed_like_a_secret_one_is_still_the_one_that_herbs_get(gm, player):
    add_herb(gm, "Moonwort", hidden=True, environment="Moor")
    reed = add_herb(player, "Reed", environment="Fen")
    player.send(f"environments/{reed.environment_id}/", name="Moor")
    assert add_herb(player, "Rush", environment="moor").environment_id == reed.environment_id


def test_herbs_of_different_kinds_are_not_merged(gm):
    reed, rush = add_herb(gm, "Reed"), add_herb(gm, "Rush", kind="mending")
    assert "correct a kind" in gm.send(f"{path_of(reed)}merge/", into=rush.pk).text and not now(reed).binned


def test_a_name_in_use_leads_to_the_herb_that_has_it(gm):
    reed, sheet = add_herb(gm, "Reed"), Sheet(gm, "herbs/new/")
    sheet.refused(name="reed", kind="mending")
    assert f'href="{reed.get_absolute_url()}"' in sheet.response.text
