from django.apps import AppConfig


class BattleaxeConfig(AppConfig):
    name = "health.battleaxe"

    def ready(self) -> None:
        from campaign.models.rulesets import register
        from health.battleaxe.house_rules import HOUSE_RULES
        from health.battleaxe.ruleset import Battleaxe

        register(Battleaxe(), *HOUSE_RULES)
