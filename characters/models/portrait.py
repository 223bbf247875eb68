from django.db import models

from campaign.models import Member
from characters.models.character import Character


class FormerPortraitQuerySet(models.QuerySet["FormerPortrait"]):
    def visible_to(self, member: Member) -> "FormerPortraitQuerySet":
        """For GMs and whoever sent it, since it may have shown too much."""
        formers = self.filter(character__in=Character.objects.visible_to(member))
        return formers if member.is_gm else formers.filter(picture__uploader=member.pk)


class FormerPortrait(models.Model):
    """A portrait that was replaced or removed by someone who did not send it."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    picture = models.ForeignKey("pictures.Picture", models.CASCADE, related_name="+")

    objects = FormerPortraitQuerySet.as_manager()
