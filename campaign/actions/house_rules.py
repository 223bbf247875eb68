from campaign.dice import Dice
from campaign.forms.fields import flag
from campaign.lines import LineKind
from campaign.models.rulesets import HouseRule, add_house_rules, house_rules_of
from campaign.play.action import Action, register
from campaign.refusal import Refusal

add_house_rules(
    HouseRule(
        "players_move_clock",
        False,
        lambda: flag("Players may move the clock", "They get Next round and Rest. The scene stays the GM's."),
    ),
    HouseRule(
        "players_type_dice",
        True,
        lambda: flag("Players may type real dice", "When this is off, the server rolls for every player."),
    ),
)

HOUSE_RULE_SET = LineKind("house_rule_set", "House rule “{name}” is now {value}.")


@register
class EditHouseRules(Action):
    slug = "house_rules"
    title = "House rules"
    intro = "A change applies at once, even to herbs already picked. It can be undone."
    gm_only = full_page = is_edit = asks_first = True

    def prepare(self) -> None:
        campaign = self.party.campaign
        for rule in house_rules_of(campaign.ruleset_key):
            self.fields[rule.key] = rule.field()
            self.initial[rule.key] = campaign.rule(rule.key)

    def perform(self, dice: Dice) -> None:
        campaign = self.party.campaign
        changed = {key: value for key, value in self.edits.items() if value != campaign.rule(key)}
        if not changed:
            raise Refusal("Nothing was changed.")
        campaign.house_rules = campaign.house_rules | changed
        for key, value in changed.items():
            self.party.log.tell(HOUSE_RULE_SET, name=self[key].label, value=self.in_words(key, value))
