"""The parts of the body that a few typed words name, and where each lies on the figure."""

import re
from typing import NamedTuple

from campaign.words import fold


class Part(NamedTuple):
    # From the figure's middle line and its crown. A part off that line is one of a pair.
    x: int
    y: int
    other_names: str = ""
    # What goes when it is lost. Head and trunk have nothing here.
    limb: tuple[str, ...] = ()


ARM, LEG = ("arm", "forearm", "hand"), ("thigh", "shin", "foot")
PARTS = {
    "head": Part(0, 17, "skull scalp brow forehead temple concussion concussed"),
    "eye": Part(7, 31, "eyelid eyebrow"),
    "ear": Part(18, 36),
    "face": Part(0, 45, "nose jaw cheek cheekbone chin mouth lip tooth teeth tongue"),
    "neck": Part(0, 65, "throat windpipe"),
    "collarbone": Part(19, 76, "collar clavicle"),
    "chest": Part(0, 98, "breast breastbone sternum heart lung rib ribcage"),
    "back": Part(0, 116, "spine backbone"),
    "body": Part(0, 130, "torso trunk"),
    "side": Part(22, 136, "flank kidney"),
    "belly": Part(0, 152, "abdomen stomach gut liver waist"),
    "groin": Part(0, 186, "pelvis buttock"),
    "shoulder": Part(39, 88, "armpit", ARM),
    "arm": Part(45, 118, "bicep", ARM),
    "elbow": Part(51, 141, "", ARM[1:]),
    "forearm": Part(58, 163, "", ARM[1:]),
    "wrist": Part(67, 187, "", ARM[2:]),
    "hand": Part(72, 200, "palm fist", ARM[2:]),
    "finger": Part(76, 215, "thumb knuckle", ("finger",)),
    "hip": Part(27, 180, "", LEG),
    "thigh": Part(21, 218, "hamstring femur", LEG),
    "leg": Part(21, 244, "", LEG),
    "knee": Part(21, 270, "kneecap", LEG[1:]),
    "shin": Part(21, 306, "calf calves", LEG[1:]),
    "ankle": Part(20, 348, "", LEG[2:]),
    "foot": Part(22, 363, "feet heel", LEG[2:]),
    "toe": Part(29, 371, "", ("toe",)),
}
NAMED = {name: key for key, part in PARTS.items() for name in (key, *part.other_names.split())}
SIDES = {"left": ("left",), "l": ("left",), "right": ("right",), "r": ("right",), "both": ("right", "left")}
LIMBS = [f"{side} {limb}" for limb in ("arm", "hand", "leg", "foot") for side in ("left", "right")]
SUGGESTED = ["head", "neck", "ribs", "belly", "back", *LIMBS]


class BodyPlace(NamedTuple):
    name: str
    # The character's own left or right, if that was said.
    side: str = ""

    @property
    def part(self) -> Part:
        return PARTS[self.name]


def _named(word: str) -> str | None:
    return NAMED.get(word) or NAMED.get(word.removesuffix("s"))


def places_in(text: str) -> list[BodyPlace]:
    """Every place that is named, as in "gashed left thigh", "arm (right)" or "back of both hands"."""
    words = re.findall(r"\w+", fold(text))
    found: list[BodyPlace] = []
    sides: tuple[str, ...] = ()
    for word, following in zip(words, [*words[1:], ""], strict=False):
        sides = SIDES.get(word, sides)
        qualifies = word in ("back", "side") and (following == "of" or _named(following))
        if (name := _named(word)) and not qualifies:
            is_pair = PARTS[name].x and word in (f"{name}s", "feet") and name not in ("finger", "toe")
            found += [BodyPlace(name, side) for side in sides or (SIDES["both"] if is_pair else ("",))]
            sides = ()
    if sides and found and not found[-1].side:
        found[-1:] = [BodyPlace(found[-1].name, side) for side in sides]
    return list(dict.fromkeys(found))
