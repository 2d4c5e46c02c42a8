"""A planned blow against a victim as it now stands: its odds, and how a change would move them."""

from engine.hexes.grid import Cell
from engine.rules.aetherium import blow, wounds
from engine.rules.aetherium.checks import at_least
from engine.rules.aetherium.entries import Weapon
from engine.rules.aetherium.outfit import outfit_of
from engine.rules.aetherium.reactions import defences
from engine.rules.aetherium.sheet import Bear, Ruin
from engine.rules.aetherium.stats import build_of
from engine.rules.strikes import Prospect

WORTH_DODGING = 0.2
"""By default, nobody spends Arcana on a blow that is less likely than this to land."""
_DODGE_DRAWN = 0.5
"""What share of a blow's worth there is in making its victim dodge."""


class Chance:
    """`dmg`, `rating` and `dice` are what some preparation would add, for minds to weigh."""

    __slots__ = ("_build", "blow", "defences", "guard", "victim", "weapon")

    def __init__(
        self,
        stage: Ruin,
        actor: Bear,
        victim: Bear,
        weapon: Weapon,
        origin: Cell,
        *,
        cracks: bool = False,
    ) -> None:
        self.victim, self.weapon, self._build = victim, weapon, build_of(stage, victim)
        self.blow = blow.plan(stage, actor, victim, weapon, origin, cracks=cracks)
        self.defences = ready = defences(stage, actor, victim, origin)
        self.guard = ready.brace if weapon.sweeps else ready.brace + ready.distraction
        """The AR that reactions can add."""

    def needed(self, rating: int = 0) -> int:
        """The successes that hit, before any reaction."""
        armour = self.blow.armour + rating
        return armour if armour > 1 else 1

    def through(self, dmg: int = 0) -> int:
        damage = self.blow.damage + dmg - self.blow.reduction
        return damage if damage > 0 else 0

    def to_hit(self, rating: int = 0, dice: int = 0) -> float:
        """If it is rolled at all."""
        return at_least(self.blow.dice + dice, self.needed(rating) + self.guard)

    def is_dodged(self, hit: float, through: int) -> bool:
        return self.defences.can_dodge and hit >= WORTH_DODGING and through + self.blow.strain > 0

    def soaked(self, through: int) -> int:
        """By default, only what would wound."""
        return self.defences.soak and min(
            self.defences.soak, max(0, through - self.victim.sheet.life)
        )

    def share(self) -> float:
        """Of the victim's whole strength, if it lands."""
        return wounds.share(self._build, self.victim.sheet, self.through(), self.blow.strain)

    def prospect(self, dmg: int = 0, rating: int = 0, dice: int = 0) -> Prospect:
        build, sheet, strain = self._build, self.victim.sheet, self.blow.strain
        hit, through = self.to_hit(rating, dmg + dice), self.through(dmg)
        share = hit * wounds.share(build, sheet, through, strain)
        if self.is_dodged(hit, through):
            return Prospect(0.0, 0.0, share * _DODGE_DRAWN)
        cracks = through - self.soaked(through) >= wounds.endurance(build, sheet)
        drains = sheet.strain + strain > build.strain_limit
        return Prospect(hit, hit * (cracks or drains), share)

    def worth(self) -> float:
        return self.prospect().worth

    def edge(self, *, dmg: int = 0, rating: int = 0, dice: int = 0) -> float:
        """How much better it would be for a change."""
        return self.prospect(dmg, rating, dice).worth - self.prospect().worth


def best_chance(stage: Ruin, actor: Bear, victim: Bear, origin: Cell) -> Chance | None:
    """With any weapon that reaches, whatever the budget."""
    distance = stage.grid.distances(victim.cell)[origin]
    chances = [
        Chance(stage, actor, victim, weapon, origin)
        for weapon in outfit_of(stage, actor).weapons
        if distance <= weapon.range
    ]
    return max(chances, key=Chance.worth) if len(chances) > 1 else next(iter(chances), None)
