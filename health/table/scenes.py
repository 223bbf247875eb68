"""Each scene of the Table is a function here, and a template with the partials `buttons` and `body`."""

from itertools import groupby
from typing import Any

from campaign.models import Member
from campaign.play.party import Party
from campaign.time.clock import Scene
from characters.models import Character
from health.fight.line_up import Side, line_up
from health.fight.rules import rules_of
from health.models import AskedRoll, Fight
from health.road.strip import strip_of

Context = dict[str, Any]


def fight(party: Party, member: Member, present: list[Character]) -> Context:
    heroes, foes = line_up(party, member, present)
    now, phases = Fight.of(party), rules_of(party).phases
    # On a phone a player needs their own hero and the foes, and the companions can wait.
    own = [] if member.is_gm else [one for one in heroes.standing if one.mine]
    return {
        "fight": now,
        "phases": phases,
        "phase": dict(enumerate(phases)).get(now.phase, ""),
        "own": Side(own, []),
        "heroes": heroes._replace(standing=[one for one in heroes.standing if member.is_gm or not one.mine]),
        "foes": foes,
        "needs_shown": 1,
    }


def lull(party: Party, member: Member, present: list[Character]) -> Context:
    heroes = [(one, one.is_run_by(member)) for one in present if not one.foe]
    _, foes = line_up(party, member, present if any(one.foe for one in present) else [])
    return {
        # A player's own come first, which on a phone is all that fits.
        "heroes": sorted(heroes, key=lambda pair: (pair[0].offstage, not pair[1])),
        "foes": foes,
        "strip": strip_of(party, member),
        # While the fallen still lie there, seeing to the hurt is what the table is doing.
        "needs_shown": 6 if foes.folded else 2,
    }


def scene_of(party: Party, member: Member, present: list[Character]) -> Context:
    scene = fight if party.campaign.scene == Scene.FIGHT else lull
    template = f"health/scenes/{scene.__name__}.html"
    return scene(party, member, present) | {"buttons": f"{template}#buttons", "body": f"{template}#body"}


def asked_rolls(party: Party, member: Member) -> list[tuple[list[AskedRoll], list[AskedRoll]]]:
    """The rolls that were asked for together, and those still awaited. A player has only their own."""
    rows = [
        row
        for row in party.all(AskedRoll)
        if row.character and row.character.is_run_by(member)
        if member.is_gm or not (row.secret or row.result or row.character.hidden)
    ]
    batches = [list(batch) for _, batch in groupby(rows, lambda row: row.batch)]
    return [(batch, [row for row in batch if not row.result]) for batch in batches]
