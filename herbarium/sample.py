"""Made-up herbs, for the sample campaign of any ruleset."""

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


def write(script: Script, **signal: Any) -> None:
    gm = Member.objects.select_related("campaign").get(pk=script.member.pk)
    kinds, season = gm.campaign.ruleset.herb_kinds, gm.campaign.season
    for herb in Herb.objects.visible_to(gm).filter(kind__in=FOUND, description=""):
        save_herb(gm, herb, description=FOUND[herb.kind])
    here = Area.objects.visible_to(gm).filter(here=True).first()
    save_herb(
        gm,
        name="Šalvěj",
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
            kind=Kind.ANTITOXIN,
            poison=next(iter(poisons_for(gm)), "Adder venom"),
            environment="Hills",
            season="spring",
            description="A low rosette with spotted leaves, on sunny stones. Chew the root, then spit.",
        )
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
