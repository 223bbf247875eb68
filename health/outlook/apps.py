from django.apps import AppConfig


class OutlookConfig(AppConfig):
    name = "health.outlook"

    def ready(self) -> None:
        from campaign.play.pipeline import MISGIVINGS
        from campaign.rulesets import add_house_rules
        from health.outlook.forecast import SHARING_DEATH
        from health.outlook.peril import misgiving

        add_house_rules(SHARING_DEATH)
        MISGIVINGS.append(misgiving)
