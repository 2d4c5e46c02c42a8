"""Initiative: a card each, every round, from a deck that is shuffled after a Joker."""

from engine.rules.mechanoids.sheet import NO_CARD, Mech, MechStage

DECK = range(54)
"""In rising order, from the two of clubs to the ace of spades and then the Jokers."""
_RANKS = (*map(str, range(2, 11)), "J", "Q", "K", "A")
_SUITS = "♣♦♥♠"


def is_joker(card: int) -> bool:
    return card >= len(_RANKS) * len(_SUITS)


def card_name(card: int) -> str:
    return "Joker" if is_joker(card) else _RANKS[card // 4] + _SUITS[card % 4]


def deal(stage: MechStage, fighters: list[Mech]) -> list[Mech]:
    """Highest first. A synchronous drone has no card, and comes straight after its Master."""
    everyone = stage.world.actors
    slaved = {a.id: a.sheet.link.master for a in fighters if is_synchronous(a) and a.sheet.link}
    players = [a for a in fighters if a.id not in slaved and (a.status == "up" or a.is_member)]
    gone = [card for actor in everyone for card in actor.sheet.discards]
    shuffle = any(map(is_joker, gone)) or len(gone) + len(players) > len(DECK)
    for actor in everyone:
        actor.sheet.card = NO_CARD
        if shuffle:
            actor.sheet.discards = []
    deck = [card for card in DECK if shuffle or card not in gone]
    for actor in players:
        deck = deck or list(DECK)
        (card,) = stage.dice.throw(deck)
        deck.remove(card)
        actor.sheet.card = card
        actor.sheet.discards.append(card)
    cards = {actor.id: actor.sheet.card for actor in players}
    return sorted(
        (actor for actor in fighters if actor.id in cards or actor.id in slaved),
        key=lambda a: (-cards.get(slaved.get(a.id, a.id), NO_CARD), a.id in slaved),
    )


def is_synchronous(actor: Mech) -> bool:
    return actor.sheet.link is not None and actor.sheet.link.synchronous
