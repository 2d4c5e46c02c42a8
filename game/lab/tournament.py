"""Has the battles that rate creatures fought on every core."""

import gc
import multiprocessing
import signal
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from content.store import load_library
from engine.simulate.battles import Battle, score
from engine.simulate.ratings import Ratings, battles_for, rate
from game.lab.workers import best_start_method, seldom_collecting

_BATTLES_A_LOT = 12


def hold_tournament(
    system: str, names: Sequence[str], effort: int, jobs: int, progress: Callable[[float], None]
) -> Ratings:
    """With no names it rates all the shipped creatures, and the user's own take no part."""
    library = load_library(system, homebrew=bool(names))
    subjects = names or list(library.creatures)
    planned, fought = battles_for(len(subjects), effort), 0
    context = multiprocessing.get_context(best_start_method())

    def scorer(battles: Sequence[Battle]) -> list[float]:
        nonlocal fought
        scores = []
        for one in pool.map(partial(_score, bool(names)), battles, chunksize=_BATTLES_A_LOT):
            scores.append(one)
            progress((fought := fought + 1) / planned)
        return scores

    pool = ProcessPoolExecutor(jobs, context, initializer=_start_work)
    try:
        return rate(library, system, subjects, planned, scorer)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.freeze()


def _score(homebrew: bool, battle: Battle) -> float:
    with seldom_collecting():
        return score(load_library(battle.encounter.system, homebrew=homebrew), battle)
