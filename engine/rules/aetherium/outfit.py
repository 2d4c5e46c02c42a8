"""What follows from a bear's build, gear and conditions together."""

from collections.abc import Hashable
from functools import lru_cache

from engine.rules.aetherium import kit
from engine.rules.aetherium.entries import Armour
from engine.rules.aetherium.sheet import Bear, Ruin, Sheet
from engine.rules.aetherium.stats import build_of
from engine.rules.circumstances import pace, total
from engine.rules.system import Rules


class Outfit:
    """All who share a profile share one. The pools are as they would be without Void Strain."""

    def __init__(self, stage: Ruin, actor: Bear) -> None:
        self.build = build = build_of(stage, actor)
        husk, flags = build.husk, stage.profile(actor).flags
        self.stamina = build.stamina - ("one-action-less" in flags)
        self.arcana = build.arcana - build.reserved
        flux = total(stage.modifiers(actor, "flux"))
        regained = husk.score("DEX"), max(0, husk.score("SKL") + flux)
        self.stamina_regained, self.arcana_regained = (
            (points + 1) // 2 if "half-actions" in flags else points for points in regained
        )
        self.pace = pace(stage, actor, build.move)
        worn = kit.worn(stage, actor)
        self.is_laden = any(kit.is_burden(husk, armour) for armour in worn)
        self.armour = tuple(one for one in worn if one.id not in actor.sheet.broken)
        weapons = kit.weapons_of(stage, actor)
        self.weapons = tuple(one for one in weapons if not kit.unusable(stage, actor, one))
        """Those that can be used."""
        self.is_brawler = weapons[0].is_melee

    def guarding(self, piercing: int = 0) -> list[Armour]:
        """What is worn, unbroken, and too tough to be pierced."""
        return [armour for armour in self.armour if armour.toughness > piercing]

    def most_stamina(self, sheet: Sheet) -> int:
        """Anyone who is still awake can manage 1."""
        return max(1, self.stamina - sheet.strain)

    def most_arcana(self, sheet: Sheet) -> int:
        return max(0, self.arcana - sheet.strain)


def outfit_of(stage: Ruin, actor: Bear) -> Outfit:
    outfits, key = _outfits(stage.rules), stage.footing_on(actor)
    return outfits.get(key) or stage.rules.memory.keep(outfits, key, Outfit(stage, actor))


@lru_cache(maxsize=8)
def _outfits(rules: Rules[Sheet]) -> dict[Hashable, Outfit]:
    return {}
