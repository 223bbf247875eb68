from django.http import Http404, HttpResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import conditional_page, require_safe

from campaign.accounts.access import Request, seated
from campaign.models import Member
from campaign.pictures.models import Picture


@require_safe
@conditional_page
@seated
def picture(request: Request, member: Member, picture_id: int, column: str) -> HttpResponse:
    # Whoever sent a picture sees it before it is part of anything, as in a preview.
    own = Picture.objects.filter(campaign=member.campaign_id, uploader__user=request.user.pk)
    allowed = (Picture.objects.visible_to(member) | own).filter(pk=picture_id)
    data = allowed.values_list(column, flat=True).first()
    if data is None:
        raise Http404
    response = HttpResponse(data, content_type="image/webp")
    # The browser keeps the bytes, but asks each time whether it may still show them.
    patch_cache_control(response, private=True, no_cache=True)
    return response
