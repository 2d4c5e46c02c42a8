"""Paying in Stamina and Arcana. Each repeat before the payer's next turn costs 1 more."""

from typing import NamedTuple

from engine.effects.terms import Effort
from engine.rules.aetherium.entries import Currency
from engine.rules.aetherium.sheet import Bear, Ruin
from engine.rules.aetherium.stats import ability, husk_of, most_arcana, most_stamina
from engine.rules.circumstances import total

DOUBLE_TAKE_SURCHARGE = 2
_POINT = 0.06
"""What a mind thinks a point is worth, if it will be missed next turn."""
_LAST_POINT = 0.12
_SAVES_A_BLOW: dict[Currency, tuple[str, ...]] = {
    "SP": ("brace", "distraction"),
    "AP": ("rapid-dodge",),
}


class Price(NamedTuple):
    name: str
    """What it counts as a repeat of."""
    points: int
    currency: Currency

    def __str__(self) -> str:
        return f"{self.points} {self.currency}" if self.points else "Free"


def quote(actor: Bear, name: str, base: int = 1, currency: Currency = "SP") -> Price:
    turn = actor.sheet.turn
    is_covered = turn.doubled and currency == "SP"
    return Price(name, base + (0 if is_covered else turn.repeats.get(name, 0)), currency)


def ability_price(stage: Ruin, actor: Bear, name: str) -> Price:
    entry = ability(stage, name)
    return quote(actor, name, entry.cost, entry.currency)


def move_price(actor: Bear) -> Price:
    return quote(actor, "move", actor.sheet.turn.move_cost)


def effort_price(actor: Bear, effort: Effort) -> Price:
    """Shoving, searching, gadgets and the like all count as repeats of each other."""
    return quote(actor, "deed" if effort == "action" else "move")


def left(actor: Bear, currency: Currency) -> int:
    return max(0, actor.sheet.stamina if currency == "SP" else actor.sheet.arcana)


def shortfall(actor: Bear, price: Price) -> str:
    return f"Needs {price}" if price.points > left(actor, price.currency) else ""


def spend(actor: Bear, price: Price) -> None:
    sheet, turn = actor.sheet, actor.sheet.turn
    surcharge = turn.repeats.get(price.name, 0) + 1
    if price.currency == "AP":
        sheet.arcana -= price.points
    else:
        sheet.stamina -= price.points
        if turn.doubled:
            turn.doubled -= 1
            surcharge = max(surcharge - 1, DOUBLE_TAKE_SURCHARGE)
    turn.repeats[price.name] = surcharge


def recovery(stage: Ruin, actor: Bear, currency: Currency) -> int:
    """What comes back at the start of a turn. The aether runs thicker in some places."""
    husk = husk_of(stage, actor)
    points = husk.score("DEX")
    if currency == "AP":
        points = max(0, husk.score("SKL") + total(stage.modifiers(actor, "flux")))
    return (points + 1) // 2 if stage.has(actor, "half-actions") else points


def most(stage: Ruin, actor: Bear, currency: Currency) -> int:
    return most_stamina(stage, actor) if currency == "SP" else most_arcana(stage, actor)


def regret(stage: Ruin, actor: Bear, price: Price) -> float:
    """What a mind gives up by paying: points that will not come back, and its last reaction."""
    currency, have = price.currency, left(actor, price.currency)
    spare = max(0, have + recovery(stage, actor, currency) - most(stage, actor, currency))
    known = husk_of(stage, actor).abilities
    is_last = price.points >= have and any(name in known for name in _SAVES_A_BLOW[currency])
    return _POINT * max(0, price.points - spare) + _LAST_POINT * is_last
