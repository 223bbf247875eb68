from django.apps import AppConfig
from django.db.models.signals import post_save


class JournalConfig(AppConfig):
    name = "campaign.journal"

    def ready(self) -> None:
        from campaign.accounts import membership
        from campaign.journal import entry_topics, sample, sample_unread, saving, seats, topic_types
        from campaign.play.new_campaign import sample_played

        topic_types.register(entry_topics.EntryTopics())
        membership.PAGES.append(seats.JournalPages())
        post_save.connect(saving.follow_event, sender="campaign.Event")
        post_save.connect(entry_topics.follow_calendar, sender="campaign.Event")
        sample_played.connect(sample.write)
        sample_played.connect(sample_unread.write)
