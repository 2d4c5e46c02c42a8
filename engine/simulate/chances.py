"""A chance that is estimated from a sample, and how far it can be trusted."""

from math import sqrt
from typing import NamedTuple

Z_95 = 1.959963984540054


class Chance(NamedTuple):
    times: int
    out_of: int

    @property
    def rate(self) -> float:
        return self.times / self.out_of if self.out_of else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest at 0% and 100%."""
        times, out_of = self
        if not out_of:
            return 0.0, 1.0
        widened = out_of + Z_95**2
        centre = (times + Z_95**2 / 2) / widened
        reach = Z_95 * sqrt(times * (out_of - times) / out_of + Z_95**2 / 4) / widened
        return centre - reach if times else 0.0, centre + reach if times < out_of else 1.0

    def differs_from(self, other: Chance) -> bool:
        """By more than luck would explain, at the same confidence."""
        pooled = Chance(self.times + other.times, self.out_of + other.out_of).rate
        variance = pooled * (1 - pooled) * (1 / self.out_of + 1 / other.out_of)
        return abs(self.rate - other.rate) > Z_95 * sqrt(variance)
