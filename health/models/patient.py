from collections.abc import Collection, Mapping, Set
from typing import Any, ClassVar, NamedTuple, cast

from django.db import models

from campaign.dice import Check, Dice, Roll
from campaign.lines import LineKind, Phrase, Secret
from campaign.lines.kinds import identity
from campaign.models import State
from campaign.play.log import LogLine
from campaign.time.clock import NEVER, spell, spell_wait
from campaign.words import Parts, listing, signed, total
from characters.models import Character, Item
from health.models.effect import Effect, Origin

# What someone is dying of.
Cause = str | Secret

DIES = LineKind(
    "dies",
    "{who} dies{cause:? of {cause}}.",
    tone="bad",
    story="died",
    plain=True,
    together=LineKind("die", "{who:and} die{cause:? of {cause}}."),
)
LIVES_AGAIN = LineKind(
    "lives_again", "{who} lives again.", tone="good", story="saved", rule="T12", plain=True
)
BECOMES = LineKind(
    "becomes",
    "{who} is {conditions:and}.",
    "{counts:?{counts:join ; }}",
    tone="bad",
    plain=True,
    recap="{who} is left {conditions:and}",
    together=LineKind("become", "{who:and} are {conditions:and}."),
)
IS_NO_LONGER = LineKind(
    "is_no_longer",
    "{who} is no longer {conditions:or}.",
    tone="good",
    plain=True,
    together=LineKind("are_no_longer", "{who:and} are no longer {conditions:or}."),
)
FOR_A_TIME = LineKind("for_a_time", "{condition}{time:? for {time:span}}")
DYING_COUNT = LineKind("dying_count", "{left:rough} left, from {cause}")


class Upcoming(NamedTuple):
    """What is due next: `text`, followed by the time if there is one."""

    text: str
    rounds: int | None = None
    danger: bool = False
    # Something that runs out, though no harm comes of it.
    is_deadline: bool = False

    @property
    def time(self) -> str:
        """A deadline is never nearer than it reads, and a wait is never longer."""
        rounds = self.rounds or 0
        return spell(rounds, 2) if self.danger or self.is_deadline else spell_wait(rounds)


class Patient(State):
    """A character's sheet and health under one ruleset, as passing time and the shared pages see it."""

    parent, kept_in, single = "character", "patient", True

    # Each condition's key and name, in the order shown.
    CONDITIONS: ClassVar[Mapping[str, str]]
    # Conditions in which the character cannot be the one who acts.
    HELPLESS: ClassVar[Collection[str]]
    # The one among them of someone who has fallen.
    DOWN: ClassVar[str]
    DYING_RULE: ClassVar[str]

    character = models.OneToOneField(Character, models.CASCADE, related_name="+")

    # False on a fork that looks past the dangers at which time would stop (T6).
    stops_time = True
    _announced: Set[str] = frozenset()
    _dangers_at_first: Collection[str] = frozenset()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.character.name

    # What a ruleset supplies.

    def own_conditions(self) -> set[str]:
        """The conditions of a living character, other than Dying and those of timed effects."""
        raise NotImplementedError

    def own_penalties(self) -> Parts:
        raise NotImplementedError

    def own_dying_counts(self) -> dict[Cause, int]:
        """Rounds left, by cause."""
        raise NotImplementedError

    def own_upcoming(self) -> list[Upcoming]:
        raise NotImplementedError

    def search_check(self, modifiers: Parts, modifier: int) -> Check:
        """The roll for foraging. `modifiers` are D29's, on its scale of a d100."""
        raise NotImplementedError

    def due(self, activity: str) -> int:
        """Rounds until any rate changes or anything happens. Asked of the dead too."""
        raise NotImplementedError

    def advance(self, rounds: int, activity: str, dice: Dice) -> None:
        """Live through `rounds`, at most `due`. The clock already stands at their end."""
        raise NotImplementedError

    def draw_consequences(self) -> None:
        """Start and drop what follows from the present figures, for a living character."""

    @property
    def after_death(self) -> str:
        """What the GM alone should know of one who is dead."""
        return ""

    def throw(self, check: Check, dice: Dice) -> Roll:
        """Throw the dice of a check that this character makes."""
        return dice.check(check, secret=self.character.hidden or self.character.foe)

    def let_go(self, item: Item) -> None:
        """Stop wearing or holding a thing."""
        item.in_use = False

    def after_roll(self, roll: Roll) -> None:
        """React to any check that this character has just made."""

    # What every ruleset shares.

    def tell(self, kind: LineKind, /, **values: Any) -> LogLine:
        return self.character.tell(kind, **values)

    @property
    def conditions(self) -> set[str]:
        character = self.character
        if character.dead:
            return {"dead"}
        found = self.own_conditions()
        for effect in character.effects:
            if effect.condition:
                found.add(effect.condition)
        if self.own_dying_counts():
            found.add("dying")
        return found

    def names_of(self, conditions: Collection[str]) -> list[str]:
        return [name for key, name in self.CONDITIONS.items() if key in conditions]

    @property
    def badges(self) -> list[tuple[str, bool]]:
        """Each condition's name, and whether it is grave."""
        conditions, grave = self.conditions, {"dead", "dying", *self.HELPLESS}
        return [(name, key in grave) for key, name in self.CONDITIONS.items() if key in conditions]

    @property
    def helpless(self) -> str:
        found = self.conditions & {"dead", *self.HELPLESS}
        return listing(self.names_of(found)) if found else ""

    @property
    def is_down(self) -> bool:
        return not self.conditions.isdisjoint(("dead", self.DOWN))

    @property
    def penalty_parts(self) -> Parts:
        effects = [(effect.label, effect.modifier) for effect in self.character.effects]
        return [part for part in self.own_penalties() + effects if part[1]]

    @property
    def penalty(self) -> int:
        return total(self.penalty_parts)

    @property
    def named_penalty(self) -> str:
        """Such as "−50: Bruised, broken arm", or nothing."""
        parts = self.penalty_parts
        if self.character.dead or not total(parts):
            return ""
        return f"{signed(total(parts))}: {', '.join(str(name) for name, _ in parts)}"

    @property
    def dying_counts(self) -> dict[Cause, int]:
        character = self.character
        if character.dead:
            return {}
        counts = self.own_dying_counts()
        for effect in character.effects:
            if effect.condition == "dying":
                counts[effect.label] = min(effect.left, counts.get(effect.label, NEVER))
        return counts

    @property
    def dying_in(self) -> int | None:
        return min(self.dying_counts.values(), default=None)

    def dangers(self) -> set[str]:
        """T6: a span stops when this gains a member."""
        if counts := self.dying_counts:
            return {f"dying:{identity(cause)}" for cause in counts}
        return {"dead"} if self.character.dead else set()

    def upcoming(self) -> list[Upcoming]:
        if self.character.dead:
            return []
        dying = [Upcoming(f"Dying of {cause}:", left, True) for cause, left in self.dying_counts.items()]
        effects = [e for e in self.character.effects if e.condition != "dying" and not e.is_outlasted]
        timed = [Upcoming(f"{e} ends in", e.left) for e in effects]
        rest = sorted(timed + self.own_upcoming(), key=lambda one: (not one.danger, one.rounds or 0))
        return dying + rest

    def add_effect(
        self, label: str, rounds: int, condition: str = "", modifier: int = 0, origin: Origin = Origin.NAMED
    ) -> None:
        self.character.require_alive()
        Effect(
            character=self.character,
            label=label or self.CONDITIONS[condition],
            left=rounds,
            condition=condition,
            modifier=modifier,
            origin=(origin if label else Origin.CONDITION).value,
        ).begin(is_new=condition not in ("dying", *self.conditions))

    def effects_due(self) -> int:
        effects = self.character.effects
        return min(effect.left for effect in effects) if effects else NEVER

    def run_effects(self, rounds: int) -> None:
        """Count timed effects down. One that holds Dying stays at zero, as a count that has run out."""
        for effect in list(self.character.effects):
            effect.left -= rounds
            if effect.left <= 0 and effect.condition != "dying":
                effect.end()

    def die(self, cause: Cause = "") -> None:
        self.character.require_alive()
        self.character.dead = True
        self.tell(DIES, cause=cause, rule=self.DYING_RULE)

    def revive(self) -> None:
        """T12. A ruleset extends this so that what killed them does not do so again at once."""
        self.character.dead = False
        self.character.effects[:] = [e for e in self.character.effects if e.condition != "dying"]
        self.tell(LIVES_AGAIN)

    def watch(self) -> None:
        """Note how things stand before an action, so that its changes can be announced."""
        self._announced, self._dangers_at_first = self.conditions, self.dangers()

    def settle(self) -> None:
        """Runs after every action and every jump of the clock."""
        if not self.character.dead:
            self.draw_consequences()
        before, now = self._announced, self.conditions
        self._announced = now
        if now == before or self.character.dead:
            return
        grave = {"dying", self.DOWN}
        if gained := now - before:
            counts = [] if self.character.foe or "dying" not in gained else self._counts()
            story = "fell" if gained & grave else ""
            self.tell(
                BECOMES,
                conditions=self._with_times(gained),
                counts=counts,
                story=story,
                rule=self.rule_for(gained),
            )
        if lost := before - now - {"dead"}:
            story = "saved" if lost & grave else ""
            self.tell(IS_NO_LONGER, conditions=self.names_of(lost), story=story, rule=self.rule_for(lost))

    def _with_times(self, conditions: Set[str]) -> list[Phrase | str]:
        """Their names, each with how long it lasts if it is a plain timed effect."""
        effects, lasting = self.character.effects, {"dying", *self.own_conditions()}
        timed = {e.condition: e.left for e in effects if e.is_plain and not e.is_outlasted}

        def worded(key: str) -> Phrase | str:
            [name] = self.names_of([key])
            if key in lasting or key not in timed:
                return name
            time = self.party.secret(timed[key]) if self.character.foe else timed[key]
            return FOR_A_TIME(condition=name, time=time)

        return [worded(key) for key in self.CONDITIONS if key in conditions]

    def rule_for(self, conditions: Collection[str]) -> str:
        """The rule that a line about these conditions links to."""
        return self.DYING_RULE if "dying" in conditions else ""

    def danger_warning(self) -> str:
        """What to ask about before an entry that has started Dying or killed is saved."""
        new = self.dangers() - set(self._dangers_at_first)
        if "dead" in new:
            return f"This kills {self}."
        if any(danger.startswith("dying:") for danger in new):
            return f"{self} will be Dying: {'; '.join(map(str, self._counts()))}."
        return ""

    def _counts(self) -> list[Phrase]:
        return [DYING_COUNT(left=left, cause=cause) for cause, left in self.dying_counts.items()]


def patient_of(character: Character) -> Patient:
    return cast(Patient, character.patient)
