"""The bands of difficulty, by how often the party wins and how often a hero dies."""

from typing import NamedTuple

from engine.errors import UnknownName


class Band(NamedTuple):
    name: str
    least_wins: float
    most_wins: float
    deaths_under: float = float("inf")

    def holds(self, wins: float, deaths: float, slack: float = 0.0) -> bool:
        return (
            self.least_wins - slack <= wins <= self.most_wins + slack
            and deaths < self.deaths_under + slack
        )


BANDS = (
    Band("easy", 0.93, 1.0, deaths_under=0.02),
    Band("medium", 0.80, 0.93, deaths_under=0.10),
    Band("hard", 0.60, 0.80),
    Band("deadly", 0.35, 0.60),
)
OVERWHELMING = Band("overwhelming", 0.0, 0.35)
"""Worse than any that can be asked for."""


def band_of(wins: float, deaths: float) -> Band:
    """A fight that kills too often for the band of its wins belongs to a harder one."""
    fitting = (band for band in BANDS if wins >= band.least_wins and deaths < band.deaths_under)
    return next(fitting, OVERWHELMING)


def band_named(name: str) -> Band:
    for band in BANDS:
        if band.name == name.casefold():
            return band
    raise UnknownName("difficulty", name, [band.name for band in BANDS])
