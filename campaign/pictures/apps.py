from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class PicturesConfig(AppConfig):
    name = "campaign.pictures"

    def ready(self) -> None:
        """An app's `picture_access` module says who may see its pictures."""
        autodiscover_modules("picture_access")
