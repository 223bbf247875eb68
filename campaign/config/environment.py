"""Reading the settings that whoever runs the server can get wrong."""

import os
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

LAST_PORT = 65535
MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
UNREADABLE = "{} cannot be read. Check its port, and in a password write / as %2F, ? as %3F and # as %23."


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def number(name: str, default: int, most: int, least: int = 1) -> int:
    value = text(name) or str(default)
    if not (value.isdecimal() and least <= int(value) <= most):
        raise ImproperlyConfigured(f"{name} must be a number from {least} to {most}, not {value!r}.")
    return int(value)


def bind(default: str) -> str:
    value = text("BIND").lower() or default
    try:
        return str(ip_address("127.0.0.1" if value == "localhost" else value.strip("[]")))
    except ValueError:
        raise ImproperlyConfigured(f"BIND must be an IP address, such as 0.0.0.0, not {value!r}.") from None


def data_dir() -> Path:
    return Path(text("DATA_DIR") or user_data_path("woundwort", appauthor=False)).expanduser().resolve()


def make_data_dir() -> None:
    """Only for what may begin an installation. Reading the settings writes nothing."""
    folder = data_dir()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"DATA_DIR {folder} cannot be used: {error.strerror}.") from None
    if not os.access(folder, os.W_OK):
        raise ImproperlyConfigured(f"DATA_DIR {folder} cannot be written by this user.")
    if not known_secret_key(folder):
        _add_secret_key(folder)


def _add_secret_key(folder: Path) -> None:
    """Processes that start together may each append a key, and all then use the first."""
    with open(folder / "secret_key", "a", opener=partial(os.open, mode=0o600)) as file:
        file.write(f"{secrets.token_urlsafe(48)}\n")


def known_secret_key(folder: Path) -> str:
    try:
        return text("SECRET_KEY") or (folder / "secret_key").read_text().partition("\n")[0].strip()
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise ImproperlyConfigured(f"DATA_DIR {folder} cannot be used: {error.strerror}.") from None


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
        config = _parsed("DATABASE_URL", environ.Env.db_url_config, path="NAME")
        return config | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "woundwort.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that starts to write fails at once instead of waiting its turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            # A night's play uses more than the default of 128, and parsing one takes longer than running it.
            "cached_statements": 1024,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def mail() -> dict[str, Any]:
    """Django's EMAIL_ settings."""
    if not (url := text("EMAIL_URL")):
        return {}
    if not (port := MAIL_PORTS.get(url.partition("://")[0])):
        raise ImproperlyConfigured("EMAIL_URL must start with smtp://, smtp+tls:// or smtp+ssl://.")
    config = _parsed("EMAIL_URL", environ.Env.email_url_config, path="EMAIL_FILE_PATH")
    if not config["EMAIL_HOST"]:
        raise ImproperlyConfigured("EMAIL_URL must name a server, as in smtp+tls://mail.example.org.")
    if not f"{config['EMAIL_HOST_USER']}{config['EMAIL_HOST_PASSWORD']}".isascii():
        raise ImproperlyConfigured("EMAIL_URL needs a user and password in ASCII: no others can be sent.")
    return config | {"EMAIL_PORT": config["EMAIL_PORT"] or port, "EMAIL_TIMEOUT": 10}


def _parsed(name: str, parse: Callable[[str], dict[str, Any]], path: str) -> dict[str, Any]:
    """A slash in the password ends the host early: the port is then no number, or the path holds the @."""
    with suppress(ValueError):
        if "@" not in (config := parse(text(name)))[path]:
            return config
    raise ImproperlyConfigured(UNREADABLE.format(name))
