from django.db import models


class Picture(models.Model):
    """Kept in the database, so that a backup is one file and servers share no disk."""

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")
    data = models.BinaryField()
