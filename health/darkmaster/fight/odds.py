"""The exact odds of a blow. The tables name their bands, so each row of a critical is played only once."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from campaign.dice import Band, Formula, Throw
from health.darkmaster.afflictions.models.affliction import Venom
from health.darkmaster.fight.blow import FUMBLE, Blow
from health.darkmaster.fight.models.defender import Defender
from health.darkmaster.fight.tables import HIT, MISS, SEVERITIES, Critical, milder
from health.outlook.dice import Checking, branches, check_chances, effect_chances
from health.outlook.forks import narrowed
from health.outlook.odds.outcomes import Odds, Outcome

# With the keys that the bars are coloured by.
SHOWN = {
    FUMBLE.key: Band("critical_failure", "Fumble"),
    MISS.key: Band("failure", "Miss"),
    HIT: Band("partial", "Hit"),
    **{severity: Band("success", f"{severity.title()} critical") for severity in SEVERITIES},
}
LOWEST_TOTAL = Band("failure", "Under 50")
TOTALS = (
    (50, Band("partial", "50 to 99")),
    (100, Band("success", "100 to 149")),
    (150, Band("outstanding", "150 or more")),
)


def bands_of(blow: Blow) -> list[tuple[Band, float]]:
    check = blow.check
    if blow.is_sure:
        return [(check.steps[-1][1], 1.0)]
    return [(FUMBLE if one.botched else check.judge(one).band, part) for one, part in check_chances(check)]


class BlowChances(NamedTuple):
    outcomes: dict[str, float]
    # That the target ends up dead or Incapacitated.
    down: float
    # That they fail a save against each venom, by its name.
    poisoned: dict[str, float]


def _exposure(target: Defender, venoms: tuple[Venom, ...]) -> tuple[float, dict[str, float]]:
    """For one who lives through the blow: the chances that these put them down, and that each works."""
    down, poisoned = 0.0, defaultdict[str, float](float)
    for dice in branches(Checking):
        fork, failed = narrowed(target.party, [target.character]).fork(whole=True), set()
        for venom in venoms:
            rolled = len(dice.rolls)
            fork.twin(target).envenom(venom._replace(affliction=fork.twin(venom.affliction)), dice)
            if dice.has_failed(rolled):
                failed.add(venom.affliction.name)
        down += dice.chance * fork.twin(target).is_down
        for name in failed:
            poisoned[name] += dice.chance
    return down, poisoned


def chances_of(blow: Blow) -> BlowChances:
    target = blow.target
    alone = narrowed(target.party, [target.character])

    @cache
    def struck(row: Band | None, die: int, hurts: bool) -> tuple[int, tuple[Venom, ...]]:
        """With this critical: the attack table's least damage that puts the target down, and the venoms."""
        twin, critical = alone.fork().twin(target), row and Critical(blow.row_of(row), die)
        twin.suffer(int(hurts), critical)
        venoms = [] if twin.character.dead else blow.venoms(critical, hurts)
        return 0 if twin.is_down else max(1, twin.hp) + hurts, tuple(venoms)

    @cache
    def criticals(severity: str) -> list[tuple[Band | None, int, float]]:
        if severity == HIT:
            return [(None, 0, 1.0)]
        check = blow.critical_check(severity)
        rows = [(check.judge(throw).band, chance) for throw, chance in check_chances(check)]
        return [(row, max(0, die.value), chance * part) for row, chance in rows for die, part in faces(row)]

    def faces(row: Band) -> list[tuple[Throw, float]]:
        return list(effect_chances(Formula.read(blow.row_of(row)["die"] or "0")))

    outcomes: dict[str, float] = defaultdict(float)
    # By the venoms that follow, and whether the blow itself puts the target down.
    endings: dict[tuple[tuple[Venom, ...], bool], float] = defaultdict(float)
    for band, chance in bands_of(blow):
        if band in (MISS, FUMBLE):
            outcomes[band.key] += chance
            continue
        severity, damage = milder(band.key, target.milder_criticals), band.level
        outcomes[severity] += chance
        for row, die, part in criticals(severity):
            margin, venoms = struck(row, die, damage > 0)
            endings[venoms, damage >= margin] += chance * part
    down, poisoned = 0.0, defaultdict[str, float](float)
    for (venoms, falls), chance in endings.items():
        by_venom, works = _exposure(target, venoms) if venoms else (0.0, {})
        down += chance * (falls or by_venom)
        for name, part in works.items():
            poisoned[name] += chance * part
    return BlowChances(outcomes, down, poisoned)


def own_odds(blow: Blow) -> Odds:
    """What a player may know of a blow at a foe. None of it is read from the target's figures."""
    if blow.is_sure:
        return Odds(None, [], [], (f"{blow.target} is helpless: the blow needs no roll.",))
    check = blow.check._replace(parts=blow.parts, lowest=LOWEST_TOTAL, steps=TOTALS, goal="before Defense")
    chances: dict[Band, float] = defaultdict(float)
    for throw, chance in check_chances(check):
        chances[SHOWN[FUMBLE.key] if throw.botched else check.judge(throw).band] += chance
    order = (*(band for _, band in reversed(TOTALS)), LOWEST_TOTAL, SHOWN[FUMBLE.key])
    bands = [Outcome(chances[band], (), band) for band in order if band in chances]
    return Odds(check, bands, [], (f"{blow.target}’s Defense, which the GM keeps, comes off it.",))


def odds_of_blow(blow: Blow, is_gm: bool) -> Odds:
    target = blow.target
    if blow.is_veiled and not is_gm:
        return own_odds(blow)
    outcomes, down, poisoned = chances_of(blow)
    bands = [Outcome(outcomes[key], (), band) for key, band in reversed(SHOWN.items()) if key in outcomes]
    endings = [] if target.is_down else [Outcome(down, (f"{target} goes down.",))]
    endings += [
        Outcome(chance, (f"{target} fails the save against {name}.",)) for name, chance in poisoned.items()
    ]
    check = blow.check._replace(parts=[], goal="no roll against the helpless") if blow.is_sure else blow.check
    return Odds(check, bands, endings, (), overlap=True)
