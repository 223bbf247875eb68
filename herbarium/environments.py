from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.models import Member
from herbarium.models import Area, Environment, Herb


def environments_for(member: Member) -> QuerySet[Environment]:
    """Those that are listed, and those of the herbs and areas that the member can see."""
    herbs = Herb.objects.visible_to(member).filter(environment=OuterRef("pk"))
    areas = Area.objects.visible_to(member).filter(environment=OuterRef("pk"))
    return Environment.objects.filter(
        Q(listed=True) | Exists(herbs) | Exists(areas), campaign=member.campaign_id
    )
