"""A world in play: the state, with the rules, content, dice and caches that act on it."""

from collections.abc import Hashable, Iterator

from engine.dice.hand import Hand, RealDice
from engine.dice.stream import Dice
from engine.effects.payloads import Effect
from engine.effects.terms import Circumstance, FlagName, Stat
from engine.entries.beings import Creature
from engine.hexes.grid import NOWHERE, Cell
from engine.hexes.zones import Zone, cells_in, zone_of
from engine.rules.ledger import Ledger
from engine.rules.profile import Profile
from engine.rules.system import Rules, Verdict
from engine.world.actors import Actor, Mind, Part, Side, Status
from engine.world.commands import Controller, Prompt, by_default
from engine.world.events import Acted, Event, Roll, Stance, Told, Tone, Who
from engine.world.field import Field
from engine.world.roster import OTHER, Roster
from engine.world.state import ROUND, Scene, World


class Stage[S]:
    def __init__(self, rules: Rules[S], world: World[S], dice: Dice) -> None:
        self.rules = rules
        self.library = rules.library
        self.world = world
        self.dice = dice
        self.controller: Controller = by_default
        self.hand: Hand | None = None
        self.watched = True
        """In bulk nobody is watching, and events need not be made. The fight goes the same."""
        self.events: list[Event] = []
        self.ledger = Ledger()
        self.set_scene(world.scene)

    def set_scene(self, scene: Scene) -> None:
        self.scene = self.world.scene = scene
        self.field = Field(scene.map, self.library.terrain)
        self.grid = self.field.grid
        self.roster = Roster(self.world.actors)
        self.profiles: dict[int, Profile] = {}
        """By actor id."""
        for actor in self.world.actors:
            self.refresh(actor)

    @property
    def round(self) -> int:
        """Rounds since the run began, in fights and out of them."""
        return self.world.time // ROUND

    # Who is here

    def actor(self, number: int) -> Actor[S] | None:
        return self.roster.by_id.get(number)

    @property
    def leader(self) -> Actor[S]:
        leader = self.actor(self.world.leader)
        assert leader is not None
        return leader

    def standing(self, side: Side | None = None) -> list[Actor[S]]:
        return self.roster.sides[side] if side else self.roster.standing

    def members(self) -> list[Actor[S]]:
        """The hero and companions who are still alive."""
        party = (a for a in self.world.actors if a.side == "party")
        return [a for a in party if a.is_member and a.status != "dead"]

    def foes_of(self, actor: Actor[S]) -> list[Actor[S]]:
        return self.roster.sides[OTHER[actor.side]]

    def foes_in_sight(self, actor: Actor[S]) -> list[Actor[S]]:
        view = self.field.lie.view(actor.cell, self.profiles[actor.id].has_night_vision)
        foes = self.roster.sides[OTHER[actor.side]]
        return [foe for foe in foes if view >> foe.cell & 1 and foe.mind.spotted]

    def at(self, cell: Cell) -> Actor[S] | None:
        """Whoever is standing in a cell."""
        return self.roster.at.get(cell)

    def within(self, zone: Zone) -> list[Actor[S]]:
        """Whoever is standing in a zone."""
        roster = self.roster
        zone &= roster.zones["party"] | roster.zones["foes"]
        return [actor for actor in roster.standing if zone >> actor.cell & 1] if zone else []

    def occupant(self, cell: Cell) -> Actor[S]:
        """Whoever is standing in a cell that an action has already accepted as its target."""
        actor = self.at(cell)
        assert actor
        return actor

    def friend_at(self, actor: Actor[S], cell: Cell) -> Actor[S] | None:
        """A friend in a cell, the fallen first."""
        for other in self.roster.fallen:
            if other.cell == cell and other.side == actor.side:
                return other
        other_up = self.roster.at.get(cell)
        return other_up if other_up and other_up.side == actor.side else None

    def free_cell(self, near: Cell, ignoring: Actor[S] | None = None) -> Cell:
        """The nearest safe and empty cell that can be walked to."""
        taken = zone_of(a.cell for a in self.standing() if a is not ignoring and a.cell != NOWHERE)
        free = self.field.lie.footing & ~taken
        if free >> near & 1:
            return near
        return min(cells_in(free), key=self.field.paths.field(near).__getitem__, default=near)

    def enlist(self, creature: Creature, side: Side, near: Cell, part: Part = "extra") -> Actor[S]:
        """Puts a new actor on the map, with a name that nobody else here has."""
        used = [actor.name for actor in self.world.actors]
        names = [f"{look} {creature.name}" for look in creature.looks]
        names = self.dice.shuffled([name for name in names if name not in used])
        twins = sum(actor.kind == creature.id for actor in self.world.actors)
        actor = Actor(
            id=self.world.next_id,
            kind=creature.id,
            name=names[0] if names else f"{creature.name} {twins + 1}" if twins else creature.name,
            side=side,
            part=part,
            cell=self.free_cell(near),
            sheet=self.rules.new_sheet(creature),
            mind=Mind(alert=side == "party", spotted=side == "party"),
            traits=list(creature.traits),
            gear=dict(creature.gear),
        )
        self.world.next_id += 1
        self.world.actors.append(actor)
        self.roster.call()
        self.refresh(actor)
        self.rules.stand_down(self, actor)
        return actor

    def place(self, actor: Actor[S], cell: Cell) -> None:
        self.roster.place(actor, cell)

    def set_status(self, actor: Actor[S], status: Status) -> None:
        self.roster.set_status(actor, status)

    def creature(self, actor: Actor[S]) -> Creature:
        return self.library.creatures[actor.kind]

    # What marks them

    def profile(self, actor: Actor[S]) -> Profile:
        return self.profiles[actor.id]

    def refresh(self, actor: Actor[S]) -> None:
        """Takes note of a change in an actor's part, traits, conditions or kinds of gear."""
        rules = self.rules
        key = (
            actor.kind,
            actor.side,
            actor.part,
            actor.summoned,
            rules.fittings(actor),
            *actor.traits,
            tuple(actor.gear),
            *[(name, affliction.level) for name, affliction in actor.conditions.items()],
            *self.scene.templates,
        )
        profile = rules.profiles.get(key)
        if profile is None:
            profile = rules.memory.intern(rules.profiles, key, Profile(self._sources(actor)))
        self.profiles[actor.id] = profile

    def footing_on(self, actor: Actor[S]) -> Hashable:
        """A key for all that marks an actor where it stands, apart from its sheet."""
        profile = self.profiles[actor.id]
        return (profile, self.field.lie.spot(actor.cell).nature) if profile.is_fickle else profile

    def plight(self, actor: Actor[S]) -> Hashable:
        """A key for all that decides what harm, healing and checks would do to an actor."""
        nature = self.field.lie.spot(actor.cell).nature
        sheet, sneaking = self.rules.plight(self, actor), self.scene.sneaking
        return self.profiles[actor.id], actor.status, nature, sneaking, sheet

    def has(self, actor: Actor[S], flag: FlagName) -> bool:
        return flag in self.profiles[actor.id].flags

    def modifiers(
        self, actor: Actor[S], *stats: Stat, target: Actor[S] | None = None
    ) -> list[tuple[str, int]]:
        """The named modifiers that apply now."""
        known = self.profiles[actor.id].modifiers
        if not known:
            return []
        return [
            (name, amount)
            for stat in stats
            if stat in known
            for name, amount, when in known[stat]
            if when == "always" or self._holds(when, actor, target)
        ]

    def give(self, actor: Actor[S], item: str, count: int = 1) -> None:
        """Changes what an actor carries; a negative count takes away."""
        had = actor.gear.get(item, 0)
        actor.gear[item] = had + count
        if had + count <= 0:
            del actor.gear[item]
        if not had or had + count <= 0:
            self.refresh(actor)

    def _sources(self, actor: Actor[S]) -> Iterator[tuple[str, int, tuple[Effect, ...]]]:
        library = self.library
        for name in actor.traits:
            yield library.traits[name].name, 1, library.traits[name].effects
        for name, affliction in actor.conditions.items():
            yield library.conditions[name].name, affliction.level, library.conditions[name].effects
        for name in self.scene.templates:
            yield library.templates[name].name, 1, library.templates[name].effects

    def _holds(self, when: Circumstance, actor: Actor[S], target: Actor[S] | None) -> bool:
        match when:
            case "always":
                return True
            case "in-light":
                return self.field.is_lit(actor.cell)
            case "in-gloom":
                return not self.has(actor, "night-vision")
            case "in-water":
                return self.field.is_wet(actor.cell)
            case "unaware-target":
                return target is not None and (not target.mind.alert or self.has(target, "unready"))

    # What they see

    def sees(self, actor: Actor[S], cell: Cell, origin: Cell | None = None) -> bool:
        """Whether an actor can make out a cell, from where it is or from `origin`."""
        origin = actor.cell if origin is None else origin
        view = self.field.lie.view(origin, self.profiles[actor.id].has_night_vision)
        return cell > NOWHERE and view >> cell & 1 == 1

    def view(self, actor: Actor[S], origin: Cell | None = None) -> frozenset[Cell]:
        origin = actor.cell if origin is None else origin
        return self.field.view(origin, self.profiles[actor.id].has_night_vision)

    def lookouts(self) -> list[Actor[S]]:
        """Those whose eyes the player shares."""
        return [
            actor
            for actor in self.world.actors
            if actor.id == self.world.leader or (actor.is_member and actor.status == "up")
        ]

    def party_sees(self, cell: Cell) -> bool:
        if self.scene.skirmish:
            return True
        return any(self.sees(actor, cell) for actor in self.lookouts())

    def is_shown(self, actor: Actor[S]) -> bool:
        """The player knows where this actor is."""
        if actor.side == "party":
            return True
        return (actor.mind.spotted or actor.mind.alert) and self.party_sees(actor.cell)

    # What is told and asked

    def who(self, actor: Actor[S]) -> Who:
        stance: Stance = "friend" if actor.side == "party" else "foe"
        if actor.id == self.world.leader:
            stance = "you"
        elif not self.is_shown(actor):
            stance = "unseen"
        return Who(actor.id, actor.name, actor.named, stance)

    def report(self, event: Event) -> None:
        if self.watched:
            self.events.append(event)

    def say(
        self,
        actor: Actor[S],
        says: str,
        target: Actor[S] | None = None,
        rolls: tuple[Roll, ...] = (),
        success: bool | None = None,
    ) -> None:
        if self.watched:
            whom = self.who(target) if target else None
            self.report(Acted(self.who(actor), says, whom, rolls, success))

    def say_attempt(
        self, actor: Actor[S], deed: str, verdict: Verdict, target: Actor[S] | None = None
    ) -> None:
        says = deed if verdict.success else f"fail to {deed}"
        self.say(actor, says, target, verdict.rolls, verdict.success)

    def confide(self, actor: Actor[S], says: str, success: bool | None = None) -> None:
        """Says what is worth telling only of the player's own actor."""
        if actor.id == self.world.leader:
            self.say(actor, says, success=success)

    def tell(self, text: str, tone: Tone = "plain", at: Cell | None = None) -> None:
        """Narrates something; if it happens `at` a cell, only when the party can see that."""
        if self.watched and (at is None or self.party_sees(at)):
            self.report(Told(text, tone))

    def is_played(self, actor: Actor[S]) -> bool:
        """The player makes its choices, in its own turn or out of it."""
        return actor.id == self.world.leader or actor.side == self.world.played

    async def ask(self, actor: Actor[S], prompt: Prompt) -> int:
        if self.is_played(actor):
            whose = called(actor) if self.world.played else ""
            return await self.controller(prompt._replace(whose=whose))
        return prompt.default

    def dice_of(self, actor: Actor[S] | None, purpose: str) -> Dice:
        """The dice for a roll that is an actor's own. The player's may be real ones."""
        if self.hand and actor and self.is_played(actor):
            return RealDice(self.dice, self.hand, purpose)
        return self.dice


def called[S](actor: Actor[S]) -> str:
    """An actor's name as it stands in mid-sentence."""
    return actor.name if actor.named else f"the {actor.name}"
