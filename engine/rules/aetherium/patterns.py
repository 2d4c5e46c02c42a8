"""The actions of the War Patterns, which are paid for in Stamina."""

from engine.entries.library import Library
from engine.hexes.grid import Cell
from engine.rules.action import Action
from engine.rules.aetherium import blow, budget, kit
from engine.rules.aetherium.chance import Chance, best_chance
from engine.rules.aetherium.entries import Ability, Armour, Weapon
from engine.rules.aetherium.feats import Feat, Ploy
from engine.rules.aetherium.sheet import Bear, Ruin, Sheet
from engine.rules.aetherium.stats import score
from engine.rules.conditions import afflict
from engine.rules.strikes import Opening

PARTS = "spare-parts"
REPAIR_STAMINA = 3
_MENDED = 0.3
_KEEPS = 0.025
"""What an adjustment is worth with no blow in view: enough to use up spare Stamina."""


def broken_gear(library: Library, owner: Bear) -> list[Weapon | Armour]:
    """Weapons first."""
    items = [item for item in owner.sheet.broken if item in owner.gear]
    return [*library.carried(items, Weapon), *library.carried(items, Armour)]


class Hotfix(Ploy):
    purpose, aim, needs_fight = "aid", "friend", False

    def refuses(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> str:
        owner = stage.at(cell)
        is_needed = owner and broken_gear(stage.library, owner)
        return super().refuses(stage, actor, cell, origin) or (
            "" if is_needed else "Nothing broken"
        )

    def worth(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> float:
        return self.net(stage, actor, 2 * _MENDED)

    def subject(self, stage: Ruin, actor: Bear, opening: Opening[Sheet] | None) -> Bear | None:
        near = stage.grid.around(actor.cell, self.reach) & stage.roster.zones[actor.side]
        for owner in stage.within(near):
            if owner.sheet.broken and not self.refuses(stage, actor, owner.cell, actor.cell):
                return owner
        return None

    def benefit(self, stage: Ruin, actor: Bear, subject: Bear, then: Chance | None) -> float:
        return 2 * _MENDED

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        owner = stage.occupant(cell)
        gear = broken_gear(stage.library, owner)[0]
        kit.restore(stage, owner, gear)
        stage.say(actor, f"hotfix the {gear.name}" + " for $target" * (owner is not actor), owner)


class Repair(Action[Sheet]):
    """Anyone can do slowly what an Operator does at once."""

    key, name, purpose = "repair", "Repair", "aid"
    about = "Mend a broken piece of your gear, with a spare part for each point of its toughness."
    is_settled = False

    def cost(self, stage: Ruin, actor: Bear) -> str:
        return str(budget.quote(actor, self.key, REPAIR_STAMINA))

    def hindrance(self, stage: Ruin, actor: Bear) -> str:
        broken = broken_gear(stage.library, actor)
        if not broken:
            return "Nothing broken"
        if actor.gear.get(PARTS, 0) < broken[0].toughness:
            return f"Needs {broken[0].toughness} spare parts"
        return budget.shortfall(actor, budget.quote(actor, self.key, REPAIR_STAMINA))

    def tempts(self, stage: Ruin, actor: Bear) -> bool:
        return not stage.scene.fight

    def worth(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> float:
        return 0.0 if stage.scene.fight else _MENDED

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        gear = broken_gear(stage.library, actor)[0]
        budget.spend(actor, budget.quote(actor, self.key, REPAIR_STAMINA))
        stage.give(actor, PARTS, -gear.toughness)
        kit.restore(stage, actor, gear)
        stage.say(actor, f"repair the {gear.name}")


class Tweak(Ploy):
    """Leaves a condition on someone in arm's reach. It does not stack."""

    leaves: str
    says: str

    def amount(self, stage: Ruin, actor: Bear) -> int:
        return score(stage, actor, "SKL")

    def subject(self, stage: Ruin, actor: Bear, opening: Opening[Sheet] | None) -> Bear | None:
        if self.aim == "foe":
            return self.foe_for(stage, actor, opening)
        return self.friend_for(stage, actor)

    def refuses(self, stage: Ruin, actor: Bear, cell: Cell, origin: Cell) -> str:
        if reason := super().refuses(stage, actor, cell, origin):
            return reason
        target = stage.at(cell)
        if not target:
            return "Nobody standing there"
        name = stage.library.conditions[self.leaves].name
        return f"Already {name}" if self.leaves in target.conditions else ""

    async def perform(self, stage: Ruin, actor: Bear, cell: Cell) -> None:
        target, amount = stage.occupant(cell), self.amount(stage, actor)
        afflict(stage, target, self.leaves, level=amount, source=actor, quietly=True)
        says = self.says.replace(" for $target", "") if target is actor else self.says
        stage.say(actor, says.format(amount), target)


class AdjustWeapon(Tweak):
    aim, leaves, says = "friend", "honed", "adjust a weapon for $target (+{} DMG)"

    def benefit(self, stage: Ruin, actor: Bear, subject: Bear, then: Chance | None) -> float:
        if subject is actor and then and then.weapon.id != kit.BOLT:
            return then.edge(dmg=self.amount(stage, actor))
        return _KEEPS


class AdjustArmour(Tweak):
    aim, leaves, says = "friend", "reinforced", "adjust armour for $target (+{} AR)"

    def benefit(self, stage: Ruin, actor: Bear, subject: Bear, then: Chance | None) -> float:
        """Going by the nearest foe, who is likely to strike first."""
        distances = stage.grid.distances(subject.cell)
        foe = min(stage.foes_in_sight(actor), key=lambda one: distances[one.cell], default=None)
        threat = foe and best_chance(stage, foe, subject, foe.cell)
        return -threat.edge(rating=self.amount(stage, actor)) if threat else _KEEPS


class Opener(Tweak):
    """Lowers a foe's AR, for its user's attack or a friend's."""

    purpose, aim = "manoeuvre", "foe"
    lasts = False
    """It outlasts the first attack."""

    def benefit(self, stage: Ruin, actor: Bear, subject: Bear, then: Chance | None) -> float:
        is_followed = then is not None and then.victim is subject
        blows = is_followed + blow.outnumbering(stage, actor, subject)
        chance = then if is_followed else blows and best_chance(stage, actor, subject, actor.cell)
        if not chance:
            return 0.0
        return chance.edge(rating=-self.amount(stage, actor)) * (blows if self.lasts else 1)


class Setup(Opener):
    leaves, says, lasts = "set-up", "set $target up (−{} AR)", True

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

    def benefit(self, stage: Ruin, actor: Bear, subject: Bear, then: Chance | None) -> float:
        threat = best_chance(stage, subject, actor, subject.cell)
        return -threat.edge(dmg=-self.amount(stage, actor)) if threat else 0.0


class DoubleTake(Ploy):
    stands_alone = False

    def hindrance(self, stage: Ruin, actor: Bear) -> str:
        if self.key in actor.sheet.turn.repeats:
            return "Once a turn"
        return "" if actor.sheet.stamina >= 2 else "Needs 2 SP to spend"

    def benefit(self, stage: Ruin, actor: Bear, subject: Bear, then: Chance | None) -> float:
        is_cheap = then and then.weapon.id != kit.BOLT and not kit.must_equip(actor, then.weapon)
        return then.worth() / 2 if then and is_cheap else 0.0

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
