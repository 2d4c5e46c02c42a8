import pytest

from engine.rules.registry import SYSTEMS
from tests.odds import MATCHES, compare


@pytest.mark.parametrize("system", SYSTEMS)
def test_shown_odds_agree_with_real_attacks(system):
    """`make soak` does the same with 10,000 rolls of each."""
    tallies = [tally for number in range(MATCHES) for tally in compare(system, number, 400)]
    assert [tally for tally in tallies if tally.errors > 4] == []
