"""Where to go: to attack, to give aid, to close in, or to get away."""

from engine.hexes.grid import Cell
from engine.hexes.paths import UNREACHABLE
from engine.hexes.zones import Zone, cells_in
from engine.minds.character import Character
from engine.minds.choice import Choice
from engine.minds.ground import Virtue, best_part, nearest_in
from engine.minds.options import Mark, best_aid, best_blast, best_on, better
from engine.rules.circumstances import beside_foes
from engine.rules.movement import paths_for, within_reach
from engine.rules.stage import Stage
from engine.rules.stance import Stance
from engine.world.actors import Actor

WORTH_THE_TURN = 0.03
_EAGERNESS = 0.012
"""What each hex of progress toward a foe is worth, at first."""
_CLOSE_BEHIND = 3
_ARMS_LENGTH = 2


class Moves[S]:
    """The hexes that some movement reaches. Each answer is a hex, and what it costs to be there."""

    __slots__ = (
        "_actor",
        "_character",
        "_known_reach",
        "_movement",
        "_stage",
        "cost_here",
        "virtues",
    )

    def __init__(
        self,
        stage: Stage[S],
        actor: Actor[S],
        character: Character[S],
        virtues: list[Virtue[S]],
        movement: int,
    ) -> None:
        self._stage, self._actor, self._character, self.virtues = stage, actor, character, virtues
        self._movement, self._known_reach = movement, 0
        self.cost_here = best_part(1 << actor.cell, virtues)[1]

    @property
    def _reach(self) -> Zone:
        """Found only when it is needed, for many a mind is content where it is."""
        if not self._known_reach:
            self._known_reach = within_reach(self._stage, self._actor, self._movement)
        return self._known_reach

    def safest(self) -> tuple[Cell, float]:
        return self._settle(self._reach)

    def to_act(
        self,
        stance: Stance[S],
        marks: list[Mark[S]],
        needy: list[Actor[S]],
        here: Choice[S] | None,
        tempo: float,
        to_beat: float,
    ) -> tuple[Cell, Choice[S]] | None:
        """The hex from which the rest of the turn is worth most, and what it would do there."""
        stage, actor, character = self._stage, self._actor, self._character
        lie, around, best = stage.field.lie, stage.grid.around, None
        elsewhere = self._reach ^ 1 << actor.cell
        night_vision = stage.profiles[actor.id].has_night_vision
        is_ranged = stance.ranges and stance.ranges[-1] > _ARMS_LENGTH
        clear = elsewhere & ~beside_foes(stage, actor) if is_ranged else 0
        for mark in marks if stance.ranges else ():
            foe = mark[0]
            spot, in_sight = lie.spot(foe.cell), elsewhere & lie.seen_from(foe.cell, night_vision)
            for edge in stance.ranges if in_sight else ():
                if not (region := in_sight & around(foe.cell, edge)):
                    continue
                if edge > _ARMS_LENGTH:
                    # A foe who is in the open at this range has been weighed from here.
                    is_weighed = spot.distances[actor.cell] <= edge and not spot.cover[actor.cell]
                    if is_weighed and here and (here.target is not foe or not self.cost_here):
                        break
                    region = region & clear or region
                    region = region & spot.exposed_to or region
                elif is_ranged and character.edge_over(foe.kind) <= 1:
                    continue
                elif character.cunning >= 1:
                    region = region & spot.brinks or region
                origin, cost = self._settle(region)
                choice = best_on(stage, actor, stance, mark, origin, character.focus)
                for blast in () if choice else stance.blasts:
                    choice = better(choice, best_blast(stage, actor, blast, [mark], origin))
                if choice and choice.worth >= WORTH_THE_TURN:
                    score = choice.appeal * tempo - cost
                    if score > to_beat:
                        best, to_beat = (origin, choice), score
                if edge > _ARMS_LENGTH:
                    break
        for friend in needy if stance.aids else ():
            region = elsewhere & around(friend.cell, stance.aid_reach)
            if region and friend is not actor:
                origin, cost = self._settle(region)
                choice = best_aid(stage, actor, stance, friend, origin)
                if (
                    choice
                    and choice.worth >= WORTH_THE_TURN
                    and choice.appeal * tempo - cost > to_beat
                ):
                    best, to_beat = (origin, choice), choice.appeal * tempo - cost
        return best

    def toward(self, goal: Cell) -> tuple[Cell, bool]:
        """A hex on the way to a goal; and whether it is hanging back, to let the foe come."""
        actor, character = self._actor, self._character
        paths = paths_for(self._stage, actor)
        gap = paths.field(goal)[actor.cell]
        if gap >= UNREACHABLE:
            return actor.cell, True
        least, reach = max(0, gap - self._movement - 1), self._reach
        while not reach & paths.near(goal, least):
            least += 1
        forward, cost = self._settle(reach & paths.near(goal, least))
        if not cost or actor.mind.waited > character.patience:
            return forward, False
        haven, lower = best_part(self._reach, self.virtues)
        for setback in range(1, int((cost - lower) / (_EAGERNESS * (1 + actor.mind.waited))) + 1):
            if region := haven & paths.near(goal, least + setback):
                return nearest_in(self._stage.grid, region, actor.cell), True
        return forward, False

    def behind(self, leader: Actor[S], foes: list[Actor[S]]) -> Cell:
        """The safest hex near a leader."""
        grid, radius = self._stage.grid, _CLOSE_BEHIND
        while not (region := self._reach & grid.around(leader.cell, radius)):
            radius += 1
        region = best_part(region, self.virtues)[0]
        return _farthest(self._stage, region, foes) if foes else self._settle(region)[0]

    def away_from(self, threats: list[Actor[S]]) -> Cell:
        return _farthest(self._stage, self._reach, threats)

    def _settle(self, region: Zone) -> tuple[Cell, float]:
        region, cost = best_part(region, self.virtues)
        return nearest_in(self._stage.grid, region, self._actor.cell), cost


def _farthest[S](stage: Stage[S], region: Zone, threats: list[Actor[S]]) -> Cell:
    rows = [stage.grid.distances(threat.cell) for threat in threats]
    return max(cells_in(region), key=lambda cell: min(row[cell] for row in rows))
