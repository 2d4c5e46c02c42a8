"""What `content rate` does: it has creatures rated, and says how far the ratings can be trusted."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf, log
from statistics import fmean

from content.encounters.spelling import names_of, spelt
from content.home import home
from content.ratings import write_ratings
from content.store import load_library
from engine.simulate.beliefs import chance_of
from engine.simulate.ratings import Prediction, Ratings
from game.cli.progress import progress_bar
from game.lab.figures import Figures
from game.lab.tournament import hold_tournament

_RATIOS = (1, 1.1, 1.25, 1.5, 2, inf)


def rate_system(
    system: str, typed: Sequence[str], effort: int, jobs: int, *, write: bool, quiet: bool
) -> Figures:
    """Prints what it finds unless it is `quiet`, and gives the same as plain data."""
    library = load_library(system, homebrew=bool(typed))
    known = names_of(library, "creature", "hero")
    names = sorted({spelt(name, "creature", known) for name in typed})
    with progress_bar() as draw:
        ratings = hold_tournament(system, names, effort, jobs, lambda share: draw(share, system))
    files = write_ratings(system, ratings.threats, home() if names else None) if write else []
    old = {name: library.creatures[name].threat for name in ratings.threats}
    if not quiet:
        width = max(map(len, (system, *old)))
        print(f"{system:<{width}}  threat     was")
        for name, threat in sorted(ratings.threats.items(), key=lambda pair: pair[1]):
            print(f"{name:<{width}}  {threat:>6}  {old[name]:>6}")
        saved = [f"Saved {file}" for file in files] or ["No rating has changed."]
        print("", *_trust(ratings), *saved if write else ["--write saves them."], sep="\n")
    return {
        "system": system,
        "ratings": [{"id": n, "threat": t, "was": old[n]} for n, t in ratings.threats.items()],
        "fights": ratings.fights,
        "steepness": ratings.steepness,
        "favourite_wins": _accuracy(ratings.predictions),
        "old_favourite_wins": _accuracy(ratings.old_predictions),
        "files": list(map(str, files)),
    }


def _trust(ratings: Ratings) -> list[str]:
    lines = [
        f"These come from {ratings.fights:,} fights. In {len(ratings.predictions):,} other battles,"
        " the side with more",
        f"threat won {_accuracy(ratings.predictions):.0%} of the time; by the old ratings,"
        f" {_accuracy(ratings.old_predictions):.0%}.",
        "",
        "Threat ratio  Battles  Expected   Won",
    ]
    for low, high in pairwise(_RATIOS):
        if some := [one for one in ratings.predictions if low <= one.ratio < high]:
            ratio = f"{low} to {high}" if high < inf else f"{low} or more"
            expected = fmean(chance_of(ratings.steepness * log(one.ratio)) for one in some)
            lines.append(f"{ratio:<12}  {len(some):>7}  {expected:>8.0%}  {_accuracy(some):>4.0%}")
    return [*lines, ""]


def _accuracy(predictions: Sequence[Prediction]) -> float:
    return fmean(one.score for one in predictions)
