"""The sample party, about to take the causeway to the abbey."""

from typing import Any

from campaign.play.script import Script
from herbarium.maps.sample import ABBEY, FEN
from herbarium.models import Area


def lay_out_way(sender: Any, script: Script, **signal: Any) -> None:
    places = {one.name: one for one in script.party.all(Area)}
    script.edit("restock", ration=4)
    script.edit("travel", to=places[ABBEY], km=70, km_2=50, through_2=places[FEN], km_3=40)
