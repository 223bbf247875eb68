"""One attack or fall, from its first die to its venom (F1, F3, F5-F9)."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Any

from campaign.dice import Band, Check, Dice, Formula, Throw
from campaign.lines import Phrase
from campaign.words import Parts, total
from health.darkmaster.afflictions.models.affliction import Venom
from health.darkmaster.fight import wording as say
from health.darkmaster.fight.models.defender import Defender
from health.darkmaster.fight.tables import HIT, MISS, SEVERITIES, Critical, Row, Tables, milder
from health.darkmaster.hero.armory import Weapon
from health.darkmaster.hero.models.vitals import HALLUCINATES
from health.darkmaster.rolls import PLAIN_D100, OpenEnded

FUMBLE = Band("fumble", "Fumble")


@dataclass
class Blow:
    """All that is settled before any die. `defense` is what comes off the total. A fall has no `attacker`."""

    target: Defender
    attacker: Defender | None
    source: Phrase
    weapon: Weapon
    tables: Tables
    parts: Parts
    defense: Parts
    shield: bool = False
    # In melee against the helpless, the total is the highest result.
    is_sure: bool = False
    venom: Venom | None = None
    coating: Venom | None = None
    # The arithmetic so far.
    steps: list[Any] = field(default_factory=list)

    @property
    def check(self) -> Check:
        weapon = self.weapon
        label = say.ATTACK_ROLL(who=self.attacker) if self.attacker else say.FALL_ROLL(who=self.target)
        steps = self.tables.attack_steps(weapon.table, self.target.armor_type, weapon.highest)
        parts = [part for part in (*self.parts, *((name, -by) for name, by in self.defense)) if part[1]]
        return Check(label, OpenEnded(weapon.clumsy), parts, MISS, steps)

    @property
    def critical_table(self) -> str:
        return "beast" if self.target.is_beast else self.weapon.critical

    def critical_check(self, severity: str) -> Check:
        steps = self.tables.critical_steps(self.critical_table)
        parts = [(severity, SEVERITIES[severity])]
        return Check(say.CRITICAL_ROLL(who=self.target), PLAIN_D100, parts, steps[0][1], steps)

    def row_of(self, band: Band) -> Row:
        """F6: a guarded row is followed by its bare one."""
        rows = self.tables.criticals[self.critical_table]
        quality, _, zone = rows[band.level]["guard"].partition(":")
        is_guarded = self.target.covers(zone, quality.removeprefix("any")) if zone else self.shield
        return rows[band.level + bool(quality and not is_guarded)]

    def land(self, dice: Dice) -> bool:
        """Roll it and record it. Returns whether it was a Critical Strike."""
        target, was = self.target, self.target.hp
        actor = self.attacker.character if self.attacker and not self.attacker.character.hidden else None
        line = target.tell(say.BLOW, actor=actor, source=self.source, rule="F1" if self.attacker else "F9")
        band, score, turn = self._roll(dice)
        severity, critical = self._roll_critical(band, dice)
        harms, states = target.suffer(band.level, critical)
        if target.hp != was:
            self._step(say.HP_LEFT(was=was, now=target.hp, most=target.total_hp), target.character.foe)
        if critical or "damage" in harms:
            part = critical.row["part"] if critical else "body"
            force = bisect_right(say.FORCES, int(critical.row["from"])) if critical else 0
            deed = {"how": self.weapon.critical, "force": force, "part": part}
            line.tone = "" if target.character.foe else "bad"
        else:
            deed = {"how": "landing" if not self.attacker else "glance" if severity == HIT else severity}
        if target.is_felled_by(harms):
            line.story = "fell"
        told = [*(say.HARMS[name](figure=figure) for name, figure in harms.items()), *states]
        line.fill(
            deed=say.DEED(who=target, turn=turn, **deed),
            harm=target.party.secret(told, states) if target.character.foe else told,
            steps=self.steps,
            # Not in the line's own columns, which go into a player's export.
            score=target.party.secret(score),
            result=target.party.secret(severity),
        )
        if self.attacker and band in (MISS, FUMBLE) and "hallucinating" in self.attacker.conditions:
            self.attacker.tell(HALLUCINATES)
        for venom in self.venoms(critical, band.level):
            target.envenom(venom, dice)
        return critical is not None

    def venoms(self, critical: Critical | None, damage: int) -> list[Venom]:
        """F8: what it exposes its target to, in order. `damage` is the attack table's."""
        hurts = damage or (critical and critical.figure("damage"))
        works = self.venom and (critical if self.venom.when == "critical" else hurts)
        return [
            venom for venom in (works and self.venom, critical and self.coating) if isinstance(venom, Venom)
        ]

    @property
    def is_veiled(self) -> bool:
        """Whether its arithmetic holds figures that are not the players' to know."""
        return any(one and one.is_veiled for one in (self.attacker, self.target))

    def _step(self, step: Phrase, veiled: bool, cover: Phrase | str = "") -> None:
        self.steps.append(self.target.party.secret(step, cover) if veiled else step)

    def _roll(self, dice: Dice) -> tuple[Band, int | None, int]:
        """The band, the total after the cut, and which of two ways to word it."""
        check, highest, roller = self.check, self.weapon.highest, self.attacker or self.target
        if self.is_sure:
            roll = check.judge(Throw(highest - total(check.parts)))
            self._step(say.SURE(highest=highest), roller.is_veiled)
        else:
            roll = roller.throw(check, dice)
            if roll.throw.botched:
                self._step(say.FUMBLED(dice=roll.throw.shown, clumsy=self.weapon.clumsy), roller.is_veiled)
                return FUMBLE, None, roll.throw.value % 2
            shown, cut = roll.throw.shown, highest * (roll.total > highest)
            own = say.OWN_SUM(dice=shown, parts=self.parts, sum=roll.throw.value + total(self.parts))
            whole = say.SUM(dice=shown, parts=check.parts, sum=roll.total, cut=cut)
            self._step(whole, self.is_veiled, "" if roller.is_veiled else own)
        armor, cell = self.target.armor_type.removeprefix("none"), roll.band.name * (roll.band != MISS)
        self._step(say.CELL(table=self.weapon.table, armor=armor, cell=cell), self.is_veiled)
        return roll.band, min(roll.total, highest), 0 if self.is_sure else roll.throw.value % 2

    def _roll_critical(self, band: Band, dice: Dice) -> tuple[str, Critical | None]:
        target, severity = self.target, band.key
        if severity not in SEVERITIES:
            return severity, None
        steps = target.milder_criticals
        if milder(severity, steps) != HIT:
            attempt = target.attempt("critical", dice)
            steps += attempt.times
        severity = milder(severity, steps)
        if steps:
            self._step(say.EASED(steps=steps, severity=severity * (severity != HIT)), target.is_veiled)
        if severity == HIT:
            return HIT, None
        unseen = target.character.hidden
        roll = dice.check(self.critical_check(severity), unseen)
        row, die = self.row_of(roll.band), Throw(0)
        if row["die"]:
            die = dice.effect(Formula.read(row["die"]), say.ROW_DIE(who=target), unseen)
        critical = Critical(row, max(0, die.value))
        values = {"dice": roll.throw.shown, "parts": roll.check.parts, "sum": roll.total, "die": die.shown}
        values |= {"table": self.critical_table, "when": row["when"], "damage": critical.figure("damage")}
        self._step(say.CRITICAL_SUM(**values), target.is_veiled)
        lower = milder(severity, 1)
        wish = "Shrug off the Critical Strike" if lower == HIT else f"Reroll the critical as {lower}"
        target.offer_reroll(attempt, f"{wish} (1 Drive)")
        return severity, critical
