"""The answers to a dilemma and the ways past guards, as the screen and plain mode list them."""

from typing import NamedTuple

from engine.errors import IllegalCommand
from engine.hexes.grid import NOWHERE, Cell
from engine.play.game import Game
from engine.play.view import Offer, Outlook
from engine.rules.display import Forecast
from engine.world.commands import Command
from game.sheets import percent

SERVICES = "Each has rumours, rest, healing, trade and companions."
_RISKS = "risks "


class Choice(NamedTuple):
    command: Command
    name: str
    odds: str
    """Empty if nothing is rolled."""
    price: str
    risk: str
    barred: str
    about: str

    @property
    def cost(self) -> str:
        return "; ".join(filter(None, (self.price, self.risk and _RISKS + self.risk)))


def answers(game: Game) -> list[Choice]:
    return [_choice(game, offer, NOWHERE) for offer in game.offers()]


def way_out(now: Outlook, listed: list[Choice]) -> Choice | None:
    """The answer that walks away at no cost. Inside a site, leaving a matter has consequences."""
    leaving = (one for one in listed if one.command.action == "leave")
    return next(leaving, None) if now.phase == "region" else None


def can_approach(game: Game, now: Outlook) -> bool:
    """Guards are in view, and it is not yet a matter of blows alone."""
    if now.is_fight or now.phase != "scene" or now.dilemma or not now.foes:
        return False
    return not now.round or (now.round == 1 and not game.objection(Command("talk")))


def approaches(game: Game, now: Outlook, target: Cell) -> list[Choice]:
    """Those that can be tried come first."""
    offers = {offer.key: offer for offer in game.offers()}
    ways = [_approach(game, one, target) for one in offers.values() if one.purpose == "approach"]
    if not now.foes and all(way.barred for way in ways):
        raise IllegalCommand("There is nobody in view to talk to, or to trick.")
    if not now.round:
        if attack := game.attack_on(target) if target != NOWHERE else None:
            blow = _choice(game, offers[attack.action], attack.cell)
            about = f"Start the fight with the advantage of surprise. {blow.name}."
            blow = blow._replace(name="Strike first", price="a fight", about=about)
            ways.append(blow._replace(barred=game.objection(attack)))
        name, price = ("Stop sneaking", "") if now.sneaking else ("Sneak", "half speed")
        sneak = _choice(game, offers["sneak"], NOWHERE)
        ways.append(sneak._replace(name=name, price=price, odds=sneak.odds * (not now.sneaking)))
    return sorted(ways, key=lambda way: bool(way.barred))


def _approach(game: Game, offer: Offer, target: Cell) -> Choice:
    cells = [] if offer.barred else game.targets(offer.key)
    if not cells and not offer.barred:
        lack = "Get beside an unwary guard" if offer.aim == "foe" else "Nowhere to throw from here"
        offer = offer._replace(barred=lack)
    return _choice(game, offer, target if target in cells else next(iter(cells), NOWHERE))


def _choice(game: Game, offer: Offer, cell: Cell) -> Choice:
    command = Command(offer.key, cell)
    forecast = (None if offer.barred else game.forecast(command)) or Forecast()
    price, _, risk = offer.cost.partition(_RISKS)
    odds, about = percent(forecast.chance) if forecast.chances else "", offer.about
    if odds and forecast.chances[0][0].startswith("First"):
        about += f" The odds are of the {forecast.chances[0][0].lower()}."
    return Choice(command, offer.name, odds, price.rstrip("; "), risk, offer.barred, about)
