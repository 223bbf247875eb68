from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from campaign.journal.shelves import register
        from characters.notes import Sheets

        register(Sheets())
