"""The figures that an emblem can bear, and which of them suits a foe."""

import re

# The right half of each charge, from top to bottom, as x and y about the middle.
CHARGES = {
    "sword": "0,-29 4,-22 4,9 13,8 13,14 2.5,14 2.5,21 5,25 0,29",
    "tower": "0,-22 3,-22 3,-16 8,-16 8,-22 15,-22 15,-10 10,-6 13,22 5,22 5,11 0,7",
    "fir": "0,-28 10,-12 5,-13 16,3 8,1 20,17 3,15 4,26 0,26",
    "crown": "0,-20 8,-2 21,-15 16,10 17,16 0,16",
    "cup": "0,-20 17,-20 14,-5 3,4 3,14 12,22 0,22",
    "axe": "0,-26 2.5,-26 2.5,-15 9,-16 16,-23 22,-9 16,5 9,-3 2.5,-4 2.5,28 0,28",
    "arrow": "0,-29 11,-11 2,-14 2,9 9,15 9,27 0,20",
    "bird": "0,-21 4,-16 3,-9 12,-12 25,-19 22,-5 17,-5 16,2 10,0 4,7 10,24 0,19",
    "oak": "0,-27 7,-20 5,-14 14,-14 9,-3 17,-1 9,9 11,14 1.5,17 1.5,27 0,27",
    "fish": "0,-27 8,-17 10,-6 17,3 8,2 3,14 12,26 0,21",
    "fox": "0,-9 7,-10 19,-23 19,-4 22,3 9,11 3,23 0,24",
    "peaks": "0,-22 10,-2 14,-9 24,15 0,15",
    "anchor": "0,-27 5,-22 2,-16 11,-16 11,-11 2.5,-11 2.5,16 13,10 10,7 21,1 18,15 0,27",
}
# After a bar come the right eye and other such spots, each as x, y and radius.
FOE_CHARGES = CHARGES | {
    "helm": "0,-13 8,-11 14,-14 16,-27 24,-13 14,0 13,22 3,25 3,9 9,4 0,3",
    "bat": "0,-8 4,-17 5,-6 14,-9 27,-15 24,5 17,0 13,11 7,6 0,21",
    "trident": "0,-29 5,-17 2,-18 2,-3 11,-6 11,-14 7,-13 14,-25 16,-2 2.5,4 2.5,28 0,28",
    "mace": "0,-28 4,-19 11,-21 10,-13 18,-9 10,-5 11,3 2.5,1 2.5,28 0,28",
    "fangs": "0,-17 22,-18 20,2 13,23 10,-4 5,6 0,-4",
    "wolf": "0,-13 6,-14 15,-27 17,-9 22,1 17,2 18,9 8,12 5,25 0,27 | 7,-2,2 0,21,3",
    "bear": "0,-17 9,-16 12,-22 19,-21 21,-15 17,-10 21,2 17,13 8,18 5,22 0,23 | 8,-3,1.8 0,11,4",
    "cat": "0,-12 7,-13 19,-22 19,-5 22,5 14,15 5,20 0,20 | 8,0,2.6 0,10,2",
    "boar": "0,-21 7,-15 21,-20 15,-7 14,3 10,12 17,10 21,1 21,14 9,19 6,25 0,25 | 7,-4,1.8 2.6,19,1.6",
    "horse": "0,-20 4,-19 10,-29 11,-15 13,-5 7,12 8,23 4,28 0,28 | 8,-7,1.8 3.4,22,1.5",
    "skull": "0,-24 11,-22 18,-13 18,-1 15,7 10,9 9,22 4,22 3,17 2,22 0,22 | 8,-4,4.6 0,7,2.2",
    "spider": "0,-13 4,-11 10,-16 10,-27 14,-14 6,-6 17,-8 24,-16 20,-4 7,-1 20,1 27,10 18,5 7,3 16,12 15,26"
    " 12,14 7,8 7,15 0,21",
    "squid": "0,-28 10,-21 12,-10 8,-1 18,3 24,-5 23,7 9,6 17,13 17,24 12,16 5,10 6,27 0,14 | 4.5,-7,2",
    "drake": "0,-27 4,-21 2,-9 8,-8 15,-23 28,-2 20,-5 17,5 12,0 5,6 10,14 3,12 1.5,21 5,22 0,30",
}
# The words in a name that say what a foe is.
NAMED = {
    "wolf": r"wol(f|ves)|[vw]argr?|hound|dog|mastiff|jackal",
    "bear": r"bear",
    "cat": r"\bcat|wildcat|lion|tiger|panther|lynx",
    "boar": r"boar|\bpig|\bhog",
    "horse": r"horse|mare|steed|pony",
    "spider": r"spider",
    "squid": r"kraken|squid|octopus",
    "fish": r"fish|shark|\beel",
    "bird": r"eagle|\bcrow|gorcrow|raven|hawk|vulture|bird",
    "bat": r"\bbat|wing",
    "drake": r"drake|dragon|wyrm|wyvern",
    "fangs": r"ghoul|vampire|snake|serpent|\brat",
    "skull": r"skeleton|zombie|ghost|wraith|lich",
    "crown": r"wight|\bking|queen|chieftain",
    "fir": r"tree",
    "tower": r"guardian|golem",
    "mace": r"troll|giant|ogre",
    "axe": r"dwergar|dwarf|redcap",
    "arrow": r"\belf|archer",
    "trident": r"mage|sorcerer|witch|demon",
    "helm": r"\borc|goblin",
    "sword": r"bandit",
}
# Any foe might bear one of these, whereas a beast would say what it is.
ARMS = ("helm", "trident", "mace", "sword", "axe")


def named_charge(name: str) -> str:
    """By the last word that tells, since a Giant Eagle is an eagle. Nothing if none does."""
    found = (
        (match.end(), charge)
        for charge, words in NAMED.items()
        for match in re.finditer(rf"({words})s?\b", name.casefold())
    )
    return max(found, default=(0, ""))[1]
