"""All that one use of `sim` found out."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field

from engine.entries.encounters import Encounter, Tactics
from engine.simulate.series import Findings
from engine.simulate.statistics import Tally
from game.lab.keepsakes import Keepsake
from game.lab.sweeps import Value


@dataclass
class _Work:
    encounters: Sequence[Encounter]
    planned: int
    """The fights that were asked for."""
    seconds: float = 0.0
    was_interrupted: bool = False


@dataclass
class Study(_Work):
    _: KW_ONLY
    findings: Findings
    styles: dict[tuple[Tactics, Tactics], Tally] = field(default_factory=dict)
    """Smaller samples with other tactics, which count in nothing else."""
    kept: list[Keepsake] = field(default_factory=list)

    @property
    def fights(self) -> int:
        return self.findings.whole.fights


@dataclass
class SweepStudy(_Work):
    _: KW_ONLY
    swept: str
    tallies: dict[Value, Tally] = field(default_factory=dict)
    cases: list[Sequence[Encounter]] = field(default_factory=list)
    """What was fought for each value."""

    @property
    def fights(self) -> int:
        return sum(tally.fights for tally in self.tallies.values())
