"""A browser sends a host's cookies to all of its ports, so each installation names its own."""

from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest


def suffix(secret_key: str, address: str) -> str:
    """Containers may share a port number, and a copied data folder shares the key."""
    return sha256(f"cookies {address} {secret_key}".encode()).hexdigest()[:8]


def csrf_cookie(request: HttpRequest) -> dict[str, str]:
    """For scripts, which read the token anew as they post."""
    return {"csrf_cookie": settings.CSRF_COOKIE_NAME}
