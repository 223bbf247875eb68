"""Every route, as a visitor, a stranger, a removed member, a player and a GM."""

import pytest
from django.db import transaction
from django.test import Client

from campaign.play.action import actions_of
from tests.access.routes import addresses, routes
from tests.world import World

WHO_MAY = {
    "visitor": "health sign_in sign_out first_account join set_password forgotten_password",
    "stranger": "home new_campaign sample account delete_account import_campaign",
    "player": """
        table poll act preview needs outlook estimate calendar chronicle undo redo choose reference chase
        cast sheet hand_over portrait edit_notes picture thumbnail areas area
        herbs here_now herb_chart booklet new_herb herb edit_herb merge_herb environments environment
        herb_list herb_csv journal wiki tags timeline new_entry recap entry edit_entry pin
        history restore to_bin from_bin bin add_figure search suggest members leave export export_zip
    """,
    "gm": """
        settings correct changes afflictions affliction_reading reveal_herb reveal_notes view_as
        invite invitation_qr revoke_invitation member_rank remove_member hand_over_seat
        bring_notes delete_campaign bring_back_campaign
    """,
}
RANKS = list(WHO_MAY)
LEAST = {name: rank for rank, names in WHO_MAY.items() for name in names.split()}
# What must be so, beyond the world's usual state, for a route to have something to answer with.
RULESET_OF = {"chase": "battleaxe"}
PLAYERS_ACTIONS = {
    "darkmaster": "bleed cleanse close_wound cordial craft critical cure damage drive edit_skills injure lose "
    "mend remedy roll rouse salve save soul_damage stanch treat_bleeding treat_injury weary",
    "battleaxe": "",
    "both": "add_counter add_dose add_item bin_character count drop_dose edit_counter edit_item edit_sheet "
    "effect forage free_roll give_dose give_item name_find new_character note plan use_special",
}


def answers(client, address):
    """The status of a GET and of an empty POST. Neither is kept."""
    statuses, cookies = [], client.cookies.output(header="")
    for method in (client.get, client.post):
        with transaction.atomic():
            response = method(address)
            transaction.set_rollback(True)
        client.cookies.load(cookies)
        sent_to_sign_in = response.status_code == 302 and response.url.startswith("/sign-in/?next")
        statuses.append(401 if sent_to_sign_in else response.status_code)
    return set(statuses) - {405}


def test_the_table_names_every_route():
    assert set(LEAST) == set(routes())


@pytest.mark.parametrize("ruleset", ["darkmaster", "battleaxe"])
def test_each_route_admits_just_those_whom_the_table_names(db, stranger, ruleset):
    world = World(ruleset)
    removed = world.gm.invite()
    world.gm.send(f"members/{removed.member.pk}/remove/")
    people = [
        ("visitor", Client(), {401}),
        ("stranger", stranger, {404}),
        ("stranger", removed.client, {404}),
        ("player", world.player.client, {403, 404}),
        ("gm", world.gm.client, None),
    ]
    wrong = []
    for name, arguments in routes().items():
        if RULESET_OF.get(name, "darkmaster") != ruleset:
            continue
        [address] = addresses(name, arguments, {key: [value] for key, value in world.shown.items()})
        for rank, client, turned_away in people:
            found = answers(client, address)
            admitted = RANKS.index(rank) >= RANKS.index(LEAST[name])
            if not (found <= {200, 204, 302} if admitted else found <= turned_away):
                wrong.append((name, rank, found))
    assert wrong == []


@pytest.mark.parametrize("ruleset", ["darkmaster", "battleaxe"])
def test_a_player_may_take_just_these_actions(db, ruleset):
    player = World(ruleset).player
    allowed = [slug for slug in actions_of(ruleset) if player.post(slug, key="").status_code != 403]
    assert sorted(allowed) == sorted(f"{PLAYERS_ACTIONS['both']} {PLAYERS_ACTIONS[ruleset]}".split())
