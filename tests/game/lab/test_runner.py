import asyncio
import multiprocessing
from itertools import islice

import pytest
from textual.app import App

from game.lab import runner as runner_module
from game.lab.requests import Overrides, read_request
from game.lab.runner import Runner


def request(line="2 thugs vs 2 thugs"):
    return read_request([line], Overrides(map="open", distance=2))


def staffed(jobs, method):
    """Its workers have all started, so that they are sure to be given fights."""
    runner = Runner(jobs, method)
    runner.hire()
    assert [worker.pipe.poll(60) for worker in runner.workers] == [True] * (jobs - 1)
    return runner


@pytest.mark.parametrize(("jobs", "method"), [(2, "fork"), (3, "fork"), (2, "spawn")])
def test_the_findings_and_their_order_are_the_same_for_any_jobs(jobs, method, monkeypatch):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"This system cannot {method}.")
    encounters, alone, shared, here = request("3 thugs vs thug then 2 thugs"), [], [], []
    *_, expected = Runner(1).run(encounters, 16, alone.append)
    fight_batch = runner_module.fight_batch

    def counted(series, numbers, itemised):
        here.extend(numbers)
        return fight_batch(series, numbers, itemised)

    monkeypatch.setattr(runner_module, "fight_batch", counted)
    with staffed(jobs, method) as runner:
        *_, found = runner.run(encounters, 16, shared.append)
    assert (found, shared) == (expected, alone)
    assert 0 < len(here) < 16
    assert not multiprocessing.active_children()


def test_a_tiny_job_starts_no_workers():
    with Runner(4) as runner:
        assert runner.finish(request(), 1).whole.fights == 1
        assert not runner.workers


def test_a_cancelled_run_leaves_nothing_in_the_next_and_a_dead_worker_loses_nothing():
    expected = Runner(1).finish(request(), 16)
    with staffed(3, None) as runner:
        assert list(islice(runner.run(request("wolf vs 2 thugs"), 10_000), 3))
        assert runner.finish(request(), 16) == expected
        progress = runner.run(request(), 16)
        next(progress)
        for child in multiprocessing.active_children():
            child.kill()
        *_, found = progress
    assert found == expected


def test_a_textual_worker_can_run_fights_on_other_cores():
    def work():
        with staffed(2, None) as runner:
            return [found.whole.fights for found in runner.run(request(), 8)]

    async def on_screen():
        async with App().run_test() as pilot:
            return await pilot.app.run_worker(work, thread=True).wait()

    counts = asyncio.run(on_screen())
    assert counts == sorted(counts)
    assert counts[0] < counts[-1] == 8
