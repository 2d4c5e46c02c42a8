"""Xaos as the engine sees it. Each method names the file that holds the rule."""

from collections.abc import Hashable
from typing import ClassVar

from engine.effects.payloads import Harm
from engine.effects.terms import Check, Effort
from engine.entries.beings import Creature, Twist
from engine.entries.library import Library
from engine.hexes.grid import Cell
from engine.hexes.zones import EVERYWHERE, Zone
from engine.rules.action import Action
from engine.rules.circumstances import beside_foes
from engine.rules.display import Forecast, Sections, SheetView, Stat
from engine.rules.registry import Plug
from engine.rules.system import Rules, Verdict
from engine.rules.xaos import budget, checks, describe, destiny, kit, reactions, turns, wounds
from engine.rules.xaos.attacks import attacks_with
from engine.rules.xaos.breaking import Break
from engine.rules.xaos.build import Fighter, XaosStage, catalogue
from engine.rules.xaos.customs import XaosCustoms
from engine.rules.xaos.defence import guard_of
from engine.rules.xaos.entries import KINDS
from engine.rules.xaos.manoeuvres import Aim, Feint, Hold, Sight, Sprint, Trade
from engine.rules.xaos.sheet import BODY, MIND, PRIDE, Sheet
from engine.rules.xaos.upkeep import Draw, FirstAid, Reload, Wear, put_on
from engine.world.events import Modifiers
from engine.world.state import World


class Xaos(Rules[Sheet]):
    title = "Mechanika (Xaos)"
    kinds = KINDS
    harm_unit = "wound boxes"
    world_type = World[Sheet]
    customs = XaosCustoms()
    prompts: ClassVar = {
        "defence": "Choosing a dodge, parry, block or guard",
        "reroll": "Spending Destiny on a reroll",
        "disengage": "Paying to leave a melee",
        "held": "Using a held action",
        "draught": "Taking a draught while in shock",
        "consequence": "Spending Destiny to cheat death",
    }
    primer = (
        "Every roll is four Fudge dice, each showing −, blank or +, plus a skill. An attack must "
        "beat the defence roll; its lead, plus the weapon, less armour, is the damage.",
        "In a turn you can Move, and spend Combat Actions to attack. Each Defence lets you dodge, "
        "parry or block once; with none left you only guard, at +0, and cover does not help.",
        "Wounds fill Bruised, then Hurt (−1) and Grievous (−2) boxes. Only Bullet Resistance "
        "stops bullets. Destiny rerolls a fatal defence for you, and you earn more by meeting "
        "objectives.",
    )

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self._known = catalogue(library)

    def new_sheet(self, creature: Creature) -> Sheet:
        build = self._known.builds[creature.id]
        sheet = Sheet(destiny=build.block.destiny)
        carried = [self._known.weapons.get(item) for item in creature.gear]
        weapons = [weapon for weapon in (*build.block.attacks, *carried) if weapon]
        sheet.in_hand = next((w.id for w in weapons if kit.must_be_drawn(w, creature.gear)), "")
        for item in reversed(creature.gear):
            if item in self._known.armours:
                put_on(sheet, self._known.armours[item])
        return sheet

    def describe(self, stage: XaosStage, actor: Fighter) -> SheetView:
        return describe.sheet_view(stage, actor)

    def explain(self, stage: XaosStage, actor: Fighter) -> Sections:
        return describe.sections(stage, actor)

    def describe_gear(self, actor: Fighter, item: str) -> Stat:
        return describe.gear_line(self._known, actor, item)

    def supplies(self, stage: XaosStage, actor: Fighter) -> dict[str, int]:
        found = super().supplies(stage, actor) | {"Destiny": actor.sheet.destiny}
        for name, fired in actor.sheet.fired.items():
            weapon = self._known.weapons.get(name)
            if weapon and weapon.ammunition:
                rounds = self.library.gear[weapon.ammunition].name
                found[rounds] = found.get(rounds, 0) - fired
        return found

    def standing_vigour(self, actor: Fighter) -> float:
        body, mind, _ = actor.sheet.wounds
        if not body and not mind:
            return 1.0
        capacity = self._known.builds[actor.kind].capacity
        return 1 - max(body / (capacity[BODY] or 1), mind / (capacity[MIND] or 1))

    def actions(self, stage: XaosStage, actor: Fighter) -> list[Action[Sheet]]:
        weapons, block = kit.weapons_of(stage, actor), self._known.builds[actor.kind].block
        found = [action for weapon in weapons for action in attacks_with(stage, actor, weapon)]
        found += [Sprint(), Trade(), Hold()]
        if any(weapon.ranges for weapon in weapons):
            found += [Aim(), Sight(), *(Reload(weapon) for weapon in weapons if weapon.clip)]
        if block.speaks:
            found.append(Feint())
        if not actor.is_npc or "first-aid" in block.skills:
            found.append(FirstAid())
        if block.speaks or not actor.is_npc:
            found.append(Break())
        if not actor.is_npc:
            carried = [weapon for weapon in weapons if weapon.id in actor.gear]
            found += [Draw(weapon) for weapon in carried if kit.must_be_drawn(weapon, actor.gear)]
            armours = self._known.armours
            found += [Wear(armours[item]) for item in actor.gear if item in armours]
        if block.destiny:
            found += [destiny.SceneInterrupt(twist) for twist in self.library.of(Twist).values()]
        return found

    def fittings(self, actor: Fighter) -> Hashable:
        return actor.sheet.armour, actor.sheet.shield

    def plight(self, stage: XaosStage, actor: Fighter) -> Hashable:
        sheet, wear = actor.sheet, actor.sheet.wear
        shock = sheet.dies_at is not None and (sheet.overflow[BODY],)
        return *sheet.wounds, *sheet.treated, shock, wear.absorbed, wear.hits, wear.mental_hits

    def poise(self, stage: XaosStage, actor: Fighter) -> Hashable:
        wounds, build = actor.sheet.wounds, self._known.builds[actor.kind]
        return build.penalties[wounds[BODY]], wounds[PRIDE], actor.sheet.budget.aim

    def footing(self, stage: XaosStage, actor: Fighter) -> Hashable:
        sheet, turn = actor.sheet, actor.sheet.budget
        return (
            turn.combat > 0,
            turn.combat > 1,
            turn.defence > 0,
            turn.defence > 1,
            turn.free,
            turn.second_strike,
            turn.aim,
            turn.held > 0,
            turn.move > 0,
            turn.pace > 0,
            turn.moved,
            turn.sprinted,
            sheet.in_hand,
            sheet.destiny >= destiny.SCENE_INTERRUPT,
            *sheet.wounds,
            kit.out_of_action(stage, actor) if sheet.fired else (),
        )

    def aspect(self, stage: XaosStage, actor: Fighter, victim: Fighter, origin: Cell) -> Hashable:
        sheet, guard = victim.sheet, guard_of(stage, actor, victim, origin)
        return guard, sheet.drubbing, sheet.wear.mental_hits, *sheet.wounds

    def surprise(self, stage: XaosStage, actor: Fighter) -> None:
        turns.surprise(stage, actor)

    def turn_order(self, stage: XaosStage, fighters: list[Fighter]) -> list[Fighter]:
        return turns.turn_order(stage, fighters)

    async def begin_turn(self, stage: XaosStage, actor: Fighter) -> None:
        await turns.begin_turn(stage, actor)

    def end_turn(self, stage: XaosStage, actor: Fighter) -> None:
        turns.end_turn(stage, actor)

    def stand_down(self, stage: XaosStage, actor: Fighter) -> None:
        turns.stand_down(stage, actor)

    def is_spent(self, stage: XaosStage, actor: Fighter) -> bool:
        turn = actor.sheet.budget
        return not (turn.combat or turn.second_strike or turn.move)

    def price(self, effort: Effort) -> str:
        return budget.PRICES[effort]

    def lacks(self, actor: Fighter, effort: Effort) -> str:
        return budget.lacks(actor, effort)

    def pay(self, actor: Fighter, effort: Effort) -> None:
        budget.pay(actor, effort)

    def movement(self, actor: Fighter) -> int:
        return actor.sheet.budget.move

    def tempo(self, stage: XaosStage, actor: Fighter) -> float:
        return max(1, actor.sheet.budget.combat + actor.sheet.budget.defence / 2)

    def stride(self, stage: XaosStage, actor: Fighter, cost: int) -> None:
        turn = actor.sheet.budget
        turn.move, turn.moved, turn.aim = turn.move - cost if turn.move > cost else 0, True, 0

    def contested(self, stage: XaosStage, actor: Fighter) -> Zone:
        return EVERYWHERE if reactions.is_running_away(stage, actor) else beside_foes(stage, actor)

    async def provoke(self, stage: XaosStage, actor: Fighter, to: Cell) -> None:
        await reactions.disengage(stage, actor, to)
        if reactions.is_running_away(stage, actor):
            await reactions.fire_on_runaway(stage, actor)

    def risk_of_moving(self, stage: XaosStage, actor: Fighter) -> float:
        return reactions.risk_of_moving(stage, actor)

    async def leave_scene(self, stage: XaosStage, actor: Fighter) -> None:
        await reactions.fire_on_runaway(stage, actor)
        await reactions.disengage(stage, actor, None)

    def check_odds(
        self,
        stage: XaosStage,
        actor: Fighter,
        check: Check,
        against: int | tuple[Fighter, Check],
        edge: Modifiers = (),
    ) -> Forecast:
        return checks.trial(stage, actor, check, against, edge).forecast()

    async def check(
        self,
        stage: XaosStage,
        actor: Fighter,
        check: Check,
        against: int | tuple[Fighter, Check],
        edge: Modifiers = (),
    ) -> Verdict:
        return await checks.trial(stage, actor, check, against, edge).roll(stage, actor)

    async def harm(
        self, stage: XaosStage, actor: Fighter, harm: Harm, cause: str, area: bool
    ) -> int:
        return wounds.suffer(stage, actor, harm, cause, area)

    def likely_harm(self, stage: XaosStage, actor: Fighter, harm: Harm) -> float:
        return wounds.likely_share(stage, actor, harm)

    async def fall(self, stage: XaosStage, actor: Fighter, feet: int) -> None:
        wounds.fall(stage, actor, feet)

    def is_dying(self, stage: XaosStage, actor: Fighter) -> bool:
        return actor.sheet.dies_at is not None

    async def perish(self, stage: XaosStage, actor: Fighter) -> None:
        await wounds.perish(stage, actor)

    def stabilise(self, actor: Fighter) -> None:
        actor.sheet.dies_at = None

    def heal(self, stage: XaosStage, actor: Fighter, amount: int) -> None:
        wounds.heal(stage, actor, amount, wounds.worst_track(stage, actor))

    def rest(self, stage: XaosStage, actor: Fighter, *, by_the_book: bool) -> None:
        wounds.rest(stage, actor, by_the_book=by_the_book)

    def reward(self, stage: XaosStage, actor: Fighter) -> None:
        actor.sheet.destiny += 1
        stage.confide(actor, "earn 1 Destiny", success=True)

    def settle_up(self, actor: Fighter) -> str:
        return destiny.cash_in(actor)


PLUG = Plug(Xaos)
