from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class PicturesConfig(AppConfig):
    name = "campaign.pictures"

    def ready(self) -> None:
        """An app's `pictured` module says who may see its pictures."""
        autodiscover_modules("pictured")
