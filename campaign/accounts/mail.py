import logging
from datetime import timedelta

from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils import timezone

from campaign.accounts.models import User
from campaign.hosting.network import server_url

# Anyone can ask for a link, and must not be able to fill a mailbox.
BETWEEN_MAILS = timedelta(minutes=5)

log = logging.getLogger(__name__)


def mail_reset_links(address: str) -> None:
    now = timezone.now()
    due = User.objects.filter(email__iexact=address).exclude(reset_mailed__gt=now - BETWEEN_MAILS)
    for user in due:
        if due.filter(pk=user.pk).update(reset_mailed=now):
            # The link's host never comes from the request, which a stranger wrote.
            context = {"account": user, "link": server_url() + user.reset_link()}
            try:
                send_mail(
                    "Your Woundwort password",
                    render_to_string("accounts/reset_mail.txt", context),
                    None,
                    [user.email],
                )
            except OSError as error:
                log.error("A password link could not be mailed. Check EMAIL_URL: %s", error)
