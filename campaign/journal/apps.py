from django.apps import AppConfig
from django.db.models.signals import post_save


class JournalConfig(AppConfig):
    name = "campaign.journal"

    def ready(self) -> None:
        from campaign.founding import sample_played
        from campaign.journal import entries, sample, shelves, writing

        shelves.register(entries.Entries())
        post_save.connect(writing.follow_event, sender="campaign.Event")
        post_save.connect(entries.follow_calendar, sender="campaign.Event")
        sample_played.connect(sample.write)
