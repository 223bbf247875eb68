from django.apps import AppConfig
from django.db.models.signals import post_save


class HerbariumConfig(AppConfig):
    name = "herbarium"

    def ready(self) -> None:
        from campaign.journal.topic_types import register
        from campaign.play.new_campaign import sample_played
        from herbarium import place_pages, sample, topics

        register(topics.HerbTopics())
        post_save.connect(place_pages.follow_page, sender="journal.Entry")
        post_save.connect(place_pages.follow_event, sender="campaign.Event")
        sample_played.connect(sample.write)
