from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import transaction

from campaign.accounts.forms import Username
from campaign.accounts.models import User
from campaign.config.network import server_url
from campaign.hosting.upgrade import bring_up_to_date
from campaign.models.rulesets import RULESETS
from campaign.play.new_campaign import create_sample


class Command(BaseCommand):
    help = "Make a sample campaign for an account, and the account if need be. Prints the campaign's id last."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--user", required=True, metavar="NAME", help="the account that will be its GM")
        parser.add_argument("--ruleset", choices=list(RULESETS), default=next(iter(RULESETS)))

    def handle(self, *, user: str, ruleset: str, **options: Any) -> None:
        try:
            name = Username().clean(user)
        except ValidationError as error:
            raise CommandError(f"--user: {' '.join(error.messages)}") from None
        bring_up_to_date(create=True)
        with transaction.atomic():
            account = User.objects.named(name) or User.objects.create_user(name)
            campaign = create_sample(account, ruleset).campaign
        if not account.has_usable_password():
            self.stdout.write(f"Set a password for {account} at {server_url()}{account.reset_link()}")
        self.stdout.write(f"{campaign} is at {server_url()}{campaign.get_absolute_url()}")
        self.stdout.write(str(campaign.pk))
