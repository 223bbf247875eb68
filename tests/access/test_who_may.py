"""Every route, as a visitor, a stranger, a removed member, a player and a GM."""

import pytest
from django.db import transaction
from django.test import Client
from django.utils import timezone

from campaign.journal.models import Entry
from campaign.models import Campaign, Member
from campaign.play.action import actions_of
from tests.access.routes import addresses, routes
from tests.factories import UserFactory
from tests.seat import signed_in
from tests.world import World

WHO_MAY = {
    "visitor": "health sign_in sign_out join set_password forgotten_password",
    "stranger": "home new_campaign sample account delete_account import_campaign",
    "player": """
        table poll act preview needs outlook estimate calendar chronicle event undo redo choose
        reference chase
        cast sheet hand_over portrait edit_notes picture thumbnail areas area map edit_map
        herbs here_now herb_chart booklet new_herb herb edit_herb merge_herb environments environment
        matching_herbs
        herb_drawing emblem herb_list herb_csv journal wiki tags timeline new_entry recap entry edit_entry pin
        since comment delete_comment
        history mentions restore to_bin from_bin bin add_figure search suggest members leave export export_zip
        quests tick shown follow glance
        bring_own_entries make_hero travel_plan party pack
    """,
    "gm": """
        gear_tables
        bestiary fight_tables fight_table_csv
        settings correct changes afflictions affliction_reading reveal_herb reveal_notes view_as
        invite invitation_qr revoke_invitation member_rank remove_member hand_over_seat
        show stop_showing map_history
        bring_notes several_pages delete_campaign bring_back_campaign
    """,
    # An account with a password exists.
    "nobody": "first_account",
}
RANKS = list(WHO_MAY)
LEAST = {name: rank for rank, names in WHO_MAY.items() for name in names.split()}
RULESET_OF = {"chase": "battleaxe"}
PLAYERS_ACTIONS = {
    "darkmaster": """
        bleed cleanse close_wound cordial craft critical cure damage drive edit_skills injure lose
        mend remedy roll rouse salve save soul_damage stanch treat_bleeding treat_injury weary
        attack fall parry stand
        eat find_food level_up make_hero pin_skills roll_stats
        armor cast load mp spell spend_drive use_gear weapon wear wield
    """,
    "battleaxe": """
        check check_constitution exert fall first_aid hero_points hit note_hurt set_skill stanch stand tend
        pin_skills scar
    """,
    "both": """
        add_counter add_dose add_item bin_character count drop_dose edit_counter edit_item edit_sheet
        answer harm mark
        effect forage free_roll give_dose give_item name_find new_character note plan take use_special
        add_loot take_loot identify try_dose on_the_march restock
    """,
}


def prepare(world, name):
    """Give a route something to act on. Returns its query."""
    if name == "from_bin":
        Entry.objects.update(binned=True)
    elif name == "bring_back_campaign":
        Campaign.objects.update(deleted=timezone.now())
    elif name == "hand_over_seat":
        Member.objects.filter(pk=world.shown["seat_id"]).update(user=None)
    elif name == "join":
        return world.invitation.get_absolute_url().partition("?")[2]
    elif name == "set_password":
        return UserFactory().reset_link().partition("?")[2]
    return ""


def answers(world, client, name, address):
    """The status of a GET and of an all but empty POST. Neither is kept."""
    statuses, cookies = [], client.cookies.output(header="")
    for method in (client.get, client.post):
        with transaction.atomic():
            fields = {"ruleset": world.ruleset, "heir": world.gm.member.pk} if method == client.post else {}
            response = method(f"{address}?{prepare(world, name)}", fields)
            transaction.set_rollback(True)
        client.cookies.load(cookies)
        sent_to_sign_in = response.status_code == 302 and response.url.startswith("/sign-in/?next")
        statuses.append(401 if sent_to_sign_in else response.status_code)
    return set(statuses) - {405}


def test_the_table_names_every_route():
    assert set(LEAST) == set(routes())


@pytest.mark.parametrize("ruleset", ["darkmaster", "battleaxe"])
def test_each_route_admits_just_those_whom_the_table_names(db, ruleset, monkeypatch):
    # Everyone who is signed in may start a sample, and its story is slow to play.
    monkeypatch.setattr("campaign.views.home.create_sample", lambda user, ruleset: world.gm.member)
    world, stranger = World(ruleset), signed_in(UserFactory())
    removed = world.gm.invite()
    world.gm.send(f"members/{removed.member.pk}/remove/")
    # Removing someone revokes the open invitations.
    world.invitation.save()
    people = [
        ("visitor", Client(), {401}),
        ("stranger", stranger, {404}),
        ("stranger", removed.client, {404}),
        ("player", world.player.client, {403, 404}),
        ("gm", world.gm.client, {404}),
    ]
    wrong = []
    for name, arguments in routes().items():
        if RULESET_OF.get(name, "darkmaster") != ruleset:
            continue
        [address] = addresses(name, arguments, {key: [value] for key, value in world.shown.items()})
        for rank, client, turned_away in people:
            found = answers(world, client, name, address)
            admitted = RANKS.index(rank) >= RANKS.index(LEAST[name])
            refusals = {404} if LEAST[name] == "nobody" else turned_away
            if not (found and found <= ({200, 204, 302} if admitted else refusals)):
                wrong.append((name, rank, found))
    assert not wrong, "\n".join(map(str, wrong))


@pytest.mark.parametrize("ruleset", ["darkmaster", "battleaxe"])
def test_a_player_may_take_just_these_actions(db, ruleset):
    player = World(ruleset).player
    allowed = [slug for slug in actions_of(ruleset) if player.post(slug, key="").status_code != 403]
    assert sorted(allowed) == sorted(f"{PLAYERS_ACTIONS['both']} {PLAYERS_ACTIONS[ruleset]}".split())
