"""Falls, hard work and running (B15, B16)."""

from collections.abc import Sequence

from campaign.dice import Dice
from campaign.lines import Keyed, LineKind
from campaign.refusal import Refusal
from campaign.time.clock import MINUTE
from campaign.words import listing
from health.battleaxe.columns import WOUND
from health.battleaxe.house_rules import PACES
from health.battleaxe.models.care import Care
from health.battleaxe.models.grid import LOSS_SUMS
from health.battleaxe.models.sheet import running_speed
from health.battleaxe.spans import Spent, pass_busy

STOREY = 10
TUMBLE_DIFFICULTY = 11
# From this pace up a minute is never free.
HARD_PACE = 3
TO_BEAR = Keyed.of("fall", "to bear the fall")
AGAINST_STUN = Keyed.of("stun", "against being stunned")

FALLS = LineKind("battleaxe.falls", "{who} falls {feet} feet.", rule="B15", plain=True)
LANDS_UNHURT = LineKind("battleaxe.lands_unhurt", "{who} lands unhurt.", tone="good", rule="B15", plain=True)
LESSENED = LineKind("battleaxe.lessened", "{whole:and}, less {percent}%")
FALL_DEALS = LineKind(
    "battleaxe.fall_deals",
    "A level {level} fall deals {who} {damage} damage"
    "{direct:?, and {direct} straight to wounds}{aside:? ({aside})}.",
    LOSS_SUMS,
    rule="B15",
)
EXERTS = LineKind(
    "battleaxe.exerts",
    "{running:?A minute’s running|Hard work} costs {who} {cost} stamina.",
    LOSS_SUMS,
    rule="B16",
)
RAN = LineKind(
    "battleaxe.ran", "{time:span} of running at pace {pace}{until:?, until {until:moment}}.", rule="B16"
)
COVERS = LineKind(
    "battleaxe.covers",
    "{who} covers {feet} feet{spent:?, and can run no further}.",
    "{speed} feet a round × {rounds:count round}",
    rule="B16",
)


def less_tenths(points: int, tenths: int) -> int:
    """To the nearest point, halves up."""
    return (points * (10 - tenths) + 5) // 10


class Exertion(Care):
    class Meta:
        abstract = True

    @property
    def caution(self) -> str:
        """B8: what does not forbid an action, but should give the table pause."""
        return listing(self.names_of(self.conditions & {"wounded", "stunned"}))

    def fall(self, feet: int, dice: Dice, *, tumble: bool = True, modifier: int = 0, part: str = "") -> None:
        """`modifier` goes to the first roll."""
        level = feet // STOREY
        self.tell(FALLS, feet=feet)
        if tumble and not self.helpless:
            skill = ("Acrobatics", self.acrobatics)
            check = self.skill_check(skill, TUMBLE_DIFFICULTY + level, [("modifier", modifier)])
            level -= self.character.roll(check, dice, "B15").band.succeeded
            modifier = 0
        if not level:
            self.tell(LANDS_UNHURT)
            return
        self._land(level, self.check_constitution(dice, "B15", TO_BEAR, modifier).band.level, part)
        if not self.character.dead:
            self.prone = True
            if self.check_constitution(dice, "B15", AGAINST_STUN).band.failed:
                self.add_effect("", 1, "stunned")

    def _damage_of(self, level: int) -> list[int]:
        """A fall's ordinary damage, and what it adds straight to wounds."""
        table = self.party.campaign.rule("damage_levels")
        return [table[min(n, len(table) - 1)] if n >= 0 else 0 for n in (level, level - 2)]

    def could_die_falling(self, feet: int) -> bool:
        damage, direct = self._damage_of(feet // STOREY)
        return damage - sum(self.stamina_for(damage)) + direct >= sum(self.left[WOUND:])

    def _land(self, level: int, tenths: int, part: str) -> None:
        whole = self._damage_of(level)
        damage, direct = (less_tenths(points, tenths) for points in whole)
        lessened = LESSENED(whole=[points for points in whole if points], percent=10 * tenths)
        what = FALL_DEALS(
            level=level, damage=damage, direct=direct or None, aside=lessened if tenths else None
        )
        self.suffer(what, damage, direct, part=part)

    def stand(self) -> None:
        self.character.require_able()
        if "prone" not in self.conditions:
            raise Refusal(f"{self} is not prone.")
        self.prone = False
        for effect in [effect for effect in self.character.effects if effect.condition == "prone"]:
            effect.end()

    def exert(self, cost: int, running: bool = False) -> None:
        self.character.require_able()
        points = self.stamina_for(cost)
        points[WOUND] = min(1, cost - sum(points), self.left[WOUND])
        self.lose(points, EXERTS(cost=cost, running=running))

    def require_runnable(self) -> None:
        self.character.require_able()
        if self.character.waits:
            raise Refusal(f"{self} is offstage, where no time passes.")

    def pay_for_a_minute(self, pace: int, dice: Dice, modifier: int = 0) -> None:
        rule, row = self.party.campaign.rule, PACES.index(pace)
        skill = ("Endurance", self.endurance)
        check = self.skill_check(skill, rule("running_difficulties")[row], [("modifier", modifier)])
        cost = rule("running_costs")[row]
        if self.character.roll(check, dice, "B16").band.succeeded:
            cost //= 2
        if cost := max(cost, int(pace >= HARD_PACE)):
            self.exert(cost, running=True)

    @staticmethod
    def run(runners: Sequence["Exertion"], pace: int, minutes: int, dice: Dice, modifier: int = 0) -> None:
        """`runners` are in joining order, and `modifier` goes to the first check."""
        for runner in runners:
            runner.require_runnable()
        party, busy = runners[0].party, [runner.character for runner in runners]
        start = party.now
        for _ in range(minutes):
            minute = pass_busy(party, MINUTE, busy, dice)
            if minute.was_cut_short:
                break
            # A foe's death stops no span.
            runners = [runner for runner in runners if not runner.character.dead]
            for runner in runners:
                runner.pay_for_a_minute(pace, dice, modifier)
                runner.settle()
                modifier = 0
            if minute.stopped or not runners or any(runner.is_exhausted for runner in runners):
                break
        lines, rounds = party.log.lines, party.now - start
        checks = len(lines)
        Spent(party, rounds, minute.stopped).tell(RAN, busy, pace=pace)
        for runner in runners:
            runner.tell_of_run(pace, rounds)
        # How it ended comes first, since only the first lines of a long entry show.
        for line in lines[checks:]:
            line.at = start
        lines[:] = lines[checks:] + lines[:checks]

    def tell_of_run(self, pace: int, rounds: int) -> None:
        if not self.character.dead:
            speed = running_speed(self.height, pace)
            self.tell(COVERS, feet=speed * rounds, spent=self.is_exhausted, speed=speed, rounds=rounds)
