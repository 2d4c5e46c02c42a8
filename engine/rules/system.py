"""What a rule system supplies: its dice, turn order, action budget, harm and sheet."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from typing import ClassVar, NamedTuple

from engine.effects.payloads import Harm
from engine.effects.terms import Check, Effort
from engine.entries.base import Entry
from engine.entries.beings import Creature
from engine.entries.library import Library
from engine.hexes.grid import Cell
from engine.hexes.zones import Zone
from engine.rules.display import Forecast, Sections, SheetView, Stat
from engine.rules.memory import Memory
from engine.rules.profile import Profile
from engine.world.actors import Actor
from engine.world.events import Modifiers, Result, Roll
from engine.world.state import World
lazy from engine.rules.action import Action
lazy from engine.rules.armoury import Armoury
lazy from engine.rules.customs import Customs
lazy from engine.rules.stage import Stage
lazy from engine.rules.stance import Stance


class Verdict(NamedTuple):
    success: bool
    degree: int
    """How well or how badly it went; at least 1."""
    rolls: tuple[Roll, ...]

    @classmethod
    def by_margin(cls, spare: int, rolls: tuple[Roll, ...]) -> Verdict:
        """From the successes that were over, or below 0 those that were missing."""
        return cls(spare >= 0, spare + 1 if spare >= 0 else -spare, rolls)


class Rules[S](ABC):
    """A rule that may ask its actor for a choice is a coroutine."""

    title: ClassVar[str]
    kinds: ClassVar[Mapping[str, type[Entry]]]
    """The shapes of its creatures and gear."""
    prompts: ClassVar[Mapping[str, str]]
    """Each kind of choice that can interrupt play, and what it is about."""
    primer: ClassVar[tuple[str, ...]]
    """The rules in a few paragraphs, for the help screen."""
    results: ClassVar[Mapping[Result, str]] = {}
    """Its own words for how an attack went."""
    has_morale: ClassVar[bool] = False
    """It decides for itself when foes run, by setting `mind.routed`."""
    epitaph: ClassVar[str] = "did not live to see it"
    """What the last page says of one of the party who was lost, after their name."""
    harm_unit: ClassVar[str]
    """What it counts harm in, in the plural."""
    healing_step: ClassVar[float] = 0.15
    """The share of a creature's strength that minds think each point of healing gives back."""
    world_type: type[World[S]]
    customs: Customs[S]

    def __init__(self, library: Library) -> None:
        self.library = library
        self.memory = Memory()
        self.profiles: dict[Hashable, Profile] = {}
        self.repertoires: dict[Profile, dict[str, Action[S]]] = {}
        self.stances: dict[Hashable, Stance[S]] = {}
        self.outlooks: dict[Hashable, Stance[S]] = {}
        self.armouries: dict[Hashable, Armoury[S]] = {}
        self.worths: dict[Hashable, float] = {}
        self.losses: dict[Hashable, float] = {}

    # Sheets

    @abstractmethod
    def new_sheet(self, creature: Creature) -> S: ...

    @abstractmethod
    def describe(self, stage: Stage[S], actor: Actor[S]) -> SheetView: ...

    @abstractmethod
    def explain(self, stage: Stage[S], actor: Actor[S]) -> Sections:
        """Every number on the sheet, with its reason."""

    @abstractmethod
    def describe_gear(self, actor: Actor[S], item: str) -> Stat:
        """An item's numbers as `why`, and as `value` whether it is in use."""

    def supplies(self, stage: Stage[S], actor: Actor[S]) -> dict[str, int]:
        """What an actor has that a fight can use up, by name. A system adds its own resources."""
        gear = self.library.gear
        return {gear[item].name: count for item, count in actor.gear.items()}

    def vigour(self, actor: Actor[S]) -> float:
        """The share of its strength that an actor has left."""
        return self.standing_vigour(actor) if actor.status == "up" else 0.0

    @abstractmethod
    def standing_vigour(self, actor: Actor[S]) -> float:
        """The `vigour` of someone who is still up."""

    @abstractmethod
    def actions(self, stage: Stage[S], actor: Actor[S]) -> list[Action[S]]:
        """The system's own actions. The list is kept for all who have the same profile."""

    # Keys, under which the minds' sums are kept. Each adds to the actor's profile, and must hold
    # all else that bears on its subject. The less that it holds besides, the faster fights run.

    def fittings(self, actor: Actor[S]) -> Hashable:
        """What on its sheet decides its `actions`. Call `stage.refresh` when that changes."""
        return None

    @abstractmethod
    def plight(self, stage: Stage[S], actor: Actor[S]) -> Hashable:
        """What decides its vigour and its checks, and what harm and healing would do to it."""

    @abstractmethod
    def poise(self, stage: Stage[S], actor: Actor[S]) -> Hashable:
        """What decides the odds and the worth of its strikes, whoever the victim."""

    @abstractmethod
    def footing(self, stage: Stage[S], actor: Actor[S]) -> Hashable:
        """Its poise, and what decides which actions are barred, tempt it, or help it personally."""

    @abstractmethod
    def aspect(self, stage: Stage[S], actor: Actor[S], victim: Actor[S], origin: Cell) -> Hashable:
        """What else decides a strike from `origin`, besides range, cover and the victim's hex."""

    # Turns

    @abstractmethod
    def surprise(self, stage: Stage[S], actor: Actor[S]) -> None: ...

    @abstractmethod
    def turn_order(self, stage: Stage[S], fighters: list[Actor[S]]) -> list[Actor[S]]:
        """Begins a round. The fallen are among the fighters, and newcomers may be."""

    @abstractmethod
    async def begin_turn(self, stage: Stage[S], actor: Actor[S]) -> None:
        """Called for the fallen too, and once a round out of danger."""

    @abstractmethod
    def end_turn(self, stage: Stage[S], actor: Actor[S]) -> None: ...

    @abstractmethod
    def stand_down(self, stage: Stage[S], actor: Actor[S]) -> None:
        """Out of danger nothing is counted: this fills the budget and forgets the fight."""

    @abstractmethod
    def is_spent(self, stage: Stage[S], actor: Actor[S]) -> bool:
        """Nothing worth waiting for is left of its turn."""

    # The budget

    @abstractmethod
    def price(self, effort: Effort) -> str: ...

    @abstractmethod
    def lacks(self, actor: Actor[S], effort: Effort) -> str:
        """Why the actor cannot pay; empty if it can."""

    @abstractmethod
    def pay(self, actor: Actor[S], effort: Effort) -> None: ...

    @abstractmethod
    def movement(self, actor: Actor[S]) -> int:
        """Hexes left in this turn."""

    def tempo(self, stage: Stage[S], actor: Actor[S]) -> float:
        """About how many strikes the rest of its turn could buy, if it can buy one."""
        return 1.0

    @abstractmethod
    def stride(self, stage: Stage[S], actor: Actor[S], cost: int) -> None:
        """Pays for a step that is about to be taken in a fight."""

    @abstractmethod
    def contested(self, stage: Stage[S], actor: Actor[S]) -> Zone:
        """The cells from which a step might draw a reaction. It may hold more than that."""

    @abstractmethod
    async def provoke(self, stage: Stage[S], actor: Actor[S], to: Cell) -> None:
        """Lets others react to a step from a contested cell, after it has been paid for."""

    @abstractmethod
    def risk_of_moving(self, stage: Stage[S], actor: Actor[S]) -> float:
        """The share of its strength that leaving its hex is likely to cost."""

    @abstractmethod
    async def leave_scene(self, stage: Stage[S], actor: Actor[S]) -> None:
        """Lets others react to an actor who is about to go."""

    # Checks

    @abstractmethod
    def check_odds(
        self,
        stage: Stage[S],
        actor: Actor[S],
        check: Check,
        against: int | tuple[Actor[S], Check],
        edge: Modifiers = (),
    ) -> Forecast: ...

    @abstractmethod
    async def check(
        self,
        stage: Stage[S],
        actor: Actor[S],
        check: Check,
        against: int | tuple[Actor[S], Check],
        edge: Modifiers = (),
    ) -> Verdict:
        """Rolls against a difficulty or a rival's check. A point of `edge` is +1, or a die."""

    # Harm and healing

    @abstractmethod
    async def harm(
        self, stage: Stage[S], actor: Actor[S], harm: Harm, cause: str, area: bool
    ) -> int:
        """Returns how much got through."""

    @abstractmethod
    def likely_harm(self, stage: Stage[S], actor: Actor[S], harm: Harm) -> float:
        """The share of the actor's strength that it would take, on average."""

    @abstractmethod
    async def fall(self, stage: Stage[S], actor: Actor[S], feet: int) -> None: ...

    @abstractmethod
    def is_dying(self, stage: Stage[S], actor: Actor[S]) -> bool:
        """One of the fallen will not last without help."""

    @abstractmethod
    async def perish(self, stage: Stage[S], actor: Actor[S]) -> None:
        """One of the fallen is left to die, unless the system has a last way out."""

    @abstractmethod
    def stabilise(self, actor: Actor[S]) -> None:
        """One of the fallen has been carried to safety, and is no longer dying."""

    @abstractmethod
    def heal(self, stage: Stage[S], actor: Actor[S], amount: int) -> None:
        """Any healing gets the fallen up."""

    @abstractmethod
    def rest(self, stage: Stage[S], actor: Actor[S], *, by_the_book: bool) -> None:
        """A breather: all wounds, or only what the book lets a day heal."""

    # Rewards

    @abstractmethod
    def reward(self, stage: Stage[S], actor: Actor[S]) -> None:
        """For an objective met."""

    @abstractmethod
    def settle_up(self, actor: Actor[S]) -> str:
        """Pays for the scenario, at least one advance, and says what was earned."""
