from collections.abc import Callable

from django.db import models

from campaign.models import Member
from campaign.models.campaign import address

# Of the earlier pictures of one map or character.
MOST_FORMER = 20

PictureIds = Callable[[Member], models.QuerySet]
_SOURCES: list[PictureIds] = []


def shows(ids_for: PictureIds) -> PictureIds:
    """Register where an app shows pictures: `ids_for(member)` selects the ids that the member may see."""
    _SOURCES.append(ids_for)
    return ids_for


def picture_url(campaign_id: int, picture_id: int) -> str:
    return address("picture", campaign_id, picture_id)


class PictureManager(models.Manager["Picture"]):
    def get_queryset(self) -> models.QuerySet["Picture"]:
        return super().get_queryset().defer("data", "thumbnail")

    def visible_to(self, member: Member) -> models.QuerySet["Picture"]:
        shown = models.Q(pk__in=[])
        for ids_for in _SOURCES:
            shown |= models.Q(pk__in=ids_for(member))
        return self.filter(shown, campaign=member.campaign_id)


class Picture(models.Model):
    """WebP bytes in a row, where every server can read them and a backup takes them along.

    Its manager leaves the bytes unloaded. `select_related` would not, so pages use the id alone.
    """

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")
    uploader = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    data = models.BinaryField()
    thumbnail = models.BinaryField()

    objects = PictureManager()

    class Meta:
        base_manager_name = "objects"

    def get_absolute_url(self) -> str:
        return picture_url(self.campaign_id, self.pk)

    def keep(self, uploader: Member) -> "Picture":
        self.campaign_id, self.uploader = uploader.campaign_id, uploader
        self.save()
        return self
