from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

from django.db import models
from django.utils.module_loading import import_string

if TYPE_CHECKING:
    from campaign.play.party import Party


class State(models.Model):
    """A row of game state. A `Party` loads it, rules change it in memory, and undo restores it.

    A row lives in the plain list `kept_in` of the row that its foreign key `parent` points to.
    Rules append to and remove from those lists. They replace a JSON value, never change it in place.
    """

    parent: ClassVar[str] = "campaign"
    kept_in: ClassVar[str] = ""
    # The parent holds one such row, not a list.
    single: ClassVar[bool] = False
    # Other foreign keys that rules follow. One to a row in the bin reads as None.
    linked: ClassVar[tuple[str, ...]] = ()
    # Fields that undo leaves alone. Of those, `prose` is not even loaded.
    outside_undo: ClassVar[tuple[str, ...]] = ()
    prose: ClassVar[tuple[str, ...]] = ()
    # For rows that belong to the campaign itself: load only when a form asks for them.
    on_demand: ClassVar[bool] = False
    # There may be thousands of them, so links and forms load only those that they name: see `Party.some`.
    numerous: ClassVar[bool] = False
    # Undoing the action that made the row leaves it in place.
    lasting: ClassVar[bool] = False

    # Its place in its list, set when it is first saved there.
    position = models.IntegerField(default=0)

    id: Any
    objects: Any = models.Manager()

    class Meta:
        abstract = True

    def __init__(self, *args: Any, **fields: Any) -> None:
        super().__init__(*args, **fields)
        for name in self.lists():
            setattr(self, name, [])

    def __copy__(self) -> Self:
        """The row alone: its lists are empty, and it has fetched no related row."""
        twin, state = object.__new__(type(self)), type(self._state)()
        state.adding, state.db = self._state.adding, self._state.db
        twin.__dict__ = values = vars(self) | {"_state": state}
        for name in self.lists():
            values[name] = []
        return twin

    @classmethod
    @cache
    def children(cls) -> list[type["State"]]:
        return [model for model in state_models() if model.holder() is cls]

    @classmethod
    @cache
    def lists(cls) -> list[str]:
        return [child.kept_in for child in cls.children() if not child.single]

    @classmethod
    @cache
    def foreign_keys(cls) -> list[models.Field]:
        return [field for field in cls._meta.concrete_fields if field.is_relation]

    @classmethod
    @cache
    def holder(cls) -> Any:
        return cls._meta.get_field(cls.parent).related_model

    @classmethod
    @cache
    def tracked(cls) -> list[str]:
        """The columns that undo restores."""
        skipped = {"id", *cls.outside_undo, *cls.prose}
        return [field.attname for field in cls._meta.concrete_fields if field.name not in skipped]

    def foreseen(self) -> dict[str, Any] | None:
        """The values that hide from a look ahead what has yet to come out. None leaves the row out."""
        return {}

    @property
    def root(self) -> "State":
        """The character, area or herb that this row is part of."""
        return self if self.parent == "campaign" else getattr(self, self.parent).root

    @cached_property
    def party(self) -> "Party":
        return getattr(self, self.parent).party

    @property
    def ref(self) -> str:
        """How forms and addresses name this row."""
        return str(self.id)

    @property
    def subject(self) -> str:
        return f"{self.root._meta.model_name}:{self.root.pk}"


class Binnable(State):
    """Goes to the bin instead of being deleted, by undo too, so links and prose are never lost."""

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")
    binned = models.BooleanField(default=False)

    class Meta:
        abstract = True


# A plain import would make mypy read every model as one cycle, which it cannot finish.
apps: Any = import_string("django.apps.apps")


@cache
def state_models() -> list[type[State]]:
    return [model for model in apps.get_models() if issubclass(model, State)]
