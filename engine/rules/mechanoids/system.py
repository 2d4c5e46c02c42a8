"""Mechanoids as the engine sees it. Each method names the file that holds the rule."""

from collections.abc import Hashable
from typing import ClassVar

from engine.effects.payloads import Harm
from engine.effects.terms import Check, Effort
from engine.entries.beings import Creature
from engine.entries.library import shaped
from engine.hexes.grid import Cell
from engine.hexes.zones import Zone
from engine.rules.action import Action
from engine.rules.conditions import afflict
from engine.rules.display import Forecast, Sections, SheetView, Stat, counted
from engine.rules.mechanoids import (
    body,
    budget,
    cards,
    checks,
    describe,
    keys,
    links,
    reactions,
    turns,
    wounds,
)
from engine.rules.mechanoids.attacks import attacks_of
from engine.rules.mechanoids.breaking import Break
from engine.rules.mechanoids.customs import MechanoidsCustoms
from engine.rules.mechanoids.drones import Beam, start_ups
from engine.rules.mechanoids.entries import KINDS, Chassis, Weapon
from engine.rules.mechanoids.injury import MOST_WOUNDS
from engine.rules.mechanoids.knockback import Rise
from engine.rules.mechanoids.manoeuvres import Declare, Hold, Run, ShakeOff
from engine.rules.mechanoids.power import Recharge, charges
from engine.rules.mechanoids.sheet import PRONE, SURPRISED, Mech, MechStage, Sheet
from engine.rules.mechanoids.workshop import Mount, Repair
from engine.rules.openings import FREE_ATTACK_RISK
from engine.rules.registry import Plug
from engine.rules.system import Rules, Verdict
from engine.world.events import Modifiers
from engine.world.state import World

ADVANCE = 5


class Mechanoids(Rules[Sheet]):
    title = "Mechanoids"
    kinds = KINDS
    harm_unit = "wounds"
    healing_step = 0.5
    """More than a wound's share, for each is also −1 to every roll, and the last may eject."""
    world_type = World[Sheet]
    customs = MechanoidsCustoms()
    epitaph = "is a crystal in the dust, and will need seven days to build another body"
    results: ClassVar = {"fumble": "a critical failure"}
    prompts: ClassVar = {
        "soak": "Spending a benny to soak wounds",
        "shaken": "Spending a benny to act when Shaken",
        "reroll": "Spending a benny on a reroll",
        "raises": "Spending raises on damage, knockback or a flip",
        "held": "Coming off Hold",
        "brace": "Spending a Hold to resist knockback",
        "upkeep": "Paying Power to keep a drone running",
        "restart": "Paying Power to restart",
    }
    primer = (
        "Roll a trait die and a d6 wild die, and keep the better. A top face aces: it rolls again "
        "and adds. You need 4, or in melee the foe's Parry, and every 4 more is a raise.",
        "Cards set the order in each round. You move your Pace and take one action; running, or a "
        "second action, makes it −2. Damage that reaches Toughness Shakes, and each raise wounds. "
        "One wound wrecks an Extra. You can bear three, and your bennies soak them for you.",
        "Power starts drones, keeps them running and recharges guns. An autonomous drone fights "
        "on its own card, and a synchronous one attacks whenever you do. They dock after a fight.",
    )

    def new_sheet(self, creature: Creature) -> Sheet:
        frame = shaped(creature, Chassis)
        fitted = [w.id for w in self.library.carried(frame.gear, Weapon) if not w.is_thrown]
        return Sheet(bennies=frame.bennies, power=frame.power, mounted=fitted[: frame.hard_points])

    def describe(self, stage: MechStage, actor: Mech) -> SheetView:
        return describe.sheet_view(stage, actor)

    def explain(self, stage: MechStage, actor: Mech) -> Sections:
        return describe.sections(stage, actor)

    def describe_gear(self, actor: Mech, item: str) -> Stat:
        return describe.gear_line(actor, self.library.gear[item])

    def supplies(self, stage: MechStage, actor: Mech) -> dict[str, int]:
        sheet, found = actor.sheet, super().supplies(stage, actor)
        found["bennies"], found["Power"] = sheet.bennies, sheet.power
        found["drones"] = len(body.chassis(stage, actor).drones) - len(sheet.detached)
        for gun in body.arsenal(stage, actor).guns:
            found[f"{gun.name} charges"] = charges(actor, gun)
        return found

    def standing_vigour(self, actor: Mech) -> float:
        return 1 - actor.sheet.wounds / (MOST_WOUNDS + 1)

    def actions(self, stage: MechStage, actor: Mech) -> list[Action[Sheet]]:
        frame = body.chassis(stage, actor)
        chores: list[Action[Sheet]] = [Recharge(gun) for gun in body.arsenal(stage, actor).guns]
        found: list[Action[Sheet]] = [*attacks_of(stage, actor), Run(), Hold()]
        drones = [body.design(stage, kind) for kind in frame.drones]
        chores += [action for drone in drones for action in start_ups(drone)]
        found += [*chores, *(Beam(drone, back=back) for drone in drones for back in (False, True))]
        if PRONE in actor.conditions:
            found.append(Rise())
        if frame.wild_card:
            found += [Declare(chores), ShakeOff()]
        if actor.is_member or "repair" in frame.skills:
            found.append(Repair())
        if actor.is_member or frame.speaks:
            found.append(Break())
        if actor.is_member:
            carried = self.library.carried(actor.gear, Weapon)
            found += [Mount(weapon) for weapon in carried if not weapon.is_thrown]
        return found

    def fittings(self, actor: Mech) -> Hashable:
        return tuple(actor.sheet.mounted)

    plight = staticmethod(keys.plight)
    poise = staticmethod(keys.poise)
    footing = staticmethod(keys.footing)
    aspect = staticmethod(keys.aspect)

    def surprise(self, stage: MechStage, actor: Mech) -> None:
        afflict(stage, actor, SURPRISED, quietly=True)

    def turn_order(self, stage: MechStage, fighters: list[Mech]) -> list[Mech]:
        return cards.deal(stage, fighters)

    async def begin_turn(self, stage: MechStage, actor: Mech) -> None:
        await turns.begin_turn(stage, actor)

    def end_turn(self, stage: MechStage, actor: Mech) -> None:
        if actor.status != "up":
            links.cut(stage, actor)
        turns.end_turn(actor)

    def stand_down(self, stage: MechStage, actor: Mech) -> None:
        turns.stand_down(stage, actor)

    def is_spent(self, stage: MechStage, actor: Mech) -> bool:
        return not (actor.sheet.turn.actions or actor.sheet.turn.move)

    def price(self, effort: Effort) -> str:
        return budget.PRICES[effort]

    def lacks(self, actor: Mech, effort: Effort) -> str:
        return budget.lacks(actor, effort)

    def pay(self, actor: Mech, effort: Effort) -> None:
        budget.pay(actor, effort)

    def movement(self, actor: Mech) -> int:
        return actor.sheet.turn.move

    def stride(self, stage: MechStage, actor: Mech, cost: int) -> None:
        actor.sheet.turn.move = max(0, actor.sheet.turn.move - cost)

    def contested(self, stage: MechStage, actor: Mech) -> Zone:
        return reactions.contested(stage, actor)

    async def provoke(self, stage: MechStage, actor: Mech, to: Cell) -> None:
        start = actor.cell
        await reactions.withdraw(stage, actor, to)
        if actor.status == "up" and actor.cell == start:
            await reactions.interrupt(stage, actor, to)

    def risk_of_moving(self, stage: MechStage, actor: Mech) -> float:
        return FREE_ATTACK_RISK * len(reactions.threats(stage, actor))

    async def leave_scene(self, stage: MechStage, actor: Mech) -> None:
        await reactions.withdraw(stage, actor, None)
        links.recall(stage, actor)

    def check_odds(
        self,
        stage: MechStage,
        actor: Mech,
        check: Check,
        against: int | tuple[Mech, Check],
        edge: Modifiers = (),
    ) -> Forecast:
        return checks.forecast(*checks.translate(stage, actor, check, against, edge))

    async def check(
        self,
        stage: MechStage,
        actor: Mech,
        check: Check,
        against: int | tuple[Mech, Check],
        edge: Modifiers = (),
    ) -> Verdict:
        trait, rival = checks.translate(stage, actor, check, against, edge)
        opponent = None if isinstance(against, int) else against[0]
        return await checks.resolve(stage, actor, trait, rival, opponent)

    async def harm(self, stage: MechStage, actor: Mech, harm: Harm, cause: str, area: bool) -> int:
        return await wounds.suffer(stage, actor, harm, cause, area)

    def likely_harm(self, stage: MechStage, actor: Mech, harm: Harm) -> float:
        return wounds.likely_share(stage, actor, harm)

    async def fall(self, stage: MechStage, actor: Mech, feet: int) -> None:
        await wounds.fall(stage, actor, feet)

    def is_dying(self, stage: MechStage, actor: Mech) -> bool:
        """A machine that is shut down gets no worse."""
        return False

    async def perish(self, stage: MechStage, actor: Mech) -> None:
        wounds.eject(stage, actor)

    def stabilise(self, actor: Mech) -> None:
        """A machine that is shut down gets no worse."""

    def heal(self, stage: MechStage, actor: Mech, amount: int) -> None:
        wounds.mend(stage, actor, amount)

    def rest(self, stage: MechStage, actor: Mech, *, by_the_book: bool) -> None:
        sheet, frame = actor.sheet, body.chassis(stage, actor)
        sheet.wounds = max(0, sheet.wounds - 1) if by_the_book else 0
        sheet.power, sheet.drained, sheet.detached = frame.power, {}, {}
        sheet.crippled = sheet.patched = False
        if not by_the_book:
            sheet.bennies = max(sheet.bennies, frame.bennies)

    def reward(self, stage: MechStage, actor: Mech) -> None:
        actor.sheet.bennies += 1
        actor.sheet.experience += 1
        stage.confide(actor, "earn a benny", success=True)

    def settle_up(self, actor: Mech) -> str:
        actor.sheet.experience += ADVANCE
        advances = actor.sheet.experience // ADVANCE
        return f"{actor.sheet.experience} experience: {counted(advances, 'advance')}"


PLUG = Plug(Mechanoids)
