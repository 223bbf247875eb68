from django.apps import AppConfig, apps
from django.contrib.auth.signals import user_logged_in

from campaign.play.discovery import discover


class ArchiveConfig(AppConfig):
    name = "campaign.archive"

    def ready(self) -> None:
        """An app's `exports` module says who gets which of its rows, and what an import may hold."""
        from campaign.archive import journal_exports  # noqa: F401
        from campaign.archive.deletion import purge

        for app in apps.get_app_configs():
            if not app.name.startswith("django"):
                discover(app.name, "exports")
        user_logged_in.connect(purge)
