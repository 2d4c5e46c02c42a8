"""The actions of the War Patterns, which are paid for in Stamina."""

from engine.entries.library import Library
from engine.hexes.grid import Cell
from engine.rules.action import Action
from engine.rules.aetherium import budget, kit
from engine.rules.aetherium.entries import Ability, Armour, Weapon
from engine.rules.aetherium.feats import (
    Chance,
    Feat,
    aimed_at,
    best,
    chances,
    chances_on,
    edge,
    mark,
)
from engine.rules.aetherium.sheet import Bear, Ruin, Sheet
from engine.rules.aetherium.stats import score

PARTS = "spare-parts"
REPAIR_STAMINA = 3
_MENDED = 0.3


def broken_gear(library: Library, owner: Bear) -> list[Weapon | Armour]:
    """Weapons first."""
    items = [item for item in owner.sheet.broken if item in owner.gear]
    return [*library.carried(items, Weapon), *library.carried(items, Armour)]


class Hotfix(Feat):
    purpose, aim, needs_fight = "aid", "friend", False

    def refuses(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> str:
        owner = stage.at(cell)
        is_needed = owner and broken_gear(stage.library, owner)
        return super().refuses(stage, actor, cell, origin) or (
            "" if is_needed else "Nothing broken"
        )

    def worth(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> float:
        return self.net(stage, actor, 2 * _MENDED)

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        owner = aimed_at(stage, cell)
        gear = broken_gear(stage.library, owner)[0]
        owner.sheet.broken.remove(gear.id)
        stage.say(actor, f"hotfix the {gear.name}" + " for $target" * (owner is not actor), owner)


class Repair(Action[Sheet]):
    """Anyone can do slowly what an Operator does at once."""

    key, name, purpose = "repair", "Repair", "aid"
    about = "Mend a broken piece of your gear, with a spare part for each point of its toughness."

    def cost(self, stage: Ruin, actor: Bear) -> str:
        return str(budget.quote(actor, self.key, REPAIR_STAMINA))

    def hindrance(self, stage: Ruin, actor: Bear) -> str:
        broken = broken_gear(stage.library, actor)
        if not broken:
            return "Nothing broken"
        if actor.gear.get(PARTS, 0) < broken[0].toughness:
            return f"Needs {broken[0].toughness} spare parts"
        return budget.shortfall(actor, budget.quote(actor, self.key, REPAIR_STAMINA))

    def worth(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> float:
        return 0.0 if stage.scene.fight else _MENDED

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        gear = broken_gear(stage.library, actor)[0]
        budget.spend(actor, budget.quote(actor, self.key, REPAIR_STAMINA))
        stage.give(actor, PARTS, -gear.toughness)
        actor.sheet.broken.remove(gear.id)
        stage.say(actor, f"repair the {gear.name}")


class Tweak(Feat):
    """Leaves a condition on someone in arm's reach. It does not stack."""

    leaves: str
    says: str

    def amount(self, stage: Ruin, actor: Bear) -> int:
        return score(stage, actor, "SKL")

    def refuses(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> str:
        if reason := super().refuses(stage, actor, cell, origin):
            return reason
        target = stage.at(cell)
        if not target:
            return "Nobody standing there"
        name = stage.library.conditions[self.leaves].name
        return f"Already {name}" if self.leaves in target.conditions else ""

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        target, amount = aimed_at(stage, cell), self.amount(stage, actor)
        mark(stage, target, self.leaves, level=amount, by=actor)
        says = self.says.replace(" for $target", "") if target is actor else self.says
        stage.say(actor, says.format(amount), target)


def _armed(among: list[Chance]) -> list[Chance]:
    return [one for one in among if one.attack.weapon.id != kit.BOLT]


class AdjustWeapon(Tweak):
    aim, leaves, says = "friend", "honed", "adjust a weapon for $target (+{} DMG)"

    def worth(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> float:
        friend, amount = aimed_at(stage, cell), self.amount(stage, actor)
        if friend is not actor:
            return self.net(
                stage, actor, edge(stage, _armed([*chances(stage, friend)]), dmg=amount)
            )
        attacks = _armed(self.follow_ups(stage, actor))
        return self.first(stage, actor, edge(stage, attacks, dmg=amount))


class AdjustArmour(Tweak):
    aim, leaves, says = "friend", "reinforced", "adjust armour for $target (+{} AR)"

    def worth(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> float:
        threats = chances_on(stage, stage.foes_in_sight(actor), aimed_at(stage, cell))
        return self.net(stage, actor, -edge(stage, threats, rating=self.amount(stage, actor)))


class Opener(Tweak):
    """Lowers a foe's AR, for its user's attack or a friend's."""

    purpose, aim = "manoeuvre", "foe"

    def worth(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> float:
        target, lower = aimed_at(stage, cell), -self.amount(stage, actor)
        friends = [one for one in stage.standing(actor.side) if one is not actor]
        theirs = edge(stage, chances_on(stage, friends, target), rating=lower)
        own = [one for one in self.follow_ups(stage, actor) if one.target is target]
        if not own:
            return self.net(stage, actor, theirs)
        return self.first(stage, actor, max(theirs, edge(stage, own, rating=lower)))


class Setup(Opener):
    leaves, says = "set-up", "set $target up (−{} AR)"

    def amount(self, stage: Ruin, actor: Bear) -> int:
        return 1


class DisorganiseArmour(Opener):
    leaves, says = "unbuckled", "unbuckle $target (−{} AR)"

    def __init__(self, entry: Ability) -> None:
        super().__init__(entry)
        self.key, self.name = "disorganise:armour", "Disorganise: armour"


class DisorganiseWeapon(Tweak):
    purpose, aim = "manoeuvre", "foe"
    leaves, says = "blunted", "foul the next blow of $target (−{} DMG)"

    def __init__(self, entry: Ability) -> None:
        super().__init__(entry)
        self.key, self.name = "disorganise:weapon", "Disorganise: weapon"

    def worth(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> float:
        threats = _armed([*chances(stage, aimed_at(stage, cell))])
        return self.net(stage, actor, -edge(stage, threats, dmg=-self.amount(stage, actor)))


class DoubleTake(Feat):
    def hindrance(self, stage: Ruin, actor: Bear) -> str:
        if self.key in actor.sheet.turn.repeats:
            return "Once a turn"
        return "" if actor.sheet.stamina >= 2 else "Needs 2 SP to spend"

    def worth(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> float:
        attacks = _armed([*chances(stage, actor)])
        cheap = [one for one in attacks if not kit.must_equip(actor, one.attack.weapon)]
        return self.first(stage, actor, best(stage, cheap) / 2)

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        actor.sheet.turn.doubled = 2
        stage.say(actor, "do a Double Take")


PATTERN_FEATS: dict[str, tuple[type[Feat], ...]] = {
    "hotfix": (Hotfix,),
    "adjust-weapon": (AdjustWeapon,),
    "adjust-armour": (AdjustArmour,),
    "disorganise-equipment": (DisorganiseArmour, DisorganiseWeapon),
    "setup": (Setup,),
    "double-take": (DoubleTake,),
}
