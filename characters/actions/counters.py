from campaign.dice import Dice
from campaign.forms.fields import Name, Number, flag
from campaign.lines import LineKind
from campaign.play.action import register
from campaign.refusal import Refusal
from campaign.words import figure, tidy
from characters.forms import AboutCharacter
from characters.models import Counter
from characters.models.pack import MOST_COUNTED

MOST_COUNTERS = 50

COUNTER_SET = LineKind("counter_set", "{who}’s {counter}: {value}.")
COUNTER_REMOVED = LineKind("counter_removed", "{who} no longer counts {counter}.")


class CounterFields(AboutCharacter):
    name = Name(help_text="Such as silver, arrows or points of magic.")
    value = Number.of(Counter, "value", label="Now", initial=0)
    most = Number.of(Counter, "most", label="At most", required=False)

    def fill(self, counter: Counter, values: dict) -> None:
        for name, value in values.items():
            setattr(counter, name, value)
        if counter.most is not None and counter.value > counter.most:
            raise Refusal(f"That is more than its most, {counter.most}.", "value")
        self.who.tell(COUNTER_SET, counter=counter, value=counter.value)


@register
class AddCounter(CounterFields):
    slug = "add_counter"
    title = "New counter"
    button = "Add"

    def obstacle(self) -> str:
        is_full = len(self.who.counters) >= MOST_COUNTERS
        return f"A sheet holds at most {MOST_COUNTERS} counters." if is_full else ""

    def perform(self, dice: Dice) -> None:
        self.who.counters.append(Counter(character=self.who))
        self.fill(
            self.who.counters[-1], {name: self.cleaned_data[name] for name in ("name", "value", "most")}
        )


@register
class EditCounter(CounterFields):
    slug = "edit_counter"
    title = "Change a counter"
    is_edit = True

    value = Number(
        -MOST_COUNTED, MOST_COUNTED, label="Now", help_text="A new figure, or a change such as +30 or -5."
    )
    remove = flag("Remove this counter")

    def prepare(self) -> None:
        super().prepare()
        counter = self.fixed("counter", self.who.counters)
        self.initial.update(name=counter.name, value=counter.value, most=counter.most)

    def perform(self, dice: Dice) -> None:
        counter = self.cleaned_data["counter"]
        if self.cleaned_data["remove"]:
            self.who.counters.remove(counter)
            self.who.tell(COUNTER_REMOVED, counter=counter)
        else:
            self.fill(counter, self.edits | self.change_of(counter))

    def change_of(self, counter: Counter) -> dict[str, int]:
        """A figure with a sign is added to what the counter holds by now."""
        if not tidy(self["value"].data).startswith(("+", "-")):
            return {}
        value = counter.value + self.cleaned_data["value"]
        if value < 0:
            raise Refusal(f"{counter} is at only {counter.value}.", "value")
        if value > MOST_COUNTED:
            raise Refusal(f"A counter holds at most {figure(MOST_COUNTED)}.", "value")
        return {"value": value}


@register
class Count(AboutCharacter):
    slug = "count"
    is_slight = True

    by = Number(-MOST_COUNTED, MOST_COUNTED, label="Change by", help_text="Such as +30 or -5.")

    def prepare(self) -> None:
        super().prepare()
        self.title = self.fixed("counter", self.who.counters).name

    def perform(self, dice: Dice) -> None:
        self.cleaned_data["counter"].change(self.cleaned_data["by"])
