"""What can be linked, searched and revised. Each app puts its own here in `AppConfig.ready()`."""

from collections.abc import Mapping
from typing import Any, Protocol

from django.db.models import Model, QuerySet

from campaign.models import Campaign, Member
from campaign.models.campaign import address
from campaign.models.folded import key_of

# Plain values by field name, with no ids among them.
Values = dict[str, Any]
# A `Visibility`, and the members chosen.
Audience = tuple[str, list[int]]
# The field of GM-only notes, on whatever has a text.
NOTES = "gm_notes"


class TopicType(Protocol):
    """One kind of thing. `key` names both its model and the field of `Topic` that points to it."""

    key: str
    label: str
    model: type[Model]
    home: str = "The campaign"
    # The routes of its own page and of its list, and its folder in an export.
    route: str
    list_route: str
    folder: str
    # The field of Markdown that all its readers see, if it has one.
    text: str = ""
    # What revisions keep, with the label of each.
    fields: Mapping[str, str] = {}
    # It goes to the journal's bin, and not to one of its own.
    has_bin: bool = False

    def visible_to(self, member: Member) -> QuerySet[Any]: ...

    def in_bin(self, member: Member) -> QuerySet[Any]:
        return self.model._default_manager.none()

    def url(self, campaign_id: int, row_id: int) -> str:
        return address(self.route, campaign_id, row_id)

    def topic_id(self, row: Any) -> int | None:
        return row.topic.pk if hasattr(row, "topic") else None

    def may_edit(self, row: Any, member: Member) -> bool:
        return bool(self.text)

    def audience(self, row: Any) -> Audience:
        return "everyone", []

    def read(self, row: Any) -> Values:
        return {name: getattr(row, name) for name in self.fields}

    def write(self, row: Any, values: Values) -> None:
        """Set some of what `read` gives, or of the row's other fields, and save those alone."""
        for name, value in values.items():
            setattr(row, name, value)
        folded = ["folded"] if "name" in values else []
        row.save(update_fields=[*values, *folded] if row.pk else None)

    def namesakes(self, row: Any, member: Member, values: Values | None = None) -> QuerySet[Any]:
        """The others that the member can see and that `row` would clash with, given these values."""
        name = values["name"] if values else row.name
        return self.visible_to(member).filter(topic__folded=key_of(name)).exclude(pk=row.pk)

    def name_in_use(self, row: Any, values: Values, member: Member) -> str:
        """A name is unique only among what its writer can see, or the refusal would betray a secret."""
        other = self.namesakes(row, member, values).first()
        return f"{self.home} already has {other}. Choose another name." if other else ""

    def in_words(self, name: str, value: Any, campaign: Campaign) -> str:
        """One of its values, as the history shows it."""
        return "" if value is None else str(value)

    def keywords(self, row: Any) -> str:
        """What finds it, besides its name and text."""
        return ""


TOPIC_TYPES: dict[str, TopicType] = {}


def register(topic_type: TopicType) -> None:
    TOPIC_TYPES[topic_type.key] = topic_type


def type_of(row: Model) -> TopicType:
    return TOPIC_TYPES[str(row._meta.model_name)]
