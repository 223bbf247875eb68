from django.apps import AppConfig


class HealthConfig(AppConfig):
    name = "health"

    def ready(self) -> None:
        from campaign.play.new_campaign import sample_played
        from health.road import sample

        # After the herbarium's, which adds the places.
        sample_played.connect(sample.lay_out_way)
