"""How a blow is told: one sentence, and its arithmetic."""

from campaign.lines import LineKind
from campaign.time.clock import read_span, spell
from campaign.words import capital

# For each kind of critical: a plain hit, then a slight, a bad and a terrible Critical Strike.
VERBS = {
    "cut": (
        ("nicks {}", "catches {} with a shallow cut"),
        ("scores {}", "draws a line across {}"),
        ("opens {}", "tears into {}"),
        ("lays open {}", "shears deep into {}"),
    ),
    "impact": (
        ("thumps {}", "rocks {}"),
        ("raps {}", "jars {}"),
        ("slams into {}", "batters {}"),
        ("crashes into {}", "lands with a crack on {}"),
    ),
    "pierce": (
        ("grazes {}", "pinks {}"),
        ("pricks {}", "jabs {}"),
        ("sinks into {}", "punches into {}"),
        ("skewers {}", "drives deep into {}"),
    ),
    "grapple": (
        ("jostles {}", "drags at {}"),
        ("snags {}", "tugs at {}"),
        ("wrenches {}", "clamps on {}"),
        ("crushes {}", "twists {} without mercy"),
    ),
    "fire": (
        ("singes {}", "licks at {}"),
        ("scorches {}", "blisters {}"),
        ("sears {}", "burns into {}"),
        ("chars {}", "wraps {} in flame"),
    ),
    "lightning": (
        ("stings {}", "crackles over {}"),
        ("jolts {}", "snaps at {}"),
        ("arcs into {}", "forks across {}"),
        ("blasts {}", "rips through {}"),
    ),
    "frost": (
        ("chills {}", "nips {}"),
        ("numbs {}", "rimes {}"),
        ("gnaws into {}", "freezes {}"),
        ("sheathes {} in ice", "freezes {} to the bone"),
    ),
    "dark": (
        ("brushes {}", "shadows {}"),
        ("blights {}", "creeps over {}"),
        ("withers {}", "seeps into {}"),
        ("devours {}", "blackens {} to the marrow"),
    ),
}
# The rows of a critical table from which a wound is slight, bad and terrible.
FORCES = (1, 66, 110)
HARMLESS = {
    "miss": ("misses {}", "goes wide of {}"),
    "glance": ("glances off {}", "barely touches {}"),
    "fumble": ("goes badly astray of {}: a fumble", "slips, far from {}: a fumble"),
    "landing": ("leaves {} unhurt", "only winds {}"),
}
# What a creature's attack is called in a sentence, if not by its own name.
NOUNS = {"Weapon": "weapon", "Ranged": "shot", "Grapple": "grip", "Trample": "charge", "Horns": "horn"}


def _deed(who: str, how: str, turn: int, force: int = 0, part: str = "body") -> str:
    verbs = HARMLESS.get(how) or VERBS[how][force]
    return verbs[turn].format(who if part == "body" else f"{who}’s {part}")


DEED = LineKind("darkmaster.deed", _deed)
WIELDED = LineKind("darkmaster.wielded", "{by}’s {weapon}")
A_FALL = LineKind("darkmaster.a_fall", "a fall of {metres} m")
BLOW = LineKind(
    "darkmaster.blow",
    "{source:cap} {deed}{harm:?: {harm:join , }}.",
    "{steps:join  · }",
    rule="F1",
    plain=True,
    recap="{by:?{by}|{source}} deals {who} a lasting wound",
)
HARMS = {
    "damage": LineKind("darkmaster.harm_damage", "{figure} damage"),
    "soul": LineKind("darkmaster.harm_soul", "{figure} Soul Damage"),
    "bleed": LineKind("darkmaster.harm_bleed", "Bleeding {figure}"),
    "injury": LineKind("darkmaster.harm_injury", "an Injury at −{figure}"),
}
OUT_FOR = LineKind("darkmaster.out_for", "out cold{time:? for {time:span}}")
NOTE = LineKind("darkmaster.critical_note", "For the table: {note}", rule="F7")

ATTACK_ROLL = LineKind("darkmaster.attack_roll", "{who}’s attack")
FALL_ROLL = LineKind("darkmaster.fall_roll", "{who}’s fall")
CRITICAL_ROLL = LineKind("darkmaster.critical_roll", "the Critical Strike on {who}")
ROW_DIE = LineKind("darkmaster.row_die", "the extent of {who}’s wound")

OWN_SUM = LineKind("darkmaster.own_sum", "{dice}{parts:terms} = {sum:figure}, before Defense")
SUM = LineKind("darkmaster.attack_sum", "{dice}{parts:terms} = {sum:figure}{cut:?, cut to {cut}}")
FUMBLED = LineKind("darkmaster.fumbled", "{dice}, and it is clumsy up to {clumsy}")
SURE = LineKind("darkmaster.sure_blow", "no roll against the helpless: {highest}")
CELL = LineKind("darkmaster.attack_cell", "{table} table, {armor:?{armor}|no} armor: {cell:?{cell}|a miss}")
EASED = LineKind("darkmaster.eased", "{steps:count step} milder: {severity:?{severity}|no Critical Strike}")
CRITICAL_SUM = LineKind(
    "darkmaster.critical_sum",
    "{table} critical: {dice}{parts:terms} = {sum}{when:?, {when}}{die:?, {die}}{damage:?: {damage} more}",
)
HP_LEFT = LineKind("darkmaster.hp_left", "{was:figure} → {now:figure} of {most:figure} HP")

PARRY = LineKind("darkmaster.parry", "{who} {cmb:?puts {cmb} into a parry|stops parrying}.", rule="F4")
STANDS = LineKind("darkmaster.stands", "{who} gets up.", rule="F7", plain=True)
FREED = LineKind(
    "darkmaster.freed", "The GM ends what a Critical Strike did to {who}.", rule="F7", plain=True
)
COATED = LineKind("darkmaster.coated", "{who} coats it with {poison}.", rule="F8")
COATING_SPENT = LineKind("darkmaster.coating_spent", "The coating of {who}’s weapon is used up.", rule="F8")
HELPS = LineKind(
    "darkmaster.helps",
    "{who} {help:?helps: +{help}|is no help}.",
    "{dice}{parts:terms} = {sum:figure}",
    rule="R1",
)


def critical_in_words(row: dict[str, str]) -> str:
    """What a row of a critical table does."""
    harms = [
        str(kind(figure=row[name].replace("k", f" × {row['die']}")))
        for name, kind in HARMS.items()
        if row[name]
    ]
    states = [name.title() for name in ("stunned", "prone", "held") if row[name]]
    if out := row["out"]:
        states.append(str(OUT_FOR(time=out != "open" and read_span(out))))
    if row["lose"]:
        states.append(f"loses the {row['lose']}")
    if dies := row["dies_in"]:
        states.append("dies at once" if dies == "now" else f"Dying in {spell(read_span(dies))}")
    return capital(", ".join(harms + states) or "nothing more") + "."
