"""Blows against objects."""

from engine.dice.odds import mean
from engine.hexes.grid import Cell
from engine.rules.action import Action
from engine.rules.alarm import EARSHOT, make_noise
from engine.rules.display import Forecast, Term
from engine.rules.outcomes import damage_feature, toughness
from engine.rules.xaos import fudge, kit
from engine.rules.xaos.build import Fighter, XaosStage, build_of
from engine.rules.xaos.checks import hindrances, shown, total
from engine.rules.xaos.entries import Weapon
from engine.rules.xaos.sheet import Sheet
from engine.world.events import Modifiers

_GIANT = 5


class Break(Action[Sheet]):
    """An object needs no roll to hit, so the whole roll is damage, less its Hardness."""

    key, name, purpose, aim, effort = "break", "Break something", "handle", "hex", "action"
    about = "Smash or shoot a door, a crate, a keg or a machine. It is noisy."
    reach = 12

    def candidates(self, stage: XaosStage, actor: Fighter) -> list[Cell]:
        near = stage.grid.disc(actor.cell, self.reach)
        return [cell for cell in near if toughness(stage, cell)[1] and stage.sees(actor, cell)]

    def refuses(self, stage: XaosStage, actor: Fighter, cell: Cell, origin: Cell) -> str:
        if reason := super().refuses(stage, actor, cell, origin):
            return reason
        if not toughness(stage, cell)[1]:
            return "Nothing to break there"
        return "" if self._tool(stage, actor, cell) else "Too far"

    def forecast(self, stage: XaosStage, actor: Fighter, cell: Cell) -> Forecast:
        _, modifiers = self._plan(stage, actor, cell)
        needed = toughness(stage, cell)[1] - total(modifiers)
        chance = mean(fudge.odds(), lambda throw: throw.total >= needed and not throw.fumble)
        return Forecast((("Breaks", chance),), (Term("Damage", fudge.NOTATION, modifiers),))

    async def perform(self, stage: XaosStage, actor: Fighter, cell: Cell) -> None:
        weapon, modifiers = self._plan(stage, actor, cell)
        feature = stage.field.feature(cell)
        assert feature
        kit.ready(stage, actor, weapon)
        faces = fudge.roll(stage.dice)
        roll = shown("damage", faces, modifiers)
        stage.say(actor, f"{weapon.verb} the {feature.name}", None, (roll,))
        make_noise(stage, cell, EARSHOT)
        await damage_feature(stage, cell, 0 if faces.read().fumble else roll.total)

    def _plan(self, stage: XaosStage, actor: Fighter, cell: Cell) -> tuple[Weapon, Modifiers]:
        weapon, build = self._tool(stage, actor, cell), build_of(stage, actor)
        assert weapon
        hardness = toughness(stage, cell)[0]
        if weapon.element == "acid" or build.size >= _GIANT:
            hardness //= 2
        found = [build.skill_with(weapon), (weapon.name.capitalize(), weapon.damage)]
        found += hindrances(stage, actor, "strength")
        if weak := kit.lacking(weapon.strength, build.attributes.strength):
            found.append(("Too heavy", -weak))
        return weapon, (*found, ("Hardness", -max(0, hardness - weapon.piercing)))

    def _tool(self, stage: XaosStage, actor: Fighter, cell: Cell) -> Weapon | None:
        distance, build = stage.grid.distance(actor.cell, cell), build_of(stage, actor)
        usable = [
            weapon
            for weapon in kit.weapons_of(stage, actor)
            if "grenade" not in weapon.properties
            and kit.reach_of(stage, actor, weapon) >= distance
            and not kit.unusable(stage, actor, weapon)
        ]

        def heft(weapon: Weapon) -> int:
            weak = kit.lacking(weapon.strength, build.attributes.strength)
            return weapon.damage + build.skill_with(weapon)[1] - weak

        return max(usable, key=heft, default=None)
