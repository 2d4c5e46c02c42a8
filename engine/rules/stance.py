"""What an actor could usefully do as it stands, sorted by what each thing has to be aimed at."""

from engine.hexes.grid import NOWHERE, Cell
from engine.hexes.sight import SIGHT_RADIUS
from engine.rules.action import Action
from engine.rules.armoury import armoury_of
from engine.rules.repertoire import repertoire
from engine.rules.stage import Stage
from engine.rules.strikes import Charging, Preparation, Strike
from engine.world.actors import Actor

type _Outlook[S] = tuple[
    tuple[Action[S], ...], tuple[Strike[S], ...], Action[S] | None, tuple[float, Action[S]] | None
]
"""The actions to weigh; the strikes that are ready; Move; and the best deed for itself."""


class Stance[S]:
    """An action that is not `is_settled` may be listed here and yet be barred."""

    def __init__(self, stage: Stage[S], actor: Actor[S], outlook: _Outlook[S]) -> None:
        usable, ready, self.move, self.own = outlook
        self.hasten: Action[S] | None = None
        self.preparations: list[Preparation[S]] = []
        self.blasts: list[Action[S]] = []
        """They cover an area round a foe."""
        self.charges: list[Action[S]] = []
        self.deeds: list[Action[S]] = []
        self.aids: list[Action[S]] = []
        self.others: list[Action[S]] = []
        simple = [action for action in usable if self._sort(action) and isinstance(action, Strike)]
        self.armoury = armoury_of(stage, actor, tuple(simple))
        plain = tuple([strike for strike in simple if strike.purpose == "attack"])
        self.weapons = armoury_of(stage, actor, plain)
        """The same, without manoeuvres."""
        self.openings = armoury_of(stage, actor, tuple(filter(_is_simple, ready)))
        self.wide_openings = [strike for strike in ready if not _is_simple(strike)]
        """With `openings`, the plain attacks that are to hand, whatever the budget."""
        self.aid_reach = max((action.reach for action in self.aids), default=0)
        attacks = [a for a in usable if a.purpose == "attack" and a.aim == "foe"]
        edges = {edge for action in attacks if not action.is_scarce for edge in action.edges}
        edges = edges or {action.reach for action in attacks}
        self.ranges = sorted({min(edge, SIGHT_RADIUS) for edge in edges})
        """The distances that are worth getting within."""
        self.is_armed = bool(simple or self.deeds)
        """It has something to aim at one foe."""
        self.is_spent = not self.own and all(action.purpose == "hasten" for action in usable)
        """It can do nothing more but move."""

    def _sort(self, action: Action[S]) -> bool:
        """Lists an action, unless it is a simple strike."""
        if isinstance(action, Strike) and _is_simple(action):
            return True
        if action.purpose == "hasten":
            self.hasten = self.hasten or action
        elif isinstance(action, Preparation):
            self.preparations.append(action)
        elif isinstance(action, Charging):
            self.charges.append(action)
        elif action.radius and action.aim != "self":
            self.blasts.append(action)
        else:
            {"foe": self.deeds, "friend": self.aids}.get(action.aim, self.others).append(action)
        return False


def stance_of[S](stage: Stage[S], actor: Actor[S]) -> Stance[S]:
    rules = stage.rules
    key = stage.footing_on(actor), stage.scene.fight is None, rules.footing(stage, actor)
    return rules.stances.get(key) or rules.memory.keep(rules.stances, key, _take(stage, actor))


def _take[S](stage: Stage[S], actor: Actor[S]) -> Stance[S]:
    """Many footings come to the same stance."""
    rules, known = stage.rules, repertoire(stage, actor)
    usable: list[Action[S]] = []
    own: tuple[float, Action[S]] | None = None
    for action in known.values():
        if not action.tempts(stage, actor) or (action.is_settled and action.barred(stage, actor)):
            continue
        if action.aim != "self" or not action.is_personal or isinstance(action, Preparation):
            usable.append(action)
        elif (worth := action.worth(stage, actor, NOWHERE, actor.cell)) > (own[0] if own else 0):
            own = worth, action
    move = None if known["move"].barred(stage, actor) else known["move"]
    outlook = tuple(usable), tuple(plain_strikes(stage, actor)), move, own
    key = outlook, stage.footing_on(actor), rules.poise(stage, actor)
    stances = rules.outlooks
    return stances.get(key) or rules.memory.intern(stances, key, Stance(stage, actor, outlook))


def worth_on[S](
    stage: Stage[S], actor: Actor[S], action: Action[S], target: Actor[S], origin: Cell
) -> float:
    """Of an action on someone who is in its reach and in sight; 0 if it is not allowed."""
    if not action.is_personal:
        return worth_if_allowed(stage, actor, action, target.cell, origin)
    rules = stage.rules
    key = action, action.knack(stage, actor), target is actor, stage.plight(target)
    worth = rules.worths.get(key)
    if worth is None:
        worth = worth_if_allowed(stage, actor, action, target.cell, origin)
        rules.memory.keep(rules.worths, key, worth)
    return worth


def worth_if_allowed[S](
    stage: Stage[S], actor: Actor[S], action: Action[S], cell: Cell, origin: Cell
) -> float:
    if not action.is_settled and action.barred(stage, actor):
        return 0.0
    if action.refuses(stage, actor, cell, origin):
        return 0.0
    return action.worth(stage, actor, cell, origin)


def plain_strikes[S](stage: Stage[S], actor: Actor[S]) -> list[Strike[S]]:
    """The attacks that are ready to hand, and use nothing up."""
    return [
        action
        for action in repertoire(stage, actor).values()
        if isinstance(action, Strike) and action.purpose == "attack" and not action.is_scarce
        if not action.unready(stage, actor)
    ]


def _is_simple[S](strike: Strike[S]) -> bool:
    return (
        strike.spread.shape == "single" and strike.is_settled and not isinstance(strike, Charging)
    )
