"""Makes up an encounter's foes, to a theme, a shape and a budget of threat. Nothing is fought."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from math import fsum, log
from statistics import fmean
from string import Template

from msgspec.structs import replace

from engine.dice.stream import Dice
from engine.entries.beings import Creature
from engine.entries.encounters import Encounter, Team, Troop
from engine.entries.library import Library
from engine.generate.encounters import cast, weakest
from engine.generate.grounds import kind_of_ground
from engine.generate.plans import LADDER, Plan, recastings
from engine.generate.shapes import MIXED, Shape, blemish
from engine.generate.themes import Theme, pool_of, themes_for
from engine.generate.threat import RANKS

WAVE_ROUND = 2
_LATE_WORTH = 0.55
"""A second wave's threat counts for this much."""
_NEAR_ENOUGH = 0.06
"""To miss the budget by this share is as bad as a blemish."""
_LEAST_THREAT = 0.05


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
        self._seed, threat = wish.seed or setting.seed, max(threat, _LEAST_THREAT)
        dice = Dice(self._seed, "composition")
        themes = [pool_of(library, wish.pool)] if wish.pool else themes_for(library, wish.theme)
        self.theme = theme = dice.weighted(
            themes, [self._aptness(one, threat, setting.map.kind) for one in themes]
        )
        if theme.sites and not setting.map.kind and not setting.map.rows:
            setting = replace(setting, map=replace(setting.map, kind=dice.choice(theme.sites)))
        self.setting = setting
        self.distances = (wish.distance,) if wish.distance else self.shape.distances
        self._members = [one.id for one in theme.members]
        self._leaders = [one.id for one in self._fit_to_lead()]
        self._distaste = {one.id: dice.fraction() for one in theme.members + theme.chiefs}
        self.first_plan = improved(
            self._draft(threat, dice),
            self.recastings,
            lambda plan: self.blemish(plan) + _miss(self.threat(plan), threat),
        )

    def recastings(self, plan: Plan) -> Iterator[Plan]:
        return recastings(plan, self._members, self._leaders)

    def threats(self, plan: Plan) -> dict[str, float]:
        """What each kind of creature brings."""
        creatures, rank = self.library.creatures, RANKS.get(LADDER[plan.rank], 1.0)
        threats = {plan.leader: self.leader_threat(plan)} if plan.leader else {}
        for heads, worth in ((plan.followers, rank), (plan.late, rank * _LATE_WORTH)):
            for name in heads:
                brought = worth * max(creatures[name].threat, _LEAST_THREAT)
                threats[name] = threats.get(name, 0.0) + brought
        return threats

    def threat(self, plan: Plan) -> float:
        return fsum(self.threats(plan).values())

    def leader_threat(self, plan: Plan) -> float:
        if not plan.leader:
            return 0.0
        threat = max(self.library.creatures[plan.leader].threat, _LEAST_THREAT)
        return threat * RANKS.get(LADDER[plan.leader_rank], 1.0)

    def blemish(self, plan: Plan) -> float:
        """Plain encounters are best, and each seed has its own taste in creatures."""
        heads = plan.followers + plan.late
        followers = [self.library.creatures[name] for name in heads]
        kinds = {*heads, plan.leader} - {""}
        return fsum(
            (
                blemish(self.shape, followers, self.leader_threat(plan) / self.threat(plan)),
                0.7 * plan.rank + (0.1 if self.shape.leader_share else 0.4) * plan.leader_rank,
                0.15 * len(set(plan.late)) + 0.25 * (len(plan.late) == 1),
                0.2 * (plan.courage is not None),
                fsum(self._distaste[name] for name in kinds) / len(kinds),
            )
        )

    def gives_quarter(self, plan: Plan) -> bool:
        names = [plan.leader] if plan.leader else plan.followers
        is_merciful = _takes_prisoners(self.library.creatures[name] for name in names)
        return self.setting.quarter or (self._mercy and is_merciful)

    def encounter(self, plan: Plan) -> Encounter:
        troops = [self._leader(plan)] if plan.leader else []
        troops += [
            Troop(creature=name, count=count, arrives=arrives, templates=_ranked(plan.rank))
            for heads, arrives in ((plan.followers, 0), (plan.late, WAVE_ROUND))
            for name, count in Counter(heads).items()
        ]
        party, old = self.setting.sides
        foes = Team(troops=tuple(troops), tactics=old.tactics, courage=plan.courage)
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

    def _fit_to_lead(self) -> list[Creature]:
        officers = [one for one in self.theme.members if one.role == "leader"]
        if not self.shape.leader_share:
            return [*self.theme.chiefs, *officers] if self.shape.kinds[0] > 1 else []
        strongest = sorted(self.theme.members, key=lambda one: one.threat)[-2:]
        return list({one.id: one for one in (*self.theme.chiefs, *officers, *strongest)}.values())

    def _draft(self, threat: float, dice: Dice) -> Plan:
        shape, members = self.shape, self.theme.members
        plan = self._led(
            Plan("", (), dice.choice(self.distances[1:-1] or self.distances)), threat, dice
        )
        left, roles = threat - self.leader_threat(plan), dice.shuffled(shape.roles)
        rankers = [one for one in members if one.role != "leader"] or members
        kinds = {one.id: one for one in cast(rankers, roles, left, dice, shape.followers[1])}
        few = list(kinds.values())[: shape.kinds[1]]
        heads = sorted(one.id for one in cast(few, roles, left, dice, shape.followers[1]))
        return plan._replace(followers=tuple(heads or [weakest(members).id] * (not plan.leader)))

    def _led(self, plan: Plan, threat: float, dice: Dice) -> Plan:
        """A boss has the rank that its share calls for. Another leader comes if there is room."""
        plans = [plan._replace(leader=name) for name in self._leaders]
        if not self.shape.leader_share:
            return dice.choice([p for p in plans if 3 * self.leader_threat(p) <= threat] or [plan])
        wanted = threat * fmean(self.shape.leader_share)
        ranked = (one._replace(leader_rank=rank) for one in plans for rank in range(len(LADDER)))
        return min(
            ranked,
            key=lambda one: _miss(self.leader_threat(one), wanted) / 9 + self._distaste[one.leader],
        )

    def _leader(self, plan: Plan) -> Troop:
        """One who can speak has a name."""
        titles = [title for title, creature in self.theme.titles if creature == plan.leader]
        name = Dice(self._seed, "leader").choice(titles or self.library.setting.aliases)
        return Troop(
            creature=plan.leader,
            name=name if titles or self.library.creatures[plan.leader].speaks else "",
            leader=True,
            templates=_ranked(plan.leader_rank),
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


def improved(
    plan: Plan, changes: Callable[[Plan], Iterable[Plan]], cost: Callable[[Plan], float]
) -> Plan:
    """Makes the best change, again and again, until none helps."""
    costs: dict[Plan, float] = {}

    def cost_of(plan: Plan) -> float:
        if plan not in costs:
            # Rounding keeps the last bit of a logarithm, which varies by machine, from choosing.
            costs[plan] = round(cost(plan), 6)
        return costs[plan]

    while (best := min([plan, *changes(plan)], key=cost_of)) != plan:
        plan = best
    return plan


def _miss(threat: float, wanted: float) -> float:
    return round((log(threat / wanted) / _NEAR_ENOUGH) ** 2, 6)


def _ranked(rank: int) -> tuple[str, ...]:
    return (LADDER[rank],) if rank else ()


def _takes_prisoners(creatures: Iterable[Creature]) -> bool:
    speakers = [creature.speaks for creature in creatures]
    return 3 * sum(speakers) >= len(speakers)
