"""Reading the settings that whoever runs the server can get wrong."""

import os
import re
import secrets
from functools import partial
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

LAST_PORT = 65535


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def number(name: str, default: int, most: int) -> int:
    value = text(name) or str(default)
    if not (value.isdecimal() and 1 <= int(value) <= most):
        raise ImproperlyConfigured(f"{name} must be a number from 1 to {most}, not {value!r}.")
    return int(value)


def data_dir() -> Path:
    folder = Path(text("DATA_DIR") or user_data_path("woundwort", appauthor=False)).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"DATA_DIR {folder} cannot be used: {error.strerror}.") from None
    if not os.access(folder, os.W_OK):
        raise ImproperlyConfigured(f"DATA_DIR {folder} cannot be written by this user.")
    return folder


def secret_key(folder: Path) -> str:
    """Processes that start together may each append a key, and all then use the first."""
    with open(folder / "secret_key", "a+", opener=partial(os.open, mode=0o600)) as file:
        if not file.tell():
            file.write(f"{secrets.token_urlsafe(48)}\n")
            file.flush()
        file.seek(0)
        return file.readline().strip()


def public_url() -> str:
    """As a browser would write it in an Origin header."""
    url = text("PUBLIC_URL").lower().rstrip("/")
    found = re.fullmatch(r"https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?", url)
    if url and not (found and int(found[1] or 0) <= LAST_PORT):
        raise ImproperlyConfigured(
            f"PUBLIC_URL must be an address with no path, such as https://game.example.org, not {url!r}."
        )
    return url.removesuffix(":443" if url.startswith("https:") else ":80")


def database(folder: Path) -> dict[str, Any]:
    if url := text("DATABASE_URL"):
        if not url.startswith(("postgres://", "postgresql://")):
            raise ImproperlyConfigured("DATABASE_URL must start with postgres://. Leave it unset for SQLite.")
        return environ.Env.db_url_config(url) | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "woundwort.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that starts to write fails at once instead of waiting its turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def mail() -> dict[str, Any]:
    """Django's EMAIL_ settings."""
    url = text("EMAIL_URL")
    if url and not url.startswith(("smtp://", "smtp+tls://", "smtp+ssl://")):
        raise ImproperlyConfigured("EMAIL_URL must start with smtp://, smtp+tls:// or smtp+ssl://.")
    return environ.Env.email_url_config(url) if url else {}
