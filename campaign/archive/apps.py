from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.utils.module_loading import autodiscover_modules


class ArchiveConfig(AppConfig):
    name = "campaign.archive"

    def ready(self) -> None:
        """An app's `exports` module says who gets which of its rows, and what an import may hold."""
        from campaign.archive import journal_exports  # noqa: F401
        from campaign.archive.deletion import purge

        autodiscover_modules("exports")
        user_logged_in.connect(purge)
