"""Taking actions from code, through the same forms and pipeline as a browser."""

from typing import Any

from django.http import QueryDict

from campaign.models import Event, Member
from campaign.play.action import actions_of
from campaign.play.party import Party
from campaign.play.pipeline import campaign_now, new_key, take


def as_posted(values: dict[str, Any]) -> QueryDict:
    """Rows become their references, and None and False are left out, as a browser would post them."""
    data = QueryDict(mutable=True)
    for name, value in values.items():
        if value is not None and value is not False:
            items = value if isinstance(value, list) else [value]
            data.setlist(name, [str(getattr(item, "ref", item)) for item in items])
    return data


class Script:
    def __init__(self, member: Member) -> None:
        self.member = member

    @property
    def party(self) -> Party:
        party = Party(campaign_now(self.member))
        party.reader.is_gm = self.member.is_gm
        return party

    def character(self, name: str) -> Any:
        return next(one for one in self.party.characters if one.name == name)

    def filled(self, slug: str, /, **values: Any) -> dict[str, Any]:
        """What a browser would post after opening a form and changing only `values`."""
        party = self.party
        form = actions_of(party.campaign.ruleset_key)[slug](party, self.member, asked=as_posted(values))
        links = as_posted({name: values[name] for name, f in form.fields.items() if f.widget.is_hidden})
        form = type(form)(party, self.member, asked=links)
        drawn = {field.name: field.value() for field in form}
        was = {f"initial-{name}": value for name, value in drawn.items()}
        return was | drawn | values

    def edit(self, slug: str, /, **values: Any) -> Event:
        return self.do(slug, **self.filled(slug, **values))

    def do(self, slug: str, /, **values: Any) -> Event:
        campaign = campaign_now(self.member)
        data = as_posted({"key": new_key(), "clock": campaign.clock, "confirmed": True} | values)
        return take(actions_of(campaign.ruleset_key)[slug], self.member, data)[0]
