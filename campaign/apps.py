from django.apps import AppConfig, apps

from campaign.play.discovery import discover


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        for app in apps.get_app_configs():
            if not app.name.startswith("django."):
                discover(app.name, "actions")
