from django.db.models import QuerySet

from campaign.journal.models import Figure, Showing
from campaign.models import Member
from campaign.pictures.models import shows


@shows
def figures(member: Member) -> QuerySet:
    return Figure.objects.visible_to(member).values("picture")


@shows
def lent(member: Member) -> QuerySet:
    return Showing.objects.current(member.campaign_id).filter(uncovers=True).values("picture")
