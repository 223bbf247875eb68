from django.apps import AppConfig, apps

from campaign.play.discovery import discover


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        # Their kinds of line are stored, and commands read lines without loading any view.
        from campaign.chronicle import correction, redo  # noqa: F401

        for app in apps.get_app_configs():
            if not app.name.startswith("django."):
                discover(app.name, "actions")
