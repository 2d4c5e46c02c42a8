"""What an actor could usefully do as it stands, sorted by what each thing has to be aimed at."""

from collections.abc import Hashable
from typing import Generic

from engine.hexes.grid import NOWHERE, Cell
from engine.hexes.sight import SIGHT_RADIUS
from engine.rules.action import Action
from engine.rules.armoury import armoury_of
from engine.rules.repertoire import repertoire
from engine.rules.stage import Stage
from engine.rules.strikes import Charging, Preparation, Strike
from engine.world.actors import Actor, S


class Stance(Generic[S]):
    """An action that is not `is_settled` may be listed here and yet be barred."""

    def __init__(self, stage: Stage[S], actor: Actor[S]) -> None:
        known = repertoire(stage, actor)
        usable = [
            action
            for action in known.values()
            if not (action.is_settled and action.barred(stage, actor))
            if action.tempts(stage, actor)
        ]
        self.move = None if known["move"].barred(stage, actor) else known["move"]
        self.hasten = next((action for action in usable if action.purpose == "hasten"), None)

        ready = plain_strikes(stage, actor)
        self.openings = armoury_of(stage, actor, tuple(filter(_is_simple, ready)))
        self.wide_openings = tuple(strike for strike in ready if not _is_simple(strike))
        """With `openings`, the plain attacks that are to hand, whatever the budget."""
        strikes = [action for action in usable if isinstance(action, Strike)]
        self.armoury = armoury_of(stage, actor, tuple(filter(_is_simple, strikes)))
        plain = (strike for strike in self.armoury.strikes if strike.purpose == "attack")
        self.weapons = armoury_of(stage, actor, tuple(plain))
        """The same, without manoeuvres."""
        self.preparations = tuple(action for action in usable if isinstance(action, Preparation))

        taken = {*self.armoury.strikes, *self.preparations}
        rest = [action for action in usable if action not in taken and action.purpose != "hasten"]
        self.blasts = tuple(action for action in rest if action.radius and action.aim != "self")
        """They cover an area round a foe."""
        rest = [action for action in rest if action not in self.blasts]
        self.charges = tuple(action for action in rest if isinstance(action, Charging))
        self.deeds = tuple(one for one in rest if one.aim == "foe" and one not in self.charges)
        self.aids = tuple(action for action in rest if action.aim == "friend")
        self.aid_reach = max((action.reach for action in self.aids), default=0)
        own = [action for action in rest if action.aim == "self" and action.is_personal]
        self.others = tuple(a for a in rest if a.aim in ("self", "hex") and a not in own)

        worths = [(action.worth(stage, actor, NOWHERE, actor.cell), action) for action in own]
        self.own = max((one for one in worths if one[0] > 0), key=lambda one: one[0], default=None)
        """The best thing that it can do for itself, and its worth."""

        attacks = [a for a in usable if a.purpose == "attack" and a.aim == "foe"]
        edges = {edge for action in attacks if not action.is_scarce for edge in action.edges}
        edges = edges or {action.reach for action in attacks}
        self.ranges = tuple(sorted({min(edge, SIGHT_RADIUS) for edge in edges}))
        """The distances that are worth getting within."""
        self.is_idle = not (self.move or self.hasten or taken or rest or self.blasts)
        self._worths: dict[Hashable, float] = {}

    def worth(
        self, stage: Stage[S], actor: Actor[S], action: Action[S], target: Actor[S], origin: Cell
    ) -> float:
        """Of an action on someone who is in its reach and in sight; 0 if it is not allowed."""
        if not action.is_personal:
            return worth_if_allowed(stage, actor, action, target.cell, origin)
        key = action, target is actor, stage.plight(target)
        worth = self._worths.get(key)
        if worth is None:
            worth = worth_if_allowed(stage, actor, action, target.cell, origin)
            stage.rules.memory.keep(self._worths, key, worth)
        return worth


def stance_of(stage: Stage[S], actor: Actor[S]) -> Stance[S]:
    rules = stage.rules
    key = stage.footing_on(actor), stage.scene.fight is None, rules.footing(stage, actor)
    return rules.stances.get(key) or rules.memory.intern(rules.stances, key, Stance(stage, actor))


def worth_if_allowed(
    stage: Stage[S], actor: Actor[S], action: Action[S], cell: Cell, origin: Cell
) -> float:
    if action.is_hopeless(stage, cell, origin):
        return 0.0
    if not action.is_settled and action.barred(stage, actor):
        return 0.0
    if action.refuses(stage, actor, cell, origin):
        return 0.0
    return action.worth(stage, actor, cell, origin)


def plain_strikes(stage: Stage[S], actor: Actor[S]) -> list[Strike[S]]:
    """The attacks that are ready to hand, and use nothing up."""
    return [
        action
        for action in repertoire(stage, actor).values()
        if isinstance(action, Strike) and action.purpose == "attack" and not action.is_scarce
        if not action.unready(stage, actor)
    ]


def _is_simple(strike: Strike[S]) -> bool:
    return (
        strike.spread.shape == "single" and strike.is_settled and not isinstance(strike, Charging)
    )
