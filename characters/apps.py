from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from campaign.journal.topic_types import register
        from characters.notes import SheetTopics

        register(SheetTopics())
