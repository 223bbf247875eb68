"""A place's map, and the pins on it. Like pages, they are outside undo and keep a history of their own."""

from django.db import models

from campaign.forms.bounds import within
from campaign.journal.models.topic import Visible
from campaign.models import Member
from campaign.models.campaign import address
from campaign.pictures.pieces import LONGEST_SHARP_SIDE
from herbarium.models.area import Area

# A pin stands so many parts in `ACROSS` from the left and from the top, so it outlasts a sharper picture.
ACROSS = 10_000


class MapQuerySet(models.QuerySet["Map"]):
    def visible_to(self, member: Member) -> "MapQuerySet":
        return self.filter(area__in=Area.objects.visible_to(member), binned=False)

    def kept_for(self, member: Member) -> "MapQuerySet":
        """Those whose history the member may read, removed or not."""
        return self.filter(area__in=Area.objects.visible_to(member)) if member.is_gm else self.none()


class Map(models.Model):
    """Seen by whoever sees its place."""

    area = models.OneToOneField(Area, models.CASCADE, related_name="map")
    picture = models.ForeignKey("pictures.Picture", models.CASCADE, related_name="+")
    width = models.IntegerField(validators=within(1, LONGEST_SHARP_SIDE))
    height = models.IntegerField(validators=within(1, LONGEST_SHARP_SIDE))
    km_across = models.IntegerField(null=True, validators=within(1, 100_000))
    binned = models.BooleanField(default=False)

    objects = MapQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Map of {self.area.name}"

    @property
    def sharp_pieces(self) -> models.QuerySet["MapPiece"]:
        return self.pieces.filter(former=None)

    def get_absolute_url(self) -> str:
        return address("map", self.area.campaign_id, self.area_id)


class FormerPicture(models.Model):
    """A picture that a map had until it was replaced. For GMs alone, since it may have shown too much."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="former_pictures")
    picture = models.ForeignKey("pictures.Picture", models.CASCADE, related_name="+")
    width = models.IntegerField(validators=within(1, LONGEST_SHARP_SIDE))
    height = models.IntegerField(validators=within(1, LONGEST_SHARP_SIDE))
    changed_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")


class MapPiece(models.Model):
    """A sharp part of a large map, whose own picture is an overview. It is seen with that picture."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="pieces")
    former = models.ForeignKey(FormerPicture, models.CASCADE, null=True, related_name="pieces")
    picture = models.ForeignKey("pictures.Picture", models.CASCADE, related_name="+")
    left = models.IntegerField(validators=within(0, LONGEST_SHARP_SIDE))
    top = models.IntegerField(validators=within(0, LONGEST_SHARP_SIDE))
    right = models.IntegerField(validators=within(0, LONGEST_SHARP_SIDE))
    bottom = models.IntegerField(validators=within(0, LONGEST_SHARP_SIDE))


class PinQuerySet(models.QuerySet["Pin"]):
    def visible_to(self, member: Member) -> "PinQuerySet":
        pins = self.filter(Visible(member), map__in=Map.objects.visible_to(member))
        return pins if member.is_gm else pins.filter(secret=False)


class Pin(models.Model):
    """Seen by whoever sees both its map and what it leads to, and if `secret` by GMs alone."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="pins")
    topic = models.ForeignKey("journal.Topic", models.CASCADE, related_name="pins")
    x = models.IntegerField(validators=within(0, ACROSS))
    y = models.IntegerField(validators=within(0, ACROSS))
    secret = models.BooleanField(default=False)

    objects = PinQuerySet.as_manager()


class FormerPin(models.Model):
    """A pin as it stood before it was changed or removed. For GMs alone."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="former_pins")
    pin = models.ForeignKey(Pin, models.SET_NULL, null=True, related_name="+")
    topic = models.ForeignKey("journal.Topic", models.CASCADE, related_name="+")
    x = models.IntegerField(validators=within(0, ACROSS))
    y = models.IntegerField(validators=within(0, ACROSS))
    secret = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    changed_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
