"""T10: taking from the pack of a companion who is dead or cannot act."""

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Number, Pick
from campaign.lines import LineKind
from campaign.play.action import Action, register
from campaign.refusal import Refusal
from characters.actions.pack import SOME
from characters.forms import readiest_first
from characters.models.pack import MOST_ITEMS
from herbarium.shared_pack import contents

EVERYTHING = "all"

TAKES = LineKind("takes", "{by} takes {things:and} from {who}’s pack.", rule="T10", plain=True)


@register
class Take(Action):
    slug = "take"
    intro = "Herbs keep their dates."
    button = "Take"
    rule = "T10"

    what = forms.ChoiceField()
    count = Number(1, MOST_ITEMS, label="How many", required=False, help_text="Empty means all of them.")
    by = Pick(label="Taken by")

    def prepare(self) -> None:
        self.who = self.fixed("who", self.readable)
        self.title = f"Take from {self.who}’s pack"
        things = {
            key: f"{count} × {thing}"
            for key, (thing, count) in contents(self.who.items, self.who.doses).items()
        }
        self.options("what", {EVERYTHING: "Everything", **things})
        others = [one for one in self.mine if one is not self.who and not (one.dead or one.retired)]
        self.takers = readiest_first(others)
        self.offer("by", self.takers)

    def obstacle(self) -> str:
        if not self.who.patient.helpless:
            return f"{self.who} can act, so it is for them to hand things over."
        if not (self.who.items or self.who.doses):
            return f"{self.who}’s pack is empty."
        return "" if self.takers else "You have no character who could do this."

    def perform(self, dice: Dice) -> None:
        who, by, what, count = (self.cleaned_data[name] for name in ("who", "by", "what", "count"))
        by.require_able()
        if count and what == EVERYTHING:
            raise Refusal("Choose one thing to take that many of, or leave this empty.", "count")
        taken = [
            (thing, count or held)
            for key, (thing, held) in contents(who.items, who.doses).items()
            if what in (key, EVERYTHING)
        ]
        for thing, number in taken:
            thing.hand(by, number)
        who.tell(TAKES, actor=by, things=[SOME(count=number, thing=thing) for thing, number in taken])
