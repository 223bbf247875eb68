from importlib import import_module

from django.apps import AppConfig, apps

from campaign.play.discovery import discover


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        # Their kinds of line are stored, and commands read lines without loading any view.
        for name in ("correction", "redo"):
            import_module(f"campaign.chronicle.{name}")
        for app in apps.get_app_configs():
            if not app.name.startswith("django."):
                discover(app.name, "actions")
