"""Initiative: a card each, every round, from a deck that is shuffled after a Joker."""

from operator import attrgetter

from engine.rules.mechanoids.sheet import NO_CARD, Mech, MechStage

DECK = range(54)
"""In rising order, from the two of clubs to the ace of spades and then the Jokers."""
JOKER = 52
"""The lower of the two."""
_RANKS = (*map(str, range(2, 11)), "J", "Q", "K", "A")
_SUITS = "♣♦♥♠"


def card_name(card: int) -> str:
    return "Joker" if card >= JOKER else _RANKS[card // 4] + _SUITS[card % 4]


def deal(stage: MechStage, fighters: list[Mech]) -> list[Mech]:
    """Highest first. A synchronous drone has no card, and comes straight after its Master."""
    players, slaved = [], []
    for actor in fighters:
        if (link := actor.sheet.link) and link.synchronous:
            slaved.append((actor, link.master))
        elif actor.status == "up" or actor.is_member:
            players.append(actor)
    deck = _gather(stage, len(players))
    for actor in players:
        # A crowd too big for one deck is dealt from another.
        deck = deck or list(DECK)
        (card,) = stage.dice.throw(deck)
        deck.remove(card)
        actor.sheet.card = card
        actor.sheet.discards.append(card)
    players.sort(key=attrgetter("sheet.card"), reverse=True)
    for drone, master in reversed(slaved):
        ids = [actor.id for actor in players]
        players.insert(ids.index(master) + 1 if master in ids else len(ids), drone)
    return players


def _gather(stage: MechStage, wanted: int) -> list[int]:
    """Takes in the last round's cards, and returns those that are left to be dealt."""
    gone: set[int] = set()
    for actor in stage.world.actors:
        actor.sheet.card = NO_CARD
        gone.update(actor.sheet.discards)
    if max(gone, default=NO_CARD) < JOKER and len(gone) + wanted <= len(DECK):
        return [card for card in DECK if card not in gone]
    for actor in stage.world.actors:
        actor.sheet.discards = []
    return list(DECK)


def is_synchronous(actor: Mech) -> bool:
    return actor.sheet.link is not None and actor.sheet.link.synchronous
