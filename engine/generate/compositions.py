"""Makes up an encounter's foes, to a theme, a shape and a budget of threat. Nothing is fought."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import fsum
from string import Template

from msgspec.structs import replace

from engine.dice.stream import Dice
from engine.entries.beings import Creature
from engine.entries.encounters import Encounter, Team, Troop
from engine.entries.library import Library
from engine.generate.companies import Company
from engine.generate.grounds import kind_of_ground
from engine.generate.plans import Plan
from engine.generate.shapes import MIXED, Shape
from engine.generate.themes import Theme, pool_of, themes_for
from engine.generate.threat import LEAST_THREAT

WAVE_ROUND = 2


@dataclass(frozen=True, kw_only=True)
class Wish:
    """What a game master asks of the foes."""

    theme: str = ""
    pool: tuple[str, ...] = ()
    """Creatures' ids, in place of a theme."""
    shape: Shape = MIXED
    seed: str = ""
    """With none, the encounter's. Another gives other foes on the same map."""
    distance: int | None = None
    """With none, it is chosen."""


def compose(library: Library, setting: Encounter, threat: float, wish: Wish) -> Encounter:
    """The setting with a new second side and a name. A map of no kind is given one to suit."""
    composer = Composer(library, setting, threat, wish)
    return composer.encounter(composer.first_plan)


class Composer:
    """It settles the theme and the map once, and then turns plans into encounters."""

    def __init__(
        self,
        library: Library,
        setting: Encounter,
        threat: float,
        wish: Wish,
        *,
        mercy: bool = False,
    ) -> None:
        """With `mercy`, foes who take prisoners are preferred, and they give quarter."""
        self.library, self.shape, self._mercy = library, wish.shape, mercy
        self._seed, threat = wish.seed or setting.seed, max(threat, LEAST_THREAT)
        dice = Dice(self._seed, "composition")
        themes = [pool_of(library, wish.pool)] if wish.pool else themes_for(library, wish.theme)
        self.theme = theme = dice.weighted(
            themes, [self._aptness(one, threat, setting.map.kind) for one in themes]
        )
        if theme.sites and not setting.map.kind and not setting.map.rows:
            setting = replace(setting, map=replace(setting.map, kind=dice.choice(theme.sites)))
        self.setting = setting
        self.distances = (wish.distance,) if wish.distance else self.shape.distances
        self.company = Company(library, theme, self.shape, self._seed)
        distance = dice.choice(self.distances[1:-1] or self.distances)
        self.first_plan = self.company.plan(threat, distance)

    def gives_quarter(self, plan: Plan) -> bool:
        names = [plan.leader] if plan.leader else plan.followers
        is_merciful = _takes_prisoners(self.library.creatures[name] for name in names)
        return self.setting.quarter or (self._mercy and is_merciful)

    def encounter(self, plan: Plan) -> Encounter:
        troops = [self._leader(plan)] if plan.leader else []
        rank = self.company.templates(plan.rank)
        troops += [
            Troop(creature=name, count=count, arrives=arrives, templates=rank)
            for heads, arrives in ((plan.followers, 0), (plan.late, WAVE_ROUND))
            for name, count in Counter(heads).items()
        ]
        party, old = self.setting.sides
        foes = Team(troops=tuple(troops), tactics=old.tactics, courage=plan.courage)
        if plan.deadline:
            foes = replace(foes, aim="survive", rounds=plan.deadline)
        return replace(
            self.setting,
            name=self._title(foes),
            sides=(replace(party, surprised=self.shape.surprises), foes),
            distance=plan.distance,
            quarter=self.gives_quarter(plan),
        )

    def _aptness(self, theme: Theme, threat: float, site: str) -> float:
        """A faction is likelier if it is at home here, and can be this strong with few enough."""
        most = self.shape.followers[1] or 3
        strongest = sorted(one.threat for one in theme.members)[-3:]
        reach = most * fsum(strongest) / len(strongest) + fsum(one.threat for one in theme.chiefs)
        roles = {one.role for one in theme.members}
        aptness = min(1.0, reach / threat) ** 4 * min(1.0, len(roles) / (self.shape.kinds[0] or 1))
        aptness *= 0.1 if site in self.library.sites and site not in theme.sites else 1
        return aptness * (0.1 if self._mercy and not _takes_prisoners(theme.members) else 1)

    def _leader(self, plan: Plan) -> Troop:
        """One who can speak has a name."""
        titles = [title for title, creature in self.theme.titles if creature == plan.leader]
        name = Dice(self._seed, "leader").choice(titles or self.library.setting.aliases)
        return Troop(
            creature=plan.leader,
            name=name if titles or self.library.creatures[plan.leader].speaks else "",
            leader=True,
            templates=self.company.templates(plan.leader_rank),
        )

    def _title(self, foes: Team) -> str:
        dice, first = Dice(self._seed, "title"), foes.troops[0]
        site = self.library.sites.get(kind_of_ground(self.library, self.setting))
        words = {
            "site": dice.choice(site.names) if site else "the field",
            "leader": first.name or f"the {self.library.creatures[first.creature].name}",
            "foes": self.theme.name,
        }
        titles = [title for title in self.shape.titles if self.theme.name or "$foes" not in title]
        title = Template(dice.choice(titles)).substitute(words)
        return title[0].upper() + title[1:]


def _takes_prisoners(creatures: Iterable[Creature]) -> bool:
    speakers = [creature.speaks for creature in creatures]
    return 3 * sum(speakers) >= len(speakers)
