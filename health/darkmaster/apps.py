from django.apps import AppConfig


class DarkmasterConfig(AppConfig):
    name = "health.darkmaster"

    def ready(self) -> None:
        from campaign.models.rulesets import register
        from health.darkmaster.round.rules import Fights
        from health.darkmaster.ruleset import HOUSE_RULES, Darkmaster
        from health.fight.rules import FIGHT_RULES

        register(Darkmaster(), *HOUSE_RULES)
        FIGHT_RULES[self.label] = Fights()
