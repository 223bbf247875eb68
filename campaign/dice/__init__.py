from campaign.dice.checks import Band, Check, Cup, Roll, Throw
from campaign.dice.formula import Formula, RolledTime
from campaign.dice.sources import Dice, DieNeeded, RecordedDice, ServerDice, TypedDice

__all__ = [
    "Band",
    "Check",
    "Cup",
    "Dice",
    "DieNeeded",
    "Formula",
    "RecordedDice",
    "Roll",
    "RolledTime",
    "ServerDice",
    "Throw",
    "TypedDice",
]
