from functools import cache

from django.contrib.staticfiles.storage import StaticFilesStorage


class StaticFiles(StaticFilesStorage):
    """Remembers each address, as the server's storage does."""

    def __init__(self, **options):
        super().__init__(**options)
        self.url = cache(super().url)
