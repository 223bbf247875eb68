"""Made-up herbs, for the sample campaign of any ruleset."""

from itertools import cycle
from typing import Any

from campaign.models import Member
from campaign.play.script import Script
from herbarium.maps.sample import draw
from herbarium.models import Area, Herb, Kind
from herbarium.topics import poisons_for, save_herb

FOUND: dict[str, str] = {
    Kind.CLOTTING: "Soft, hairy leaves with a rank smell. Bruise them and press them on the cut.",
    Kind.MENDING: "A jointed stem that weeps a white gum. Bind it on warm, under a splint.",
}
# Name, environment, season and description. They take the ruleset's kinds in turn.
HEARD_OF = [
    ("Ferryman’s Cap", "Forest", "autumn", "Grows in threes on drowned timber. Dry it, and dust the cut."),
    ("Hob’s Parsley", "Marsh", "summer", "Hollow in the stem. Boil the root, and *never* the seed."),
    ("Widow’s Ivy", "Forest", "winter", "Climbs only dead wood, and is bitter enough to wake a sleeper."),
    (
        "Tinker’s Berry",
        "Hills",
        "autumn",
        "Stains the fingers for a week. Tinkers dab it on cuts.",
    ),
]


def write(script: Script, **signal: Any) -> None:
    gm = Member.objects.select_related("campaign").get(pk=script.member.pk)
    kinds, season = gm.campaign.ruleset.herb_kinds, gm.campaign.season
    for herb in Herb.objects.visible_to(gm).filter(kind__in=FOUND, description=""):
        save_herb(gm, herb, description=FOUND[herb.kind])
    here = Area.objects.visible_to(gm).filter(here=True).first()
    save_herb(
        gm,
        name="Šalvěj",
        seed=21,
        kind=Kind.REJUVENATING if Kind.REJUVENATING in kinds else kinds[0],
        environment=here.environment.name if here and here.environment else "Forest",
        season=season,
        description="Grey-green, felted, and smells of warm dust. [[Mother Teasel]] brews it **strong**.",
        gm_notes="A second cup in one day brings dreams of a lantern.",
    )
    if Kind.ANTITOXIN in kinds:
        save_herb(
            gm,
            name="Adder’s Bane",
            seed=14,
            kind=Kind.ANTITOXIN,
            poison=next(iter(poisons_for(gm)), "Adder venom"),
            environment="Hills",
            season="spring",
            description="A low rosette, on sunny stones. Chew the root, then spit.",
        )
    plain = [kind for kind in kinds if kind not in (Kind.ANTITOXIN, Kind.SPECIAL)]
    for (name, place, when, text), kind in zip(HEARD_OF, cycle(plain)):
        save_herb(gm, name=name, kind=kind, environment=place, season=when, description=text)
    unknown = Herb.objects.visible_to(gm).get(name="Ferryman’s Cap")
    script.do("add_dose", who=script.party.characters[2], herb=unknown, count=2, look="dry, leathery caps")
    save_herb(
        gm,
        name="Moonwort",
        kind=Kind.SPECIAL if Kind.SPECIAL in kinds else kinds[0],
        environment="Marsh",
        season="autumn",
        hidden=True,
        description="A single pale frond, which opens locks if it is picked at night.",
        gm_notes="Reveal it when the party follows [[The Lantern Man]].",
    )
    draw(gm)
