import logging
from datetime import timedelta

from django.core.mail import get_connection, send_mail
from django.core.mail.backends.base import BaseEmailBackend
from django.template.loader import render_to_string
from django.utils import timezone

from campaign.accounts.models import User
from campaign.config.network import server_url
from campaign.refusal import Refusal

# Anyone can ask for a link, and must not be able to fill a mailbox.
BETWEEN_MAILS = timedelta(minutes=5)

log = logging.getLogger(__name__)


def mail_reset_links(address: str) -> None:
    """The mail server is called whatever the address, so a refusal tells nobody which have accounts."""
    try:
        with get_connection() as connection:
            for user in User.objects.filter(email__iexact=address):
                _mail_link(user, connection)
    except (OSError, ValueError) as error:
        log.error("The mail server could not be used. Check EMAIL_URL: %s", error)
        raise Refusal(
            "Nothing was sent: this server cannot send mail just now. Try again, or ask whoever runs it."
        ) from None


def _mail_link(user: User, connection: BaseEmailBackend) -> None:
    now, account = timezone.now(), User.objects.filter(pk=user.pk)
    if not account.exclude(reset_mailed__gt=now - BETWEEN_MAILS).update(reset_mailed=now):
        return
    # The link's host never comes from the request, which a stranger wrote.
    context = {"account": user, "link": server_url() + user.reset_link()}
    text = render_to_string("accounts/reset_mail.txt", context)
    try:
        send_mail("Your Woundwort password", text, None, [user.email], connection=connection)
    except (OSError, ValueError) as error:
        account.update(reset_mailed=None)
        log.error("The password link for %s was not mailed. Check EMAIL_URL and EMAIL_FROM: %s", user, error)
