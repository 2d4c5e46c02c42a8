"""Ancient Aetherium as the engine sees it. Each method names the file that holds the rule."""

from collections.abc import Hashable
from typing import ClassVar

from engine.effects.payloads import Harm
from engine.effects.terms import Check, Effort
from engine.entries.beings import Creature
from engine.entries.library import Library
from engine.hexes.grid import Cell
from engine.hexes.zones import Zone
from engine.rules.action import Action
from engine.rules.aetherium import blow, budget, checks, describe, kit, moving, turns, wounds
from engine.rules.aetherium.attacks import attacks_of, poise
from engine.rules.aetherium.bolt import JumpingBolt
from engine.rules.aetherium.customs import AetheriumCustoms
from engine.rules.aetherium.entries import KINDS, Weapon
from engine.rules.aetherium.patterns import PATTERN_FEATS, Repair, broken_gear
from engine.rules.aetherium.reactions import defences
from engine.rules.aetherium.sheet import Bear, Ruin, Sheet
from engine.rules.aetherium.smashing import Smash
from engine.rules.aetherium.stats import catalogue
from engine.rules.aetherium.styles import STYLE_FEATS
from engine.rules.conditions import afflict
from engine.rules.display import Forecast, Sections, SheetView, Stat, counted
from engine.rules.registry import Plug
from engine.rules.system import Rules, Verdict
from engine.world.events import Modifiers
from engine.world.state import World

_FEATS = PATTERN_FEATS | STYLE_FEATS


class Aetherium(Rules[Sheet]):
    title = "Ancient Aetherium"
    kinds = KINDS
    harm_unit = "damage and strain"
    world_type = World[Sheet]
    customs = AetheriumCustoms()
    prompts: ClassVar = {
        "rapid-dodge": "Spending Arcana on a Rapid Dodge",
        "brace": "Bracing against a hit",
        "distraction": "Distracting a foe who hits a friend",
        "soak-pain": "Soaking damage with Arcana",
        "lockdown": "Striking a foe who moves",
    }
    primer = (
        "You roll pools of d6s. Each 4, 5 or 6 is a success, and each 6 earns another die. An "
        "attack rolls DMG + SKL + 3 dice, and deals its DMG if the successes reach the AR.",
        "Moving and attacking cost 1 Stamina (SP), and spells cost Arcana (AP). Each repeat in a "
        "turn costs 1 more. Only DEX Stamina and SKL Arcana come back each turn, and reactions "
        "are paid from what you leave.",
        "Damage takes Life Points, which return after the fight, and then gives Lethal Wounds, "
        "which stay. Armour reduces Ripping and Crushing damage separately. Void Strain shrinks "
        "both of your pools.",
    )

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self._builds = catalogue(library).builds

    def new_sheet(self, creature: Creature) -> Sheet:
        weapons = self.library.carried(creature.gear, Weapon)
        life = self._builds[creature.id].life
        return Sheet(life=life, held=weapons[0].id if weapons else "")

    def describe(self, stage: Ruin, actor: Bear) -> SheetView:
        return describe.sheet_view(stage, actor)

    def explain(self, stage: Ruin, actor: Bear) -> Sections:
        return describe.sections(stage, actor)

    def describe_gear(self, actor: Bear, item: str) -> Stat:
        return describe.gear_line(self.library.gear[item], actor)

    def supplies(self, stage: Ruin, actor: Bear) -> dict[str, int]:
        """Stamina and Arcana come straight back, but broken gear is as good as spent."""
        found = super().supplies(stage, actor)
        for gear in broken_gear(self.library, actor):
            found[gear.name] -= 1
        return found

    def standing_vigour(self, actor: Bear) -> float:
        return wounds.vigour(self._builds[actor.kind], actor.sheet)

    def actions(self, stage: Ruin, actor: Bear) -> list[Action[Sheet]]:
        build = self._builds[actor.kind]
        found: list[Action[Sheet]] = [*attacks_of(stage, actor)]
        if kit.BOLT in build.knows:
            found.append(JumpingBolt(stage, actor))
        for name, entry in build.knows.items():
            found += [feat(entry) for feat in _FEATS.get(name, ())]
        return [*found, Repair(), Smash()] if build.husk.speaks or not actor.is_npc else found

    def fittings(self, actor: Bear) -> Hashable:
        return actor.sheet.held, *actor.sheet.broken

    def plight(self, stage: Ruin, actor: Bear) -> Hashable:
        sheet = actor.sheet
        return sheet.life, sheet.wounds, sheet.strain, sheet.heart > 0

    def poise(self, stage: Ruin, actor: Bear) -> Hashable:
        return poise(stage, actor)

    def footing(self, stage: Ruin, actor: Bear) -> Hashable:
        sheet, turn, build = actor.sheet, actor.sheet.turn, self._builds[actor.kind]
        return (
            sheet.stamina,
            sheet.strain,
            turn.doubled > 0,
            turn.hexes > 0 or (turn.pace > 0, turn.move_cost, turn.one_move_only),
            build.casts and (sheet.arcana, stage.scene.map.light),
            "crackdown" in build.knows and (sheet.life, sheet.wounds),
            *map(turn.repeats.get, build.repeatable),
        )

    def aspect(self, stage: Ruin, actor: Bear, victim: Bear, origin: Cell) -> Hashable:
        sheet, distance = victim.sheet, stage.grid.distances(victim.cell)[origin]
        return (
            sheet.life,
            sheet.wounds,
            sheet.strain,
            victim.mind.alert,
            defences(stage, actor, victim, origin),
            distance <= moving.LONGEST_REACH and blow.outnumbering(stage, actor, victim),
            distance > 1 and blow.is_pressed(stage, actor, origin),
        )

    def surprise(self, stage: Ruin, actor: Bear) -> None:
        turns.surprise(stage, actor)

    def turn_order(self, stage: Ruin, fighters: list[Bear]) -> list[Bear]:
        return turns.turn_order(stage, fighters)

    async def begin_turn(self, stage: Ruin, actor: Bear) -> None:
        turns.begin_turn(stage, actor)

    def end_turn(self, stage: Ruin, actor: Bear) -> None:
        turns.end_turn(actor)

    def stand_down(self, stage: Ruin, actor: Bear) -> None:
        turns.stand_down(stage, actor)

    def is_spent(self, stage: Ruin, actor: Bear) -> bool:
        return turns.is_spent(stage, actor)

    def price(self, effort: Effort) -> str:
        return "Free" if effort == "free" else "1+ SP"

    def lacks(self, actor: Bear, effort: Effort) -> str:
        return (
            "" if effort == "free" else budget.shortfall(actor, budget.effort_price(actor, effort))
        )

    def pay(self, actor: Bear, effort: Effort) -> None:
        if effort != "free":
            budget.spend(actor, budget.effort_price(actor, effort))

    def movement(self, actor: Bear) -> int:
        return moving.hexes_left(actor)

    def stride(self, stage: Ruin, actor: Bear, cost: int) -> None:
        if actor.mind.alert:
            moving.stride(actor, cost)

    def contested(self, stage: Ruin, actor: Bear) -> Zone:
        return moving.contested(stage, actor)

    async def provoke(self, stage: Ruin, actor: Bear, to: Cell) -> None:
        if actor.mind.alert:
            await moving.provoke(stage, actor)

    def risk_of_moving(self, stage: Ruin, actor: Bear) -> float:
        return moving.risk(stage, actor)

    async def leave_scene(self, stage: Ruin, actor: Bear) -> None:
        await moving.provoke(stage, actor)

    def check_odds(
        self,
        stage: Ruin,
        actor: Bear,
        check: Check,
        against: int | tuple[Bear, Check],
        edge: Modifiers = (),
    ) -> Forecast:
        return checks.attempt(stage, actor, check, against, edge).forecast()

    async def check(
        self,
        stage: Ruin,
        actor: Bear,
        check: Check,
        against: int | tuple[Bear, Check],
        edge: Modifiers = (),
    ) -> Verdict:
        return checks.make(stage, actor, check, against, edge)

    async def harm(self, stage: Ruin, actor: Bear, harm: Harm, cause: str, area: bool) -> int:
        return wounds.suffer(stage, actor, harm, cause, area=area)

    def likely_harm(self, stage: Ruin, actor: Bear, harm: Harm) -> float:
        damage, _, strain = wounds.translate(stage, actor, harm, area=True)
        return wounds.share(self._builds[actor.kind], actor.sheet, damage, strain)

    async def fall(self, stage: Ruin, actor: Bear, feet: int) -> None:
        wounds.suffer(
            stage, actor, Harm(severity=feet // wounds.FEET_PER_DAMAGE, exact=True), "fall"
        )
        afflict(stage, actor, "prone")

    def is_dying(self, stage: Ruin, actor: Bear) -> bool:
        return actor.status == "down" and actor.sheet.is_leaking

    async def perish(self, stage: Ruin, actor: Bear) -> None:
        wounds.enter_the_valley(stage, actor)

    def stabilise(self, actor: Bear) -> None:
        actor.sheet.is_leaking = False

    def heal(self, stage: Ruin, actor: Bear, amount: int) -> None:
        wounds.mend(stage, actor, amount)

    def rest(self, stage: Ruin, actor: Bear, *, by_the_book: bool) -> None:
        wounds.rest(stage, actor, by_the_book=by_the_book)

    def reward(self, stage: Ruin, actor: Bear) -> None:
        """A night at a campfire on the way to the next site."""
        actor.sheet.milestones += 1
        if actor.status == "up":
            wounds.rest(stage, actor, by_the_book=True)

    def settle_up(self, actor: Bear) -> str:
        return f"a level, and {counted(actor.sheet.milestones + 1, 'tale')} for the campfire"


PLUG = Plug(Aetherium)
