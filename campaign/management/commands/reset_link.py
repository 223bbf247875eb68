from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from campaign.accounts.models import User
from campaign.config.environment import known_secret_key
from campaign.config.network import server_url
from campaign.hosting.upgrade import bring_up_to_date


class Command(BaseCommand):
    help = "Print a one-time link that sets an account's password. It lasts three days."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the name that they sign in with")

    def handle(self, *, name: str, **options: Any) -> None:
        bring_up_to_date()
        if not known_secret_key(settings.DATA_DIR):
            raise CommandError(
                f"There is no secret key in {settings.DATA_DIR}, so the server would refuse the link. "
                "Give this command the server’s DATA_DIR or SECRET_KEY."
            )
        user = User.objects.named(name)
        if user is None:
            names = ", ".join(User.objects.order_by("username").values_list("username", flat=True)[:50])
            raise CommandError(f"No account is named {name!r}. The accounts are: {names or 'none yet'}.")
        self.stdout.write(server_url() + user.reset_link())
