from django.apps import AppConfig


class OutlookConfig(AppConfig):
    name = "health.outlook"

    def ready(self) -> None:
        from campaign.models.rulesets import add_house_rules
        from campaign.play.pipeline import CONFIRMATIONS
        from health.outlook.forecast.party import SHARING_DEATH
        from health.outlook.odds.deaths import death_warning

        add_house_rules(SHARING_DEATH)
        CONFIRMATIONS.append(death_warning)
