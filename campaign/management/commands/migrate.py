from typing import Any

from django.core.management.commands import migrate
from django.db import connections

from campaign.hosting.schema import keeping_ids
from campaign.journal.search import search_index


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        with keeping_ids(connections[options["database"]]):
            super().handle(*args, **options)
        search_index.install(connections[options["database"]])
