"""Made-up places and their maps, for the sample campaign of any ruleset."""

from functools import cache
from pathlib import Path

from PIL import Image

from campaign.journal.models import Topic
from campaign.journal.saving import create_entry, save
from campaign.models import Event, Member
from campaign.pictures.models import Picture
from campaign.pictures.pieces import Pieces
from campaign.pictures.scaling import thumbnail_of
from campaign.play.party import Party
from herbarium.maps.history import hang_map
from herbarium.models import Area, Environment, Herb, Map, Pin

VALE, FERRY, FEN, ABBEY = "The Vale of Eels", "Eelbank Ferry", "Mirkfen", "Highwater Abbey"
TEXTS = {
    VALE: "One slow river, and all that drains into it, from the moors to the sea.",
    FEN: "Black water between the alders. The causeway to [[Highwater Abbey]] is dry for half the year.",
    ABBEY: "The sisters turn nobody away, and ask only that boots are left at the gate.",
    "Heron Marsh": "Reed beds higher than a rider, downriver of [[Eelbank Ferry]].",
    "The Old Weald": "Oak and holly, and paths that the charcoal burners no longer keep.",
    "Gallows Moor": "Heather, wind and one crossbeam. The excise men ride it by day.",
    "Tanner’s Meadow": "Sweet grass upwind of the pits, along the river from [[Eelbank Ferry]].",
}
PINS = {
    VALE: {
        FERRY: (2950, 5250),
        FEN: (6650, 6700),
        ABBEY: (8350, 3350),
        "Heron Marsh": (1900, 7200),
        "The Old Weald": (4900, 3500),
        "Gallows Moor": (1900, 2900),
        "Tanner’s Meadow": (4200, 6500),
        "The Lantern Man": (5500, 7900),
    },
    FERRY: {"Mother Teasel": (6500, 4150), "Šalvěj": (7950, 6600)},
}


@cache
def _drawing(name: str) -> tuple[tuple[int, int], bytes, bytes]:
    """The files are as an upload would be kept, which spares encoding them again."""
    file = Path(__file__).parent / "samples" / f"{name}.webp"
    with Image.open(file) as image:
        return image.size, file.read_bytes(), thumbnail_of(file.read_bytes())


def _put_all_inside(vale: Area) -> None:
    """The records of places that play made must say so too, or a correction would take them out again."""
    Area.objects.filter(campaign=vale.campaign_id).exclude(pk=vale.pk).update(within=vale)
    for event in Event.objects.filter(campaign=vale.campaign_id, action="add_area"):
        for label, _, _, after, created in event.changes:
            if created and label == Area._meta.label:
                after["within_id"] = vale.pk
        inputs, subjects = event.inputs | {"within": [vale.ref]}, sorted([*event.subjects, vale.subject])
        Event.objects.filter(pk=event.pk).update(changes=event.changes, inputs=inputs, subjects=subjects)


def draw(gm: Member) -> None:
    areas = Area.objects.filter(campaign=gm.campaign_id)
    for area in areas.filter(name__in=TEXTS):
        save(area.page, gm, {"text": TEXTS[area.name]})
    for name in (VALE, FEN, ABBEY):
        create_entry(gm, name, TEXTS[name], kind="place")
    _put_all_inside(areas.get(name=VALE))
    areas.filter(name=FERRY).update(safety="safe")
    areas.filter(name=ABBEY).update(safety="haven")
    areas.filter(name=FEN).update(
        environment=Environment.entered(gm.campaign_id, "Marsh"),
        vegetation="abundant",
        terrain="rough",
        safety="unsafe",
        disease=next((key for key in gm.campaign.ruleset.diseases(Party.of(gm)) if "fever" in key), "ague"),
    )
    Herb.objects.visible_to(gm).filter(name="Moonwort", kind="special").update(only_in=areas.get(name=FEN))
    topics = dict(Topic.objects.filter(campaign=gm.campaign_id).values_list("name", "pk"))
    for name, file in ((VALE, "vale"), (FERRY, "ferry")):
        size, data, thumbnail = _drawing(file)
        hung = hang_map(areas.get(name=name), Pieces(*size, Picture(data=data, thumbnail=thumbnail), {}), gm)
        Pin.objects.bulk_create(
            Pin(map=hung, topic_id=topics[to], x=x, y=y, secret=to == "The Lantern Man")
            for to, (x, y) in PINS[name].items()
            if to in topics
        )
    Map.objects.filter(area=areas.get(name=VALE)).update(km_across=300)
