"""Paying in Stamina and Arcana. Each repeat before the payer's next turn costs 1 more."""

from msgspec import Struct

from engine.effects.terms import Effort
from engine.rules.aetherium.entries import Ability, Currency
from engine.rules.aetherium.outfit import outfit_of
from engine.rules.aetherium.sheet import Bear, Ruin

DOUBLE_TAKE_SURCHARGE = 2
_POINT = 0.06
"""What a mind thinks a point is worth, if it will be missed next turn."""
_LAST_POINT = 0.12


class Price(Struct, gc=False):
    name: str
    """What it counts as a repeat of."""
    points: int
    currency: Currency

    def __str__(self) -> str:
        return f"{self.points} {self.currency}" if self.points else "Free"


def quote(actor: Bear, name: str, base: int = 1, currency: Currency = "SP") -> Price:
    return Price(name, base + surcharge(actor, name, currency), currency)


def surcharge(actor: Bear, name: str, currency: Currency = "SP") -> int:
    turn = actor.sheet.turn
    if name not in turn.repeats or (turn.doubled and currency == "SP"):
        return 0
    return turn.repeats[name]


def ability_price(actor: Bear, entry: Ability) -> Price:
    return quote(actor, entry.id, entry.cost, entry.currency)


def move_price(actor: Bear) -> Price:
    return quote(actor, "move", actor.sheet.turn.move_cost)


def effort_price(actor: Bear, effort: Effort) -> Price:
    """Shoving, searching, gadgets and the like all count as repeats of each other."""
    return quote(actor, "deed" if effort == "action" else "move")


def left(actor: Bear, currency: Currency) -> int:
    points = actor.sheet.stamina if currency == "SP" else actor.sheet.arcana
    return points if points > 0 else 0


def shortfall(actor: Bear, price: Price) -> str:
    return f"Needs {price}" if price.points > left(actor, price.currency) else ""


def can_pay(actor: Bear, entry: Ability) -> bool:
    currency = entry.currency
    return entry.cost + surcharge(actor, entry.id, currency) <= left(actor, currency)


def affords(actor: Bear, first: Price, then: Price) -> bool:
    shared = first.points if first.currency == then.currency else 0
    return shared + then.points <= left(actor, then.currency)


def spend(actor: Bear, price: Price) -> None:
    sheet, turn = actor.sheet, actor.sheet.turn
    extra = turn.repeats.get(price.name, 0) + 1
    if price.currency == "AP":
        sheet.arcana -= price.points
    else:
        sheet.stamina -= price.points
        if turn.doubled:
            turn.doubled -= 1
            extra = max(extra - 1, DOUBLE_TAKE_SURCHARGE)
    turn.repeats[price.name] = extra


def regret(stage: Ruin, actor: Bear, price: Price) -> float:
    """What a mind gives up by paying: points that will not come back, and its last reaction."""
    outfit, sheet = outfit_of(stage, actor), actor.sheet
    knows, have = outfit.build.knows, left(actor, price.currency)
    if price.currency == "SP":
        spare = have + outfit.stamina_regained - outfit.most_stamina(sheet)
        saves_a_blow = "brace" in knows or "distraction" in knows
    else:
        spare = have + outfit.arcana_regained - outfit.most_arcana(sheet)
        saves_a_blow = "rapid-dodge" in knows
    missed = price.points - spare if spare > 0 else price.points
    lost = _POINT * missed if missed > 0 else 0.0
    return lost + _LAST_POINT if saves_a_blow and price.points >= have else lost
