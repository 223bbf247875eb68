"""Django's sessions in the database, read with a prepared query, since every request begins with one."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from campaign.models.prepared import prepared


@prepared(Session)
def _sessions(key: str) -> QuerySet[Session]:
    return Session.objects.filter(pk=key)


# Its name is part of the signature of every stored session.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for session in _sessions(self.session_key or ""):
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        return super().load()
