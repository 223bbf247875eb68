"""B17: a quarry, a chaser and the gap between them."""

from typing import Any, cast

from django.db import models

from campaign.dice import Dice
from campaign.dice.checks import ROLL_SUMS
from campaign.forms.bounds import within
from campaign.lines import Keyed, LineKind, Phrase
from campaign.models import Campaign, State
from campaign.play.party import Party
from campaign.refusal import Refusal
from campaign.time.clock import MINUTE
from campaign.words import Parts
from characters.models import Character
from health.battleaxe.hero_points import HeroPointChecks
from health.battleaxe.house_rules import PACES
from health.battleaxe.models.exertion import Exertion, less_tenths
from health.battleaxe.rolls import CHECK, OPPOSED, Eights, against, success_level
from health.battleaxe.spans import pass_busy

SLIPPING = ("slipping away", -3)
TO_SLIP = Keyed.of("slip", "check to slip away")
# A campaign has one chase at a time, so for undo each builds on the one before.
SUBJECT = "chase"

CHASE_BEGINS = LineKind(
    "battleaxe.chase_begins",
    "A chase begins {obstacles:?among obstacles|on open ground}: "
    "{chaser} is {gap:count foot/feet} behind {quarry}.",
    plain=True,
)
GROUND_CHANGES = LineKind(
    "battleaxe.ground_changes", "The chase goes on {obstacles:?among obstacles|on open ground}.", plain=True
)
CALLED_OFF = LineKind(
    "battleaxe.called_off", "The chase is called off, with a gap of {gap:count foot/feet}.", plain=True
)
SLIPS_AWAY = LineKind(
    "battleaxe.slips_away", "Round {round}: {quarry} slips away from {chaser}.", plain=True, story="note"
)
FAILS_TO_SLIP = LineKind("battleaxe.fails_to_slip", "{quarry:cap} fails to slip away.", plain=True)
GAP_CHANGES = LineKind(
    "battleaxe.gap_changes",
    "Round {round}: the gap {closes:?closes to|{opens:?opens to|stays at}} {gap:count foot/feet}.",
    "{moves:?Gap {was} + {moves:join  − }}",
    plain=True,
)
CATCHES = LineKind(
    "battleaxe.catches",
    "Round {round}: {chaser} catches {quarry}.",
    "{moves:?Gap {was} + {moves:join  − }}",
    plain=True,
    story="note",
)
EXTRA_ROLLS = LineKind("battleaxe.extra_rolls", "{label:cap}: {total}.", ROLL_SUMS, plain=True)
MOVES = LineKind("battleaxe.moves", "{runner} {feet}{percent:? ({speed} + {percent}%)}")


class Chase(State):
    class Stage(models.TextChoices):
        RUNNING = "running"
        CAUGHT = "caught"
        ESCAPED = "escaped"
        CALLED_OFF = "called_off"

    on_demand = True

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.RUNNING.value)
    obstacles = models.BooleanField(default=True)
    gap = models.IntegerField(validators=within(0))
    # What the track is drawn to.
    widest_gap = models.IntegerField(validators=within(1))
    rounds = models.IntegerField(default=0)

    runners: list["Runner"]

    @property
    def subject(self) -> str:
        return SUBJECT

    @property
    def quarry(self) -> "Runner":
        return self.runners[0]

    @property
    def chaser(self) -> "Runner":
        return self.runners[1]

    @property
    def is_on(self) -> bool:
        return self.stage == Chase.Stage.RUNNING

    @property
    def ground(self) -> str:
        return "among obstacles" if self.obstacles else "on open ground"

    @staticmethod
    def latest(party: Party) -> "Chase | None":
        return next(iter(party.all(Chase)), None)

    @staticmethod
    def gap_in(campaign: Campaign) -> int | None:
        """The gap of the chase that is under way, if one is. One small query, for those who need no more."""
        running = Chase.objects.filter(campaign=campaign, stage=Chase.Stage.RUNNING)
        return next(iter(running.values_list("gap", flat=True)), None)

    @staticmethod
    def begin(party: Party, quarry: "Runner", chaser: "Runner", gap: int, obstacles: bool) -> None:
        party.all(Chase).clear()
        chase = party.add(Chase(gap=gap, widest_gap=gap, obstacles=obstacles))
        for runner in (quarry, chaser):
            runner.chase = chase
            chase.runners.append(runner)
        chase.require_on()
        chase.tell(CHASE_BEGINS)

    def tell(self, kind: LineKind, /, **values: Any) -> None:
        """Everyone reads of the chase, so a hidden runner is neither named nor linked."""
        quarry, chaser = (one.character if one.is_named else None for one in self.runners)
        values.update(quarry=self.quarry, chaser=self.chaser, gap=self.gap, round=self.rounds)
        self.party.log.tell(kind, quarry, chaser, rule="B17", obstacles=self.obstacles, **values)

    def require_on(self) -> None:
        if not self.is_on:
            raise Refusal("This chase is over.")
        for runner in self.runners:
            runner.require_able()

    def change_ground(self, obstacles: bool) -> None:
        if obstacles == self.obstacles:
            raise Refusal(f"The chase is already {self.ground}.")
        self.obstacles = obstacles
        self.tell(GROUND_CHANGES)

    def call_off(self) -> None:
        self.stage = Chase.Stage.CALLED_OFF.value
        self.tell(CALLED_OFF)

    def play_round(
        self, dice: Dice, hero_checks: HeroPointChecks, *, escape: bool = False, modifier: int = 0
    ) -> None:
        """`modifier` goes to the quarry's first check."""
        self.require_on()
        if escape and not self.obstacles:
            raise Refusal("There is nowhere to slip away to on open ground.", "escape")
        self.rounds += 1
        lead = self._outmanoeuvre(dice, hero_checks, escape, modifier) if self.obstacles else 0
        if self.is_on:
            self._move(lead)
        if not self.is_on:
            hero_checks.close((self.quarry if self.stage == Chase.Stage.ESCAPED else self.chaser).character)
        pass_busy(self.party, 1, [runner.character for runner in self.runners if runner.character], dice)
        if self.rounds % MINUTE == 0:
            for runner in self.runners:
                if runner.patient and runner.pace in PACES and not runner.patient.helpless:
                    runner.patient.pay_for_a_minute(runner.pace, dice)

    def _outmanoeuvre(self, dice: Dice, hero_checks: HeroPointChecks, escape: bool, modifier: int) -> int:
        """By how much the quarry's total beats the chaser's."""
        slipping = [SLIPPING] * escape
        ahead = self.quarry.manoeuvre([*slipping, ("modifier", modifier)], dice, hero_checks)
        behind = self.chaser.manoeuvre([], dice, hero_checks)
        if escape:
            if ahead <= behind:
                hero_checks.skip()
            if (
                ahead > behind
                and self.quarry.manoeuvre(slipping, dice, hero_checks, TO_SLIP, behind) > behind
            ):
                self.stage = Chase.Stage.ESCAPED.value
                self.tell(SLIPS_AWAY)
            else:
                self.tell(FAILS_TO_SLIP)
        return ahead - behind

    def _move(self, lead: int) -> None:
        level = success_level(abs(lead), self.party.campaign.rule("success_levels"))
        ahead, ahead_sums = self.quarry.covers(level if lead > 0 else 0)
        behind, behind_sums = self.chaser.covers(level if lead < 0 else 0)
        was, self.gap = self.gap, max(0, self.gap + ahead - behind)
        self.widest_gap = max(self.widest_gap, self.gap)
        moves: Any = [ahead_sums, behind_sums]
        if any(runner.is_secret for runner in self.runners):
            moves = self.party.secret(moves)
        sums = {"was": was, "moves": moves}
        if self.gap:
            self.tell(GAP_CHANGES, closes=self.gap < was, opens=self.gap > was, **sums)
        else:
            self.stage = Chase.Stage.CAUGHT.value
            self.tell(CATCHES, **sums)


class Runner(State):
    """One side of a chase: a character, or an extra who is only a name, a speed and a skill."""

    parent, kept_in = "chase", "runners"
    linked = ("character",)

    chase = models.ForeignKey(Chase, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    # An extra's name. A character has none here, so one who has gone to the bin is no extra.
    name = models.CharField(max_length=80, blank=True)
    mounted = models.BooleanField(default=False)
    # Feet a round. Only someone on foot at a known pace pays for running.
    speed = models.IntegerField()
    pace = models.IntegerField(default=0)
    # None: the character's Manoeuvre, as it stands in each round.
    skill = models.IntegerField(null=True)

    def __str__(self) -> str:
        return str(self.character) if self.is_named else self.name or "someone"

    @property
    def is_named(self) -> bool:
        """Whether this is a character whom the players know of."""
        return bool(self.character and not self.character.hidden)

    @property
    def subject(self) -> str:
        return SUBJECT

    @property
    def patient(self) -> Exertion | None:
        return cast(Exertion, self.character.patient) if self.character else None

    @property
    def is_secret(self) -> bool:
        """Whether its figures are the GM's alone."""
        return not self.name and (not self.character or self.character.hidden or self.character.foe)

    @property
    def skill_used(self) -> tuple[str, int]:
        figure = self.patient.manoeuvre if self.patient and self.skill is None else self.skill
        return "Riding" if self.mounted else "Manoeuvre", figure or 0

    def require_able(self) -> None:
        if self.name:
            return
        if not self.patient:
            raise Refusal("One of the two has left the story. The GM can set up a new chase.")
        if self.patient.character.hidden and (self.patient.helpless or self.patient.character.waits):
            raise Refusal("One of the two cannot go on.")
        self.patient.require_runnable()

    def manoeuvre(
        self, extras: Parts, dice: Dice, hero_checks: HeroPointChecks, name: str = "", beat: int | None = None
    ) -> int:
        """Give `beat` where all that matters is beating that total, so that its odds need fewer branches."""
        steps = [] if beat is None else [(beat + 1, OPPOSED._replace(level=1))]
        if patient := self.patient:
            check = patient.skill_check(self.skill_used, None, extras, name=name)._replace(steps=steps)
            return patient.character.roll(check, dice, "B17").total
        label = CHECK(who=self, skill=self.skill_used[0], name=name)
        check = against(label, Eights(hero=hero_checks.on_next_check), [self.skill_used, *extras], None)
        roll = dice.check(check._replace(steps=steps))
        hero_checks.note(None, roll)
        self.chase.tell(EXTRA_ROLLS, **roll.values)
        return roll.total

    def covers(self, level: int) -> tuple[int, Phrase]:
        """The feet covered in a round won by `level`, and their arithmetic."""
        distance = less_tenths(self.speed, -level)
        return distance, MOVES(runner=self, feet=distance, speed=self.speed, percent=10 * level)
