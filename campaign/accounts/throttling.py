"""Whom django-axes counts a failed sign-in against."""

from ipaddress import IPv6Network, ip_address
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from campaign.accounts.models import User


def client_address(request: HttpRequest) -> str | None:
    # Each proxy adds the address that it heard from. Anything before those is the client's own claim.
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), request.META.get("REMOTE_ADDR", "")]
    try:
        address = ip_address(hops[-1 - settings.PROXIES].strip())
    except (IndexError, ValueError):
        return request.META.get("REMOTE_ADDR")
    if address.version == 4:
        return str(address)
    # One household has a whole /64 of IPv6 addresses to choose from.
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False).network_address)


def name_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return User.plain_name((credentials or request.POST).get("username") or "")
