from campaign.lines import LineKind, Phrase
from health.road.folding import NEWS, ROLLS

WAY = "{km} km{to:? to {to}}"
GETS_READY = LineKind("gets_ready", f"The party makes ready to travel {WAY}.", rule="R7")
CHANGED = LineKind("travel_changed", "The party will go on {mounted:?mounted|on foot}{slow:?, slowly}.")
GIVEN_UP = LineKind("travel_given_up", f"The party gives up, with {WAY} still to go.")
WILL_DO = LineKind("will_do", "On the march, {who} will {doing}.", rule="R7")
TRAVELS = LineKind(
    "travels",
    "{km} km{to:? towards {to}} in {time:rough}{until:?, until {until:moment}}.",
    rule="R7",
    story="days",
    recap="the party puts {km} km behind it{to:? on the road to {to}}",
)
MARCH = LineKind(
    "march",
    "Day {day}: {km} km, making {made} of {whole}." + NEWS,
    "{pace} km a day on {terrain} ground{reasons:?: {reasons:join ; }}{rolls:? · }" + ROLLS,
    rule="R6",
)
CAMP = LineKind("camp", "The party camps." + NEWS, ROLLS, rule="R8")
HAZARD_ROLL = LineKind("hazard_roll", "the day’s hazard")
HAZARD = LineKind(
    "hazard",
    "A hazard, for you to tell.",
    "d100 {face}, at or under {chance}",
    secret=True,
    tone="bad",
    rule="R7",
)
STOPS = LineKind(
    "travel_stops",
    "The party stops with {km} km to go{why:?. {why}|, so that the table can respond.}",
    rule="T6",
)
ARRIVES = LineKind(
    "travel_ends",
    "The party {area:?reaches {area}|is at the end of its way}, after {km} km in {days:count day}.",
    "{scene:?The scene is now {scene:scene}.}",
    tone="good",
    rule="R7",
    story="days",
    recap="the party {area:?reaches {area}|comes to the end of its way}, after {km} km",
)

HELD_BACK = LineKind("held_back", "{names:and} {several:?are|is} {causes:and}")
SLOW_PACE = LineKind("slow_pace", "halved by the slow pace")
SEARCHING = LineKind("searching", "halved by foraging ({names:and})")


def are(names: list[str], causes: list[str]) -> Phrase:
    return HELD_BACK(names=names, several=len(names) > 1, causes=causes)
