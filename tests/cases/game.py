"""Plays a worked case through the views, signed in as the GM. Each ruleset adds its steps in a subclass."""

import re
from collections import Counter
from functools import cached_property

from campaign.models import Line
from campaign.play.party import Party
from campaign.time.calendar import Season
from campaign.time.clock import read_span
from campaign.words import fold
from herbarium.models import Area, Environment, Herb
from tests.seat import Seat, complaints

TIMES = ("elapsed", "dying_in", "rises_in")
SETS = ("conditions", "afflictions", "lost")
NO_SUCH_ROW = "0"


class StepRefused(AssertionError):
    pass


class Gm(Seat):
    """Nobody else plays, so the party is read once after each form that is sent."""

    @cached_property
    def party(self):
        return Party(super().campaign)

    @property
    def campaign(self):
        return self.party.campaign if "party" in vars(self) else super().campaign

    def send(self, path, /, **values):
        vars(self).pop("party", None)
        return super().send(path, **values)


class Game:
    def __init__(self, case):
        self.gm = Gm.as_gm(case["ruleset"], month=1 + 3 * Season.values.index(case.get("season", "spring")))
        self.start = self.gm.campaign.clock
        self.event = None
        places = [*case.get("areas", {}).values(), *case.get("herbarium", {}).values()]
        self.spellings = {fold(place["environment"]): place["environment"] for place in places}
        if settings := {k: v for k, v in case.get("settings", {}).items() if v != self.gm.campaign.rule(k)}:
            self.gm.edit("house_rules", **settings)
        for name, area in case.get("areas", {}).items():
            self.gm.do("add_area", name=name, **area)
        for name, herb in case.get("herbarium", {}).items():
            self.enter_herb(name, **herb)
        for name, sheet in case["party"].items():
            self.join(name, **{key: value for key, value in sheet.items() if key != "pack"})
            self.pack(self.gm.character(name), sheet.get("pack", {}))

    def enter_herb(self, name, environment, **fields):
        place = Environment.named(Party(self.gm.campaign), environment)
        place.save()
        Herb.objects.create(campaign=self.gm.campaign, name=name, environment=place, **fields)

    def join(self, name, **sheet):
        raise NotImplementedError

    def pack(self, who, pack):
        for key, count in pack.items():
            state, kind, poison = [*key.split("_", 2), None, None][:3]
            if count and kind:
                self.gm.do(
                    "add_dose", who=who, kind=kind, poison=poison, conserved=state == "conserved", count=count
                )
            elif count:
                self.gm.do("add_item", who=who, supply=key, count=count)

    def play(self, steps):
        for number, step in enumerate(steps, 1):
            ((name, fields),) = step.items()
            try:
                getattr(self, f"step_{name}")(fields)
            except AssertionError as error:
                error.add_note(f"at step {number}: {name}" + ("" if name == "expect" else f" {fields}"))
                raise

    def act(self, slug, fields):
        """Post a step's fields, with names turned into characters."""
        fields = dict(fields)
        for key in {"who", "by"} & {key for key, value in fields.items() if value != "haven"}:
            names = fields[key]
            fields[key] = [self.gm.character(n) for n in (names if isinstance(names, list) else [names])]
        faces = fields.get("dice") or []
        fields["dice"] = " ".join(map(str, faces))
        response = self.gm.post(slug, **fields)
        if response.status_code in (200, 404):
            raise StepRefused(complaints(response))
        assert response.status_code == 302
        self.event = self.gm.latest
        if not self.trying:
            assert [face[2] for face in self.event.faces] == faces, "the step rolled other dice than it lists"

    trying = False

    def step_refused(self, step):
        before, event = self.gm.state(), self.event
        self.trying = True
        try:
            self.play([step])
        except StepRefused as refusal:
            reason = str(refusal)
        else:
            raise AssertionError("the step was not refused")
        finally:
            self.trying = False
        about_dice = re.search("One more die|This needs only|cannot show|A die shows", reason)
        assert not about_dice, f"the rules allowed the step, and only its dice were refused: {reason}"
        assert (self.gm.state(), self.event) == (before, event)

    def step_scene(self, scene):
        self.act("scene", {"scene": scene})

    def step_pass(self, fields):
        activity, own = fields.get("activity", "rest"), {}
        if isinstance(activity, dict):
            own = {f"activity_{self.gm.character(name).ref}": doing for name, doing in activity.items()}
        self.act(
            "rest",
            {"scene": "safe"}
            | fields
            | {"activity": activity if isinstance(activity, str) else "rest"}
            | own,
        )

    def step_round(self, fields):
        self.act("next_round", fields if isinstance(fields, dict) else {"count": fields})

    def step_search(self, fields):
        party = self.gm.party
        named = {
            key: next((row for row in party.all(model) if row.name == fields[key]), NO_SUCH_ROW)
            for key, model in (("area", Area), ("herb", Herb))
            if key in fields
        }
        self.act("forage", fields | named)

    def step_expect(self, expected):
        party = self.gm.party
        characters = {character.name: character for character in party.characters}
        table = self.read_table(party)
        for key, wanted in expected.items():
            if key in characters:
                found = self.read_character(characters[key])
                for part, value in wanted.items():
                    compare(f"{key}'s {part}", part, found[part], value)
            else:
                compare(key, key, table[key], wanted)

    def read_table(self, party):
        rolls = (
            Line.objects.filter(event=self.event).exclude(total=None) if self.event else Line.objects.none()
        )
        # A rest tells of foes last, whenever they rolled.
        is_rest = self.event and self.event.action == "rest"
        roll = (rolls.order_by("at", "character", "pk") if is_rest else rolls).first()
        return {
            "elapsed": party.now - self.start,
            "roll": roll and roll.total,
            "outcome": (roll and roll.outcome) or None,
            "herbarium": {
                herb.name: {
                    "kind": herb.kind,
                    "environment": self.spellings[fold(herb.environment.name)],
                    "season": herb.season,
                }
                for herb in party.all(Herb)
            },
        }

    def read_character(self, character):
        pack = Counter()
        for item in character.items:
            pack[item.supply] += item.count
        for dose in character.doses:
            key = "_".join(filter(None, ["conserved" if dose.conserved else "fresh", dose.kind, dose.poison]))
            pack[key] += not dose.wilted
        patient = character.patient
        return {
            "penalty": patient.penalty,
            "conditions": patient.conditions,
            "dying_in": patient.dying_in,
            "pack": pack,
        }


def compare(what, key, found, wanted):
    if key in TIMES and wanted is not None:
        wanted = 0 if str(wanted).rstrip("rmhd") == "0" else read_span(wanted)
    elif key in SETS:
        found, wanted = set(found), set(wanted)
    elif key in ("pack", "skills"):
        found = {name: found[name] for name in wanted}
    elif key == "herbarium" and wanted:
        found = {
            name: {part: found.get(name, {}).get(part) for part in herb} for name, herb in wanted.items()
        }
    assert found == wanted, f"{what} is {found}, not {wanted}"
