from django.apps import AppConfig


class HerbariumConfig(AppConfig):
    name = "herbarium"

    def ready(self) -> None:
        from campaign.journal.topic_types import register
        from campaign.play.new_campaign import sample_played
        from herbarium import sample, topics

        register(topics.HerbTopics())
        register(topics.AreaTopics())
        sample_played.connect(sample.write)
