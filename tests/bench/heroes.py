from campaign.accounts.models import User
from campaign.play.new_campaign import create_campaign
from campaign.play.script import Script
from campaign.time.calendar import Date
from health.darkmaster.sample import GEAR

SPELLS = [
    {"name": "Mend", "effect": "heal", "amount": "2d10"},
    {"name": "Hearten", "effect": "timed", "time": "3 rounds", "modifier": 10},
    {"name": "Glimmer"},
    {"name": "Whisper"},
]


def hurt_party(name):
    """Six heroes with gear, two of them with spells, hurt in ways that a year of rest heals wholly."""
    script = Script(create_campaign(User.objects.create(username=name), name, "darkmaster", Date(1, 1, 1)))
    script.do("add_area", name="Wood", environment="Forest", vegetation="abundant", here=True)
    for number in range(6):
        sheet = {"body": 70 + 9 * number, "healer": 40, "nature": 40, "kit": True, "bandages": 2}
        script.do("new_character", name=f"Hero {number}", **sheet)
        who, (weapon, armor) = script.party.characters[-1], GEAR[number % len(GEAR)]
        script.edit("edit_skills", who=who, wandering_bonus=200, blunt_ranks=6, healing_ranks=5)
        script.do("pin_skills", who=who, favourites=["wandering", "perception", "healer"])
        script.do("wield", who=who, weapon=weapon)
        script.do("wear", who=who, armor=armor)
        script.do("add_item", who=who, supply="ration", count=40)
        for spell in SPELLS if number < 2 else ():
            script.do("spell", who=who, lore="healing", cost=2, **spell)
        script.do("add_dose", who=who, kind="mending", count=2)
        script.do("injure", who=who, penalty=25 + 7 * number, name="cracked ribs", treated=True)
        script.do("critical", who=who, hp=30 + 5 * number, penalty=10)
    for hero in script.party.characters:
        script.do("add_counter", who=hero, name="Arrows", value=14)
    return script
