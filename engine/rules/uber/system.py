"""Über as the engine sees it. Each method names the file that holds the rule."""

from typing import ClassVar

from engine.effects.payloads import Harm
from engine.effects.terms import Check, Effort
from engine.entries.beings import Creature
from engine.entries.library import Library
from engine.hexes.grid import Cell
from engine.hexes.zones import Zone
from engine.rules.action import Action
from engine.rules.display import Forecast, Sections, SheetView, Stat
from engine.rules.registry import Plug
from engine.rules.system import Rules, Verdict
from engine.rules.uber import (
    chart,
    checks,
    describe,
    held,
    keys,
    mighty,
    perils,
    surprise,
    turns,
    wounds,
)
from engine.rules.uber.attacks import Attack
from engine.rules.uber.breaking import Break
from engine.rules.uber.build import build_of
from engine.rules.uber.customs import UberCustoms
from engine.rules.uber.entries import KINDS, StatBlock
from engine.rules.uber.first_aid import FirstAid
from engine.rules.uber.hero_points import earn_point
from engine.rules.uber.manoeuvres import Aim, Hold, Push, Run, Sacrifice
from engine.rules.uber.sheet import Fighter, Sheet, UberStage
from engine.rules.uber.splitting import SplitAttack, can_split
from engine.world.events import Modifiers
from engine.world.state import World

_LEFT_AFTER_A_KNOCK = 0.92

Against = int | tuple[Fighter, Check]


class Uber(Rules[Sheet]):
    title = "Über RPG: Steampunk"
    kinds = KINDS
    harm_unit = "damage levels"
    world_type = World[Sheet]
    customs = UberCustoms()
    results: ClassVar = {"fumble": "a Botch", "critical": "a Critical"}
    has_morale = True
    prompts: ClassVar = {
        "defence": "Putting dice into a Dodge or Parry",
        "lessen": "Spending Hero points on less damage",
        "success": "Spending a Hero point on a success",
        "stunned-dodge": "Spending a Hero point to Dodge while Stunned",
        "held": "Using a held action",
    }
    primer = (
        "Every roll is a pool of d6: a 5 is a success and a 6 is two. More 1s than successes is a "
        "Botch. An attack loses a die for each point of Protection, and its successes are read "
        "against Constitution: Stunned, Dazed, Wounded, Incapacitated, Killed.",
        "In a turn you move, and then take one action, which ends it. Your Mighty Dice Pool (MDP) "
        "caps every attack. Push to add dice now at the cost of MDP; a turn without an attack "
        "brings one back. The Stunned and the unaware are attacked with 4 more dice.",
        "You Dodge and Parry by yourself, with dice taken from your next attack. Hero points are "
        "spent for you when a hit would put you down, a level for each. Wounds worsen in a fight "
        "until they have had First Aid.",
    )

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self._starting_points = {
            kind: block.hero_points for kind, block in library.of(StatBlock).items()
        }

    def new_sheet(self, creature: Creature) -> Sheet:
        return Sheet(hero_points=self._starting_points[creature.id])

    def describe(self, stage: UberStage, actor: Fighter) -> SheetView:
        return describe.sheet_view(stage, actor)

    def explain(self, stage: UberStage, actor: Fighter) -> Sections:
        return describe.sections(stage, actor)

    def describe_gear(self, actor: Fighter, item: str) -> Stat:
        return describe.gear_line(self.library, actor, item)

    def supplies(self, stage: UberStage, actor: Fighter) -> dict[str, int]:
        """Mighty Dice come back by themselves, so they are counted down from nothing."""
        found = super().supplies(stage, actor)
        found["Hero points"], found["Mighty Dice"] = actor.sheet.hero_points, -actor.sheet.exerted
        return found

    def standing_vigour(self, actor: Fighter) -> float:
        """A little goes with each Hero point spent, each wound that mass ignores, and a stun."""
        sheet = actor.sheet
        missing = self._starting_points[actor.kind] - sheet.hero_points
        knocks = sheet.bout.absorbed + ("stunned" in actor.conditions) + missing * (missing > 0)
        return chart.VIGOUR[sheet.wound] * _LEFT_AFTER_A_KNOCK**knocks

    def actions(self, stage: UberStage, actor: Fighter) -> list[Action[Sheet]]:
        build = build_of(self.library, actor)
        block, costs = build.block, enumerate(mighty.PUSH_COSTS)
        attacks = [Attack(option) for option in build.options]
        found: list[Action[Sheet]] = [*attacks]
        # Pushing and biding one's time are acts of will, which the mindless cannot make.
        if block.attributes.wisdom:
            found += [Push(dice) for dice, cost in costs if 0 < cost <= build.mighty]
        found += [Run(), Aim()]
        if not actor.is_npc:
            found += map(Sacrifice, mighty.SACRIFICES)
        if not actor.is_npc or block.attributes.wisdom:
            found.append(Hold())
        if not actor.is_npc or "first-aid" in block.skills:
            found.append(FirstAid())
        if not actor.is_npc or block.speaks:
            found.append(Break())
        if not actor.is_npc:
            found += map(SplitAttack, filter(can_split, attacks))
        return found

    plight = staticmethod(keys.plight)
    poise = staticmethod(keys.poise)
    footing = staticmethod(keys.footing)
    aspect = staticmethod(keys.aspect)

    def surprise(self, stage: UberStage, actor: Fighter) -> None:
        surprise.startle(stage, actor)

    def turn_order(self, stage: UberStage, fighters: list[Fighter]) -> list[Fighter]:
        return turns.turn_order(stage, fighters)

    async def begin_turn(self, stage: UberStage, actor: Fighter) -> None:
        await turns.begin_turn(stage, actor)

    def end_turn(self, stage: UberStage, actor: Fighter) -> None:
        turns.end_turn(stage, actor)

    def stand_down(self, stage: UberStage, actor: Fighter) -> None:
        turns.stand_down(stage, actor)

    def is_spent(self, stage: UberStage, actor: Fighter) -> bool:
        return not actor.sheet.turn.action

    def price(self, effort: Effort) -> str:
        return effort.capitalize()

    def lacks(self, actor: Fighter, effort: Effort) -> str:
        turn = actor.sheet.turn
        if effort != "free" and not turn.action:
            return "Your turn is over"
        return "The move is spent" if effort == "move" and (turn.moved or not turn.move) else ""

    def pay(self, actor: Fighter, effort: Effort) -> None:
        turn = actor.sheet.turn
        if effort == "action":
            turns.spend_action(actor)
        elif effort == "move":
            turn.move, turn.moved, turn.run, turn.aimed = 0, 1, 0, False

    def movement(self, actor: Fighter) -> int:
        return actor.sheet.turn.move

    def stride(self, stage: UberStage, actor: Fighter, cost: int) -> None:
        turn = actor.sheet.turn
        turn.move, turn.moved, turn.aimed = max(0, turn.move - cost), turn.moved + 1, False

    def contested(self, stage: UberStage, actor: Fighter) -> Zone:
        return held.watched_zone(stage, actor)

    async def provoke(self, stage: UberStage, actor: Fighter, to: Cell) -> None:
        await held.interrupt(stage, actor)

    def risk_of_moving(self, stage: UberStage, actor: Fighter) -> float:
        """Nobody gets a free attack on someone who leaves a melee."""
        return 0.0

    async def leave_scene(self, stage: UberStage, actor: Fighter) -> None:
        await held.interrupt(stage, actor)

    def check_odds(
        self, stage: UberStage, actor: Fighter, check: Check, against: Against, edge: Modifiers = ()
    ) -> Forecast:
        return checks.trial(stage, actor, check, against, edge).forecast()

    async def check(
        self, stage: UberStage, actor: Fighter, check: Check, against: Against, edge: Modifiers = ()
    ) -> Verdict:
        verdict, _ = await checks.trial(stage, actor, check, against, edge).roll(stage, actor)
        return verdict

    async def harm(
        self, stage: UberStage, actor: Fighter, harm: Harm, cause: str, area: bool
    ) -> int:
        return await perils.harm(stage, actor, harm, cause, area)

    def likely_harm(self, stage: UberStage, actor: Fighter, harm: Harm) -> float:
        return perils.likely_share(stage, actor, harm)

    async def fall(self, stage: UberStage, actor: Fighter, feet: int) -> None:
        await perils.fall(stage, actor, feet)

    def is_dying(self, stage: UberStage, actor: Fighter) -> bool:
        return wounds.is_dying(stage, actor)

    async def perish(self, stage: UberStage, actor: Fighter) -> None:
        wounds.perish(stage, actor)

    def stabilise(self, actor: Fighter) -> None:
        actor.sheet.treated = True

    def heal(self, stage: UberStage, actor: Fighter, amount: int) -> None:
        wounds.heal(stage, actor, amount)

    def rest(self, stage: UberStage, actor: Fighter, *, by_the_book: bool) -> None:
        wounds.rest(actor, by_the_book=by_the_book)
        if not by_the_book:
            starting = self._starting_points[actor.kind]
            actor.sheet.hero_points = max(actor.sheet.hero_points, starting)

    def reward(self, stage: UberStage, actor: Fighter) -> None:
        actor.sheet.experience += 1
        if earned := earn_point(actor):
            stage.confide(actor, f"earn {earned}", success=True)

    def settle_up(self, actor: Fighter) -> str:
        """A point for the scenario and one for its villain, beside those for each objective."""
        actor.sheet.experience += 2
        return f"{actor.sheet.experience} experience points"


PLUG = Plug(Uber)
