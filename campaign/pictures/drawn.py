from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

YEAR = 365 * 24 * 60 * 60


def drawing_response(request: HttpRequest, svg: str, version: int) -> HttpResponse:
    """Pages put the version in the address, so a browser that has the drawing need never ask again."""
    response = HttpResponse(svg, content_type="image/svg+xml")
    if request.GET.get("v") == str(version):
        patch_cache_control(response, private=True, max_age=YEAR, immutable=True)
    return response
