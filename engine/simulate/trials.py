"""One encounter, fought again and again. Each fight depends only on the seed and its number."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

import msgspec
from msgspec.structs import FieldInfo, fields, replace

from engine.dice.stream import Dice
from engine.entries.encounters import Encounter
from engine.entries.library import Library
from engine.hexes.grid import NOWHERE, Cell
from engine.rules import fight
from engine.rules.registry import with_rules
from engine.rules.stage import Stage
from engine.rules.system import Rules
from engine.simulate.adjustments import adjusted
from engine.simulate.muster import muster
from engine.simulate.referee import Umpire
from engine.world.actors import Actor, Side, State, Status
from engine.world.commands import drive
from engine.world.state import Options, Verdict

_NO_OPTIONS = Options(seed="", system="", hero="")


class Combatant(NamedTuple):
    name: str
    kind: str
    side: Side
    cell: Cell


class Fate(NamedTuple):
    """How one combatant came out of one fight."""

    status: Status
    vigour: float
    fell_at: Cell
    """Where it first dropped; NOWHERE if it never did."""
    dealt: int
    taken: int
    spent: Mapping[str, int]
    """What it has less of than it began with, by name: Destiny, bullets, draughts."""


class Result(NamedTuple):
    verdict: Verdict
    rounds: int
    actor_turns: int
    attacks: int
    hits: int
    fates: tuple[Fate, ...]
    """In the order of the roster."""


class Trials(Protocol):
    @property
    def roster(self) -> tuple[Combatant, ...]:
        """The first side and then the second. Those who are summoned in a fight are left out."""

    @property
    def harm_unit(self) -> str: ...

    def fight(self, number: int, veterans: bytes = b"") -> Result:
        """With `veterans` from an earlier fight, the first side begins as that one left it."""

    def veterans(self) -> bytes:
        """The first side after the latest fight, with its wounds and what it has left."""


def prepare(library: Library, encounter: Encounter) -> Trials:
    def start[S](rules: Rules[S]) -> Trials:
        return _Trials(muster(rules, encounter))

    return with_rules(encounter.system, adjusted(library, encounter), start)


def dice_for(seed: str, number: int) -> Dice:
    """A whole fight draws on one stream."""
    return Dice(seed, "fight", number)


def carry_over[S](stage: Stage[S], veterans: bytes) -> None:
    """Puts the first side, as an earlier fight left it, in the places of this one's."""
    world = msgspec.msgpack.decode(veterans, type=stage.rules.world_type)
    fresh = [actor for actor in stage.world.actors if actor.side == "party"]
    for actor, veteran in zip(fresh, world.actors, strict=False):
        actor.sheet, actor.gear, actor.traits = veteran.sheet, veteran.gear, veteran.traits
        if veteran.status in ("down", "dead"):
            stage.set_status(actor, veteran.status)
        stage.refresh(actor)
        stage.rules.stand_down(stage, actor)


class _Trials[S]:
    def __init__(self, stage: Stage[S]) -> None:
        self._stage, self._opening, self.harm_unit = stage, stage.world, stage.rules.harm_unit
        actors = stage.world.actors
        self.roster = tuple(Combatant(a.name, a.kind, a.side, a.cell) for a in actors)
        self._stocks = [stage.rules.supplies(stage, actor) for actor in actors]
        self._packed = msgspec.msgpack.encode(_lean(replace(stage.world, options=_NO_OPTIONS)))
        self._unpack = msgspec.msgpack.Decoder(stage.rules.world_type).decode

    def fight(self, number: int, veterans: bytes = b"") -> Result:
        rules, world, stocks = self._stage.rules, self._unpack(self._packed), self._stocks
        world.options = self._opening.options
        stage = self._stage = Stage(rules, world, dice_for(world.options.seed, number))
        stage.watched = False
        if veterans:
            carry_over(stage, veterans)
            stocks = [rules.supplies(stage, actor) for actor in world.actors]
        umpire = Umpire(stage)
        umpire.begin()
        drive(fight.carry_on(stage, umpire))
        drive(umpire.aftermath())
        skirmish, ledger = umpire.skirmish, stage.ledger
        assert skirmish.verdict
        fates = tuple(map(self._fate, world.actors, stocks, strict=False))
        turns = umpire.actor_turns
        return Result(skirmish.verdict, skirmish.rounds, turns, ledger.attacks, ledger.hits, fates)

    def veterans(self) -> bytes:
        stage = self._stage
        for actor in stage.world.actors:
            stage.rules.stand_down(stage, actor)
        return msgspec.msgpack.encode(stage.world)

    def _fate(self, actor: Actor[S], stock: dict[str, int]) -> Fate:
        stage, ledger = self._stage, self._stage.ledger
        left, spent = stage.rules.supplies(stage, actor), {}
        if left != stock:
            spent = {name: n for name, had in stock.items() if (n := had - left.get(name, 0)) > 0}
        return Fate(
            actor.status,
            stage.rules.vigour(actor),
            ledger.falls.get(actor.id, NOWHERE),
            ledger.dealt.get(actor.id, 0),
            ledger.taken.get(actor.id, 0),
            spent,
        )


def _lean(value: object) -> object:
    """State without the fields that are at their defaults, which is quicker to read."""
    if isinstance(value, list):
        return [_lean(item) for item in value]
    if not isinstance(value, State):
        return value
    found = ((field, getattr(value, field.name)) for field in fields(value))
    return {field.name: _lean(item) for field, item in found if item != _default(field)}


def _default(field: FieldInfo) -> object:
    return field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
