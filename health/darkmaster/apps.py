from django.apps import AppConfig


class DarkmasterConfig(AppConfig):
    name = "health.darkmaster"

    def ready(self) -> None:
        from campaign.models.rulesets import register
        from health.darkmaster.ruleset import HOUSE_RULES, Darkmaster

        register(Darkmaster(), *HOUSE_RULES)
