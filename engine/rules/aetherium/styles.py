"""The spells of the Casting Styles, which are paid for in Arcana."""

from engine.hexes.grid import Cell
from engine.rules.aetherium import kit, stats
from engine.rules.aetherium.attacks import Attack
from engine.rules.aetherium.blow import wielded_with
from engine.rules.aetherium.checks import at_least, throw
from engine.rules.aetherium.feats import Chance, Feat, best, chances, chances_on, edge
from engine.rules.aetherium.sheet import Bear, Ruin
from engine.rules.aetherium.stats import husk_of, score
from engine.rules.alarm import alert
from engine.rules.circumstances import cannot_run, engaged_with, is_in_gloom
from engine.rules.conditions import afflict
from engine.rules.display import Forecast
from engine.rules.movement import can_walk, pick_up
from engine.rules.outcomes import burst_cells, meet_terrain
from engine.rules.stance import plain_strikes
from engine.world.events import Moved

ICE_LASTS = 4
MINUTE = 12
SHOCK_REACH = 5
_A_FEW_BLOWS = 3
"""About how many attacks a lasting spell will help."""
_KEPT_AWAY = 0.3
_STAMINA_LOST = 0.17


class LittleLamp(Feat):
    aim, reach, needs_fight = "hex", 8, False

    def candidates(self, stage: Ruin, actor: Bear) -> list[Cell]:
        return [*super().candidates(stage, actor), actor.cell]

    def refuses(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> str:
        if reason := super().refuses(stage, actor, cell, origin):
            return reason
        is_clear = stage.field.is_open(cell) and not stage.field.feature(cell)
        return "" if is_clear else "Something is in the way"

    def worth(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> float:
        foe = stage.at(cell)
        if not foe or foe.side == actor.side or not is_in_gloom(stage, actor, foe):
            return 0.0
        attacks = chances_on(stage, stage.standing(actor.side), foe)
        return self.first(stage, actor, _A_FEW_BLOWS * edge(stage, attacks, dice=1))

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        stage.field.lay(cell, "little-lamp")
        stage.say(actor, "hang a Little Lamp in the air")


class FrigusNail(Feat):
    purpose, aim, reach = "manoeuvre", "foe", 4

    def refuses(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> str:
        if reason := super().refuses(stage, actor, cell, origin):
            return reason
        target = stage.occupant(cell)
        if stage.has(target, "flying") or "nailed" in stage.profile(target).immune:
            return "It has no feet on the floor"
        return "Already Nailed" if "nailed" in target.conditions else ""

    def worth(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> float:
        target = stage.occupant(cell)
        attacks = chances_on(stage, stage.standing(actor.side), target)
        gain = edge(stage, attacks, rating=-stats.footwork(husk_of(stage, target)))
        is_stranded = next(chances(stage, target), None) is None
        return self.first(stage, actor, gain + _KEPT_AWAY * is_stranded)

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        target = stage.occupant(cell)
        stage.say(actor, "drive a Frigus Nail through the foot of $target", target)
        afflict(stage, target, "nailed", ICE_LASTS)


class ConjureTool(Feat):
    needs_fight, gives = False, "ice-armed"

    def worth(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> float:
        tool = Attack(kit.weapon_named(stage, kit.TOOL))
        blows = [
            Chance(tool, foe, tool.plan(stage, actor, foe, origin))
            for foe in engaged_with(stage, actor)
        ]
        gain = best(stage, blows) - best(stage, [*chances(stage, actor)])
        return self.first(stage, actor, _A_FEW_BLOWS * gain)

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        stage.say(actor, "pull an axe of ice out of the air")
        afflict(stage, actor, self.gives, rounds=ICE_LASTS, quietly=True)


class VisualArcana(Feat):
    needs_fight, gives = False, "seeing-arcana"

    def worth(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> float:
        murky = [
            one
            for one in chances(stage, actor)
            if is_in_gloom(stage, actor, one.target)
            or ((veil := stage.field.overlay(one.target.cell)) and veil.conceals)
        ]
        return self.first(stage, actor, (_A_FEW_BLOWS + 1) * edge(stage, murky, dice=1))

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

    def worth(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> float:
        """Minds hop to reach a foe without paying for a Move."""
        beside = (stage.at(near) for near in stage.grid.neighbours(cell))
        if not any(one and one.side != actor.side for one in beside):
            return 0.0
        if stage.field.is_hazard(cell) or actor.sheet.turn.hexes or engaged_with(stage, actor):
            return 0.0
        blows = [one for one in self.follow_ups(stage, actor, cell) if one.attack.melee]
        return self.net(stage, actor, best(stage, blows)) if blows else 0.0

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        stage.say(actor, "hop through the air on a puff of flame")
        stage.report(Moved(stage.who(actor), (actor.cell, cell)))
        stage.place(actor, cell)
        pick_up(stage, actor, cell)
        await meet_terrain(stage, actor)


class BolsterBrawn(Feat):
    needs_fight, gives = False, "bolstered"

    def worth(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> float:
        attacks = self.follow_ups(stage, actor)
        brawny = [one for one in attacks if wielded_with(stage, actor, one.attack.weapon) == "STR"]
        return self.first(stage, actor, edge(stage, brawny, dmg=stats.BOLSTER))

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        stage.say(actor, "swell with Bolster Brawn")
        afflict(stage, actor, self.gives, quietly=True)


class BlazingDash(Feat):
    def hindrance(self, stage: Ruin, actor: Bear) -> str:
        if self.key in actor.sheet.turn.repeats:
            return "Already dashing"
        return cannot_run(stage, actor) or super().hindrance(stage, actor)

    def worth(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> float:
        """It pays when the nearest foe is more than one Move away."""
        hexes = stage.rules.movement(actor) if can_walk(stage, actor) else 0
        reach = max((strike.reach for strike in plain_strikes(stage, actor)), default=1)
        foes = [foe for foe in stage.foes_in_sight(actor) if foe.mind.alert]
        gap = min((stage.grid.distance(origin, foe.cell) for foe in foes), default=0) - reach
        return self.net(stage, actor, _KEPT_AWAY) if 0 < hexes < gap else 0.0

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
        rolls = (throw(stage, actor, "ABS", pool),) if friends else ()
        stage.say(actor, "let loose a Void Shock", None, rolls)
        for victim in [*foes, *friends[rolls[0].total if rolls else 0 :]]:
            alert(stage, victim, actor.cell)
            if victim.sheet.stamina >= 0:
                victim.sheet.stamina -= 1
                stage.say(victim, "be jolted for 1 SP")

    def _caught(self, stage: Ruin, actor: Bear) -> tuple[list[Bear], list[Bear]]:
        """Foes, and friends in the order in which they are tethered."""
        area = burst_cells(stage, actor.cell, SHOCK_REACH)
        near = [one for one in stage.standing() if one is not actor and one.cell in area]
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
