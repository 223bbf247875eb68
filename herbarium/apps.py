from django.apps import AppConfig


class HerbariumConfig(AppConfig):
    name = "herbarium"

    def ready(self) -> None:
        from campaign.founding import sample_played
        from campaign.journal.shelves import register
        from herbarium import sample, shelves

        register(shelves.Herbs())
        register(shelves.Areas())
        sample_played.connect(sample.write)
