from importlib import import_module

from django.apps import AppConfig
from django.conf import settings


class HealthConfig(AppConfig):
    name = "health"

    def ready(self) -> None:
        from campaign.journal.search.full_text import LOOKS, in_chronicle
        from campaign.play.new_campaign import sample_played
        from health.fight.search import in_bestiary
        from health.road import sample

        # After the herbarium's, which adds the places.
        sample_played.connect(sample.lay_out_way)
        LOOKS.insert(LOOKS.index(in_chronicle), in_bestiary)
        # Every kind of line is known from the start, whichever pages have been opened.
        for name in ("health.month", *(f"{app}.outlook" for app in settings.RULESETS)):
            import_module(name)
