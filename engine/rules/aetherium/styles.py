"""The spells of the Casting Styles, which are paid for in Arcana."""

from engine.hexes.grid import Cell
from engine.hexes.zones import cells_in
from engine.rules.aetherium import budget, kit
from engine.rules.aetherium.blow import wielded_with
from engine.rules.aetherium.chance import Chance, best_chance
from engine.rules.aetherium.checks import at_least, roll
from engine.rules.aetherium.feats import Feat, Ploy
from engine.rules.aetherium.outfit import outfit_of
from engine.rules.aetherium.sheet import Bear, Ruin, Sheet
from engine.rules.aetherium.stats import BOLSTER, build_of, score
from engine.rules.alarm import alert
from engine.rules.circumstances import beside_foes, cannot_run, is_in_gloom
from engine.rules.conditions import afflict
from engine.rules.display import Forecast
from engine.rules.movement import pick_up
from engine.rules.outcomes import burst, burst_cells, meet_terrain
from engine.rules.strikes import Opening
from engine.world.events import Moved

ICE_LASTS = 4
MINUTE = 12
SHOCK_REACH = 5
DAYLIGHT = 2
_A_FEW_BLOWS = 3
"""About how many attacks a lasting spell will help."""
_KEPT_AWAY = 0.3
_STAMINA_LOST = 0.17


class LittleLamp(Ploy):
    aim, reach, needs_fight = "hex", 8, False
    stands_alone = False

    def candidates(self, stage: Ruin, actor: Bear) -> list[Cell]:
        return [*super().candidates(stage, actor), actor.cell]

    def refuses(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> str:
        if reason := super().refuses(stage, actor, cell, origin):
            return reason
        is_clear = stage.field.is_open(cell) and not stage.field.feature(cell)
        return "" if is_clear else "Something is in the way"

    def tempts(self, stage: Ruin, actor: Bear) -> bool:
        return stage.scene.map.light < DAYLIGHT and super().tempts(stage, actor)

    def subject(self, stage: Ruin, actor: Bear, opening: Opening[Sheet] | None) -> Bear | None:
        is_needed = opening and is_in_gloom(stage, actor, opening.target)
        return self.foe_for(stage, actor, opening) if is_needed else None

    def benefit(self, stage: Ruin, actor: Bear, subject: Bear, then: Chance | None) -> float:
        is_lit = then and then.victim is subject
        return _A_FEW_BLOWS * then.edge(dice=then.blow.murk) if then and is_lit else 0.0

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        stage.field.lay(cell, "little-lamp")
        stage.say(actor, "hang a Little Lamp in the air")


class FrigusNail(Ploy):
    purpose, aim, reach = "manoeuvre", "foe", 4

    def refuses(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> str:
        if reason := super().refuses(stage, actor, cell, origin):
            return reason
        target = stage.occupant(cell)
        if stage.has(target, "flying") or "nailed" in stage.profile(target).immune:
            return "It has no feet on the floor"
        return "Already Nailed" if "nailed" in target.conditions else ""

    def subject(self, stage: Ruin, actor: Bear, opening: Opening[Sheet] | None) -> Bear | None:
        return self.foe_for(stage, actor, opening)

    def benefit(self, stage: Ruin, actor: Bear, subject: Bear, then: Chance | None) -> float:
        """It takes the foe's footwork, and strands one who has nobody in reach."""
        reach = max((weapon.range for weapon in outfit_of(stage, subject).weapons), default=1)
        is_stranded = not stage.grid.around(subject.cell, reach) & stage.roster.zones[actor.side]
        footwork = build_of(stage, subject).footwork
        eased = then.edge(rating=-footwork) if then and then.victim is subject else 0.0
        return eased + _KEPT_AWAY * is_stranded

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        target = stage.occupant(cell)
        stage.say(actor, "drive a Frigus Nail through the foot of $target", target)
        afflict(stage, target, "nailed", ICE_LASTS)


class ConjureTool(Ploy):
    needs_fight, gives = False, "ice-armed"
    stands_alone = False

    def subject(self, stage: Ruin, actor: Bear, opening: Opening[Sheet] | None) -> Bear | None:
        return opening.target if opening and opening.strike.melee else None

    def benefit(self, stage: Ruin, actor: Bear, subject: Bear, then: Chance | None) -> float:
        if not then:
            return 0.0
        tool = Chance(stage, actor, subject, kit.weapon_named(stage, kit.TOOL), actor.cell)
        return _A_FEW_BLOWS * (tool.worth() - then.worth())

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        stage.say(actor, "pull an axe of ice out of the air")
        afflict(stage, actor, self.gives, rounds=ICE_LASTS, quietly=True)


class VisualArcana(Ploy):
    needs_fight, gives = False, "seeing-arcana"
    stands_alone = False

    def subject(self, stage: Ruin, actor: Bear, opening: Opening[Sheet] | None) -> Bear | None:
        if not opening:
            return None
        foe = opening.target
        return foe if is_in_gloom(stage, actor, foe) or stage.field.overlay(foe.cell) else None

    def benefit(self, stage: Ruin, actor: Bear, subject: Bear, then: Chance | None) -> float:
        return (_A_FEW_BLOWS + 1) * then.edge(dice=then.blow.murk) if then else 0.0

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        stage.say(actor, "look about with Visual Arcana")
        afflict(stage, actor, self.gives, rounds=MINUTE, quietly=True)


class SingedHop(Feat):
    aim, reach, needs_fight = "hex", 3, False

    def hindrance(self, stage: Ruin, actor: Bear) -> str:
        return stage.profile(actor).flags.get("grounded") or super().hindrance(stage, actor)

    def candidates(self, stage: Ruin, actor: Bear) -> list[Cell]:
        return stage.grid.disc(actor.cell, self.reach)

    def refuses(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> str:
        if reason := super().refuses(stage, actor, cell, origin):
            return reason
        return "" if stage.field.is_open(cell) and not stage.at(cell) else "Nowhere to land"

    def tempts(self, stage: Ruin, actor: Bear) -> bool:
        """Minds hop to reach a foe without paying for a Move."""
        is_armed = budget.affords(actor, self.price(actor), budget.quote(actor, "attack"))
        return is_armed and not actor.sheet.turn.hexes

    def leads(self, stage: Ruin, actor: Bear) -> list[Cell]:
        beside, here = beside_foes(stage, actor), actor.cell
        if beside >> here & 1:
            return []
        return cells_in(beside & stage.grid.around(here, self.reach) & ~stage.field.lie.hazards)

    def worth(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> float:
        best = 0.0
        for foe in stage.within(stage.field.lie.spot(cell).beside):
            if foe.side != actor.side and foe.mind.alert:
                chance = best_chance(stage, actor, foe, cell)
                best = max(best, chance.worth() if chance and chance.weapon.is_melee else 0.0)
        return self.net(stage, actor, best)

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        stage.say(actor, "hop through the air on a puff of flame")
        stage.report(Moved(stage.who(actor), (actor.cell, cell)))
        stage.place(actor, cell)
        pick_up(stage, actor, cell)
        await meet_terrain(stage, actor)


class BolsterBrawn(Ploy):
    needs_fight, gives = False, "bolstered"
    stands_alone = False

    def subject(self, stage: Ruin, actor: Bear, opening: Opening[Sheet] | None) -> Bear | None:
        return actor if opening and opening.strike.melee else None

    def benefit(self, stage: Ruin, actor: Bear, subject: Bear, then: Chance | None) -> float:
        is_brawny = then and wielded_with(stage, actor, then.weapon) == "STR"
        return then.edge(dmg=BOLSTER) if then and is_brawny else 0.0

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        stage.say(actor, "swell with Bolster Brawn")
        afflict(stage, actor, self.gives, quietly=True)


class BlazingDash(Ploy):
    def hindrance(self, stage: Ruin, actor: Bear) -> str:
        if self.key in actor.sheet.turn.repeats:
            return "Already dashing"
        return cannot_run(stage, actor) or super().hindrance(stage, actor)

    def tempts(self, stage: Ruin, actor: Bear) -> bool:
        return bool(stage.rules.movement(actor))

    def subject(self, stage: Ruin, actor: Bear, opening: Opening[Sheet] | None) -> Bear | None:
        return None if opening else actor

    def benefit(self, stage: Ruin, actor: Bear, subject: Bear, then: Chance | None) -> float:
        """It pays when the nearest foe is more than one Move away."""
        reach = max((weapon.range for weapon in outfit_of(stage, actor).weapons), default=1)
        distances = stage.grid.distances(actor.cell)
        foes = [distances[foe.cell] for foe in stage.foes_in_sight(actor) if foe.mind.alert]
        return _KEPT_AWAY if min(foes, default=0) - reach > stage.rules.movement(actor) else 0.0

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        turn = actor.sheet.turn
        turn.pace, turn.hexes = 2 * turn.pace, 2 * turn.hexes
        stage.say(actor, "break into a Blazing Dash")


class VoidShock(Feat):
    def forecast(self, stage: Ruin, actor: Bear, cell: Cell) -> Forecast:
        return Forecast(area=tuple(burst_cells(stage, actor.cell, SHOCK_REACH)))

    def worth(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> float:
        foes, friends = self._caught(stage, actor)
        lost = float(sum(foe.mind.alert and foe.sheet.stamina >= 0 for foe in foes))
        for place in range(1, len(friends) + 1):
            lost -= 1 - at_least(score(stage, actor, "ABS"), place)
        return self.net(stage, actor, _STAMINA_LOST * lost)

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        foes, friends = self._caught(stage, actor)
        pool = (("ABS", score(stage, actor, "ABS")),)
        rolls = (roll(stage, actor, "ABS", pool),) if friends else ()
        stage.say(actor, "let loose a Void Shock", None, rolls)
        for victim in [*foes, *friends[rolls[0].total if rolls else 0 :]]:
            alert(stage, victim, actor.cell)
            if victim.sheet.stamina >= 0:
                victim.sheet.stamina -= 1
                stage.say(victim, "be jolted for 1 SP")

    def _caught(self, stage: Ruin, actor: Bear) -> tuple[list[Bear], list[Bear]]:
        """Foes, and friends in the order in which they are tethered."""
        near = stage.within(burst(stage, actor.cell, SHOCK_REACH) & ~(1 << actor.cell))
        foes = [one for one in near if one.side != actor.side]
        return foes, [one for one in near if one.side == actor.side]


STYLE_FEATS: dict[str, tuple[type[Feat], ...]] = {
    "little-lamp": (LittleLamp,),
    "frigus-nail": (FrigusNail,),
    "conjure-tool": (ConjureTool,),
    "visual-arcana": (VisualArcana,),
    "singed-hop": (SingedHop,),
    "bolster-brawn": (BolsterBrawn,),
    "blazing-dash": (BlazingDash,),
    "void-shock": (VoidShock,),
}
