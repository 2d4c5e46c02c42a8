from types import SimpleNamespace

import pytest
from rich.console import Console

from engine.simulate.chances import Chance
from game.lab import report


def always_won(deaths):
    never, always = Chance(0, 1000), Chance(1000, 1000)
    chances = {"wins": always, "drops": always, "losses": never, "draws": never}
    return SimpleNamespace(fights=1000, deaths=Chance(deaths, 1000), mean_rounds=3, **chances)


@pytest.mark.parametrize("deaths", [0, 200])
def test_a_band_that_deaths_have_raised_says_so(deaths, capsys):
    tally, console = always_won(deaths), Console(width=report.WIDTH)
    console.print(report.headline(tally))
    console.print(report.comparison("Sweep", "", [("1", tally)]))
    console.print(report.play_styles({("full", "full"): tally}))
    text = capsys.readouterr().out
    assert ("It is hard, not easy, as someone dies in 20% of fights." in text) == bool(deaths)
    assert text.count("hard*") == text.count("* Harder than its wins") == 2 * bool(deaths)
