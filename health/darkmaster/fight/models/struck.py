"""What a blow leaves behind (F7, F8)."""

from django.db import models

from campaign.dice import Dice
from campaign.lines import Phrase
from campaign.refusal import Refusal
from campaign.time.clock import read_span
from health.darkmaster.afflictions.models.affliction import Venom
from health.darkmaster.afflictions.models.exposed import Exposed
from health.darkmaster.fight import wording as say
from health.darkmaster.fight.models.helping import Helping
from health.darkmaster.fight.tables import Critical
from health.darkmaster.hero.models.sheet import limb
from health.darkmaster.wounds.models.bleeding import Bleeding
from health.darkmaster.wounds.models.injured import Injured
from health.darkmaster.wounds.models.injury import MINOR
from health.models.effect import Effect, Origin

STUNNED_ROUNDS = 2
# The label and origin of each timed effect that a Critical Strike leaves, by condition.
TIMED = {
    "stunned": ("Stunned", Origin.CONDITION),
    "incapacitated": ("Being out cold", Origin.STRIKE),
    "dying": ("a Critical Strike", Origin.STRIKE),
}
# What only the GM can end, and what a button that does so says.
FREEINGS = {"held": "Free", "out": "Bring round", "dying": "End the Dying count"}


class Struck(Helping, Bleeding, Injured, Exposed):
    # Conditions that no time ends.
    prone = models.BooleanField(default=False)
    held = models.BooleanField(default=False)
    out_cold = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def is_veiled(self) -> bool:
        """Whether players may not know its figures."""
        return self.character.foe or self.character.hidden

    def own_conditions(self) -> set[str]:
        found = super().own_conditions()
        if self.prone or self.held or self.out_cold:
            lasting = {"prone": self.prone, "held": self.held, "incapacitated": self.out_cold}
            found.update(condition for condition, holds in lasting.items() if holds)
        return found

    def timed(self, condition: str) -> Effect | None:
        _, origin = TIMED[condition]
        marks = (condition, origin, 0)
        return next((e for e in self.character.effects if (e.condition, e.origin, e.modifier) == marks), None)

    def _time(self, condition: str, rounds: int) -> None:
        """The later end stands, but of two Dying counts the shorter."""
        if effect := self.timed(condition):
            effect.left = (min if condition == "dying" else max)(effect.left, rounds)
        else:
            character, (label, origin) = self.character, TIMED[condition]
            character.effects.append(
                Effect(
                    character=character, label=label, left=rounds, condition=condition, origin=origin.value
                )
            )

    def stun(self) -> None:
        self._time("stunned", STUNNED_ROUNDS)

    def knock_down(self) -> None:
        self.prone = True

    def hold(self) -> None:
        self.held = True

    def knock_out(self, rounds: int | None) -> None:
        """With no `rounds`, until the GM ends it."""
        self.roused = False
        if rounds is None:
            self.out_cold = True
        else:
            self._time("incapacitated", rounds)

    def doom(self, rounds: int) -> None:
        self._time("dying", rounds)

    def maim(self, part: str) -> None:
        sides = [f"{side}_{part.removesuffix('s')}" for side in ("right", "left")]
        left = [one for one in sides if one not in self.lost and limb(one) not in self.lost]
        for one in left if part == "eyes" else left[:1]:
            self.lose(one)

    def suffer(self, damage: int, critical: Critical | None) -> tuple[dict[str, int], list[Phrase | str]]:
        """F7. Returns the figures and the conditions, which the blow's one sentence tells."""
        harms = {name: critical.figure(name) if critical else 0 for name in say.HARMS}
        harms["damage"] += damage
        lines = self.party.log.lines
        told, part = len(lines), critical.row["part"] if critical else ""
        if harms["damage"]:
            self.take_damage(harms["damage"])
        if harms["soul"]:
            self.take_soul_damage(harms["soul"])
        if harms["bleed"]:
            self.bleed(harms["bleed"], part)
        if harms["injury"]:
            self.injure(harms["injury"], f"wounded {part}")
        del lines[told:]
        states = self._suffer_conditions(critical.row) if critical else []
        return {name: figure for name, figure in harms.items() if figure}, states

    def _suffer_conditions(self, row: dict[str, str]) -> list[Phrase | str]:
        marks = {"stunned": self.stun, "prone": self.knock_down, "held": self.hold}
        gained = [condition for condition in marks if row[condition]]
        for condition in gained:
            marks[condition]()
        self._announced = {*self._announced, *gained}
        states: list[Phrase | str] = [*self.names_of(gained)]
        if row["out"]:
            rounds = None if row["out"] == "open" else read_span(row["out"])
            self.knock_out(rounds)
            states.append(say.OUT_FOR(time=self.party.secret(rounds) if self.is_veiled else rounds))
        if row["lose"]:
            self.maim(row["lose"])
        if row["gm"]:
            self.tell(say.NOTE, note=row["gm"])
        if row["dies_in"] == "now":
            self.die()
        elif row["dies_in"]:
            self.doom(read_span(row["dies_in"]))
        return states

    def is_felled_by(self, harms: dict[str, int]) -> bool:
        """Whether a recap would mention the Injury that a blow has just left."""
        return "injury" in harms and not self.character.foe and self.injuries[-1].stage is not MINOR

    def envenom(self, venom: Venom, dice: Dice) -> None:
        if not self.character.dead and self.can_catch(venom.affliction):
            self.expose(venom.affliction, venom.level, dice, [])

    def require_standable(self) -> None:
        self.character.require_able()
        if not self.prone:
            why = "stays Prone until its timed effect ends" if "prone" in self.conditions else "is not Prone"
            raise Refusal(f"{self} {why}.")

    def stand(self) -> None:
        self.require_standable()
        self.prone = False
        self._announced = set(self._announced) - ({"prone"} - self.conditions)
        self.tell(say.STANDS)

    @property
    def strikes_left(self) -> dict[str, str]:
        """Of `FREEINGS`, those that there is a use for."""
        out = self.out_cold or self.timed("incapacitated")
        holds = {"held": self.held, "out": out, "dying": self.timed("dying")}
        return {key: label for key, label in FREEINGS.items() if holds[key] and not self.character.dead}

    def free(self, of: str) -> None:
        self.character.require_alive()
        if of not in self.strikes_left:
            raise Refusal(f"No Critical Strike has left {self} so.")
        self.held &= of != "held"
        self.out_cold &= of != "out"
        if of != "held" and (effect := self.timed("dying" if of == "dying" else "incapacitated")):
            self.character.effects.remove(effect)
        self.tell(say.FREED)
