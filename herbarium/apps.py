from django.apps import AppConfig


class HerbariumConfig(AppConfig):
    name = "herbarium"

    def ready(self) -> None:
        from campaign.journal.shelves import register
        from herbarium import shelves

        register(shelves.Herbs())
        register(shelves.Areas())
