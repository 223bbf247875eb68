"""What the chronicle says of gear, Drive and magic."""

from campaign.lines import LineKind

WIELDS = LineKind(
    "darkmaster.wields",
    "{weapon:?{who} has {weapon} in hand{shield:?, and gives up the {shield}|}|{who} has no weapon in hand}.",
    rule="H7",
)
DROPS = LineKind("darkmaster.drops_weapon", "{who} can no longer hold the {weapon}.", tone="bad", rule="H7")
WEARS = LineKind(
    "darkmaster.wears",
    "{who} wears {pieces:?{pieces:and}|no armor}.",
    "Defense {melee:signed}, and {ranged:signed} against missiles",
    rule="H5",
)
LOAD = LineKind(
    "darkmaster.load",
    "{who} is {load}{counts_as:?, which counts as {counts_as}|}.",
    "Move Rate {move} m",
    rule="H8",
)
GEAR_DESCRIBED = LineKind("darkmaster.gear_described", "{who} has {number} × {name}.", "{summary}")

_LEFT = "{left} Drive left"
BOOSTED = LineKind(
    "darkmaster.drive_boost", "{who} spends {points} Drive: +{bonus} for the scene.", _LEFT, rule="H9"
)
UNDAUNTED = LineKind(
    "darkmaster.drive_ignore", "{who} spends {points} Drive: no penalty for the scene.", _LEFT, rule="H9"
)
ROLLS_AGAIN = LineKind(
    "darkmaster.drive_reroll", "{who} spends {points} Drive to roll again.", _LEFT, rule="H9"
)
MILESTONE = LineKind(
    "darkmaster.milestone", "{who} reaches Milestone {number} of the Heroic Path.", tone="good", rule="H9"
)
DRIVE_ENDS = LineKind("darkmaster.drive_ends", "The scene that {who} spent Drive on is over.", rule="H9")

MP_CHANGED = LineKind("darkmaster.mp_changed", "{who}’s Magic Points: {was} → {now}.", rule="H10")
MP_REGAINED = LineKind(
    "darkmaster.mp_regained",
    "{who} regains {points} MP by resting.",
    "{rate} an hour → {now} of {most} MP",
    "H10",
    "good",
    routine=True,
)
SPELL_WRITTEN = LineKind(
    "darkmaster.spell_written", "{who} knows {spell}.", "{lore}, {cost} MP{does:?, {does}|}", rule="H11"
)
SPELL_REMOVED = LineKind("darkmaster.spell_removed", "{who} no longer knows {spell}.")
CASTING = LineKind("darkmaster.casting", "{who} casts {spell}")
SPELL_SAVE = LineKind("darkmaster.spell_save", "A save against it must beat {save}.", rule="H11")
CLOTTED = LineKind(
    "darkmaster.spell_clots",
    "{who}’s Bleeding {now:?falls to {now}|stops}.",
    "{was} → {now} HP a round",
    "H11",
    "good",
)
CLEANSED = LineKind(
    "darkmaster.spell_cleanses", "{who}’s {injury} is no longer Lingering.", tone="good", rule="H11"
)
EFFECT_DICE = LineKind("darkmaster.spell_dice", "{spell}")
