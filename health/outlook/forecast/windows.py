"""How far a chart looks, and at which moments it takes its figures."""

from typing import NamedTuple

from campaign.time.clock import DAY, HOUR, MINUTE, spell


class Window(NamedTuple):
    rounds: int
    step: int

    def __str__(self) -> str:
        return spell(self.rounds)

    def marks(self, now: int) -> list[int]:
        """On round times, and so on midnights, at which the sick must stop anyway."""
        end = now + self.rounds
        return [now, *range(now - now % self.step + self.step, end, self.step), end]


WINDOWS = {
    "1h": Window(HOUR, 2 * MINUTE),
    "12h": Window(12 * HOUR, HOUR // 2),
    "3d": Window(3 * DAY, 3 * HOUR),
    "14d": Window(14 * DAY, DAY // 2),
    "30d": Window(30 * DAY, DAY),
    "45d": Window(45 * DAY, DAY),
    "90d": Window(90 * DAY, 3 * DAY),
    "360d": Window(360 * DAY, 10 * DAY),
}


def covering(rounds: int) -> str:
    return next((key for key, window in WINDOWS.items() if window.rounds >= rounds), list(WINDOWS)[-1])
