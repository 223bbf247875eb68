from typing import Any

from django import forms

from campaign.forms.fields import Name, Number, Suggesting, flag
from campaign.journal.models import Entry, Topic, Visibility
from campaign.journal.rendering import LinkTargets
from campaign.journal.saving import create_entry
from campaign.models import Member
from campaign.models.folded import key_of
from campaign.pictures.fields import SharpPictureField
from campaign.refusal import Refusal
from herbarium.maps.history import remember
from herbarium.models import Area, Map, Pin
from herbarium.models.map import ACROSS

MOST_SUGGESTED, MOST_PINS = 500, 1000


class MapForm(forms.Form):
    picture = SharpPictureField(label="Picture of the map")
    km_across = Number.of(
        Map,
        "km_across",
        label="Kilometres from its left edge to its right",
        required=False,
        help_text="With a scale, two pins suggest the distance of a journey.",
    )

    def __init__(self, member: Member, map_: Map | None, *sent: Any) -> None:
        super().__init__(*sent)
        self.label_suffix, self.initial["km_across"] = "", map_ and map_.km_across
        self.fields["picture"].required = not map_
        if not member.is_gm:
            del self.fields["km_across"]


def _percent(label: str) -> forms.DecimalField:
    widget = forms.NumberInput({"step": "any"})
    return forms.DecimalField(label=label, min_value=0, max_value=100, initial=50, widget=widget)


class PinForm(forms.Form):
    name = Name.of(
        Topic,
        "name",
        label="Leads to",
        widget=Suggesting,
        help_text="A place, page, character or herb. If it has a pin here already, that pin moves.",
    )
    new = flag("It is a new place")
    x = _percent("From the left, %")
    y = _percent("From the top, %")
    secret = flag("GM only")

    def __init__(self, member: Member, data: Any, pin: Pin | None = None) -> None:
        super().__init__(data, label_suffix="", auto_id="pin_%s")
        self.member = member
        pages = Entry.objects.visible_to(member).filter(at=None).order_by("-kind", "folded")
        self.fields["name"].widget.suggestions = pages.values_list("name", flat=True)[:MOST_SUGGESTED]
        if pin:
            spot = {"x": pin.x * 100 / ACROSS, "y": pin.y * 100 / ACROSS}
            self.initial.update(spot, name=pin.topic.name, secret=pin.secret)
        if not member.is_gm:
            del self.fields["secret"]

    def save(self, map_: Map, moving: Pin | None) -> bool:
        """Returns whether a pin that was there has moved. The caller holds the campaign's lock."""
        data, pins = self.cleaned_data, Pin.objects.visible_to(self.member).filter(map=map_)
        is_same = moving and moving.topic.folded == key_of(data["name"])
        topic = moving.topic if moving and is_same else self._topic(map_)
        # Someone else may have moved or removed it meanwhile.
        pin = (pins.filter(pk=moving.pk) if moving else pins.filter(topic=topic)).first() or Pin(map=map_)
        if not pin.pk and pins.count() >= MOST_PINS:
            raise Refusal(f"A map holds {MOST_PINS:,} pins. Give a part of it a map of its own.")
        x, y = round(data["x"] * ACROSS / 100), round(data["y"] * ACROSS / 100)
        if has_moved := bool(pin.pk) and (pin.topic_id, pin.x, pin.y) != (topic.pk, x, y):
            remember(pin, self.member)
        # Only a form that showed the pin as secret can reveal it.
        pin.secret = data.get("secret", False) or (pin.secret and not moving)
        pin.topic, pin.x, pin.y = topic, x, y
        pin.save()
        return has_moved

    def _topic(self, map_: Map) -> Topic:
        name, key = self.cleaned_data["name"], key_of(self.cleaned_data["name"])
        if topic := LinkTargets(self.member, names={key}).follow(None, False, key):
            return topic
        if not self.cleaned_data["new"]:
            raise Refusal("Nothing has that name. Check it, or tick “It is a new place”.")
        is_secret = self.cleaned_data.get("secret") or map_.area.hidden
        readers = Visibility.GM if is_secret else Visibility.EVERYONE
        page = create_entry(self.member, name, kind=Entry.Kind.PLACE.value, visibility=readers.value)
        Area.objects.filter(page=page).update(within=map_.area)
        return page.topic
