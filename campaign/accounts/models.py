import re
import secrets
import unicodedata
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.contrib.auth.hashers import is_password_usable
from django.contrib.auth.tokens import default_token_generator
from django.db import models
from django.urls import reverse
from django.utils import timezone


def new_link_key() -> str:
    # Letters and digits only: chat programs drop a link's last hyphen, and read underscores as italics.
    return secrets.token_hex(16)


def is_link_key(text: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{32}", text))


class UserManager(auth.UserManager["User"]):
    use_in_migrations = False

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=User.plain_name(username or ""))

    def named(self, name: str) -> "User | None":
        return self.filter(username=User.plain_name(name)).first()

    def any_with_password(self) -> bool:
        return any(map(is_password_usable, self.exclude(password="").values_list("password", flat=True)))

    def for_reset(self, key: str) -> "User | None":
        found = re.fullmatch("([0-9]{1,18})-([0-9a-z-]{1,80})", key)
        user = self.filter(pk=found[1]).first() if found else None
        return user if found and default_token_generator.check_token(user, found[2]) else None


class User(auth.AbstractUser):
    username = models.CharField(max_length=150, unique=True)
    display_name = models.CharField(max_length=150, blank=True)
    reset_mailed = models.DateTimeField(null=True)

    objects: ClassVar[UserManager] = UserManager()

    def __str__(self) -> str:
        return self.display_name or self.username

    def save(self, *args: Any, **options: Any) -> None:
        self.display_name = str(self)
        self.username = self.plain_name(self.username)
        super().save(*args, **options)

    @staticmethod
    def plain_name(name: str) -> str:
        """One spelling for a name, whatever capitals and spaces a phone's keyboard has added."""
        folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
        return " ".join("".join(c for c in word if c.isprintable()) for word in folded.split()).strip()

    def reset_link(self) -> str:
        """It stops working once the password is set, or the user signs in."""
        return reverse("set_password", query={"key": f"{self.pk}-{default_token_generator.make_token(self)}"})


class FirstLink(models.Model):
    """Printed at each start until an account has a password, so that only the host can make the first."""

    key = models.CharField(max_length=32, unique=True, default=new_link_key)

    def get_absolute_url(self) -> str:
        return reverse("first_account", query={"key": self.key})

    @classmethod
    def issue(cls) -> "FirstLink | None":
        cls.objects.all().delete()
        return None if User.objects.any_with_password() else cls.objects.create()

    @classmethod
    def opened_by(cls, key: str) -> "models.QuerySet[FirstLink]":
        usable = is_link_key(key) and not User.objects.any_with_password()
        return cls.objects.filter(key=key) if usable else cls.objects.none()


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        return self.filter(expires__gt=timezone.now(), campaign__deleted=None, seat__user=None)

    def opened_by(self, key: str) -> "Invitation | None":
        invitations = self.open().select_related("campaign", "seat")
        return invitations.filter(key=key).first() if is_link_key(key) else None


class Invitation(models.Model):
    """Lets in everyone who has its link or, if it names an empty seat, one person to play its characters."""

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="invitations")
    seat = models.ForeignKey("campaign.Member", models.CASCADE, null=True, related_name="+")
    key = models.CharField(max_length=32, unique=True, default=new_link_key)
    expires = models.DateTimeField()

    objects = InvitationQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return reverse("join", query={"key": self.key})

    def character_names(self) -> list[str]:
        if self.seat is None:
            return []
        shown = self.seat.characters.filter(binned=False, hidden=False, foe=False)
        return list(shown.order_by("position").values_list("name", flat=True))


class Departure(models.Model):
    """Whose an empty seat was. Only they can sit in it again, so their private notes stay theirs."""

    seat = models.OneToOneField("campaign.Member", models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")


class Reservation(models.Model):
    """A player's seat that came with an import, and waits for them with all that it wrote and read."""

    seat = models.OneToOneField("campaign.Member", models.CASCADE, related_name="reservation")


class Receipt(models.Model):
    """A form that someone has just sent, and its answer, which they get again if they send it twice."""

    key = models.CharField(max_length=64, primary_key=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    answered = models.BooleanField(default=False)
    location = models.TextField(default="")
    page = models.TextField(default="")
