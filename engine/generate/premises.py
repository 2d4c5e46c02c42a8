"""What a scenario is about and who is behind it, given what its campaign has seen."""

from engine.dice.stream import Dice
from engine.entries.library import Library
from engine.entries.stories import Faction, Plot
from engine.generate.cast import is_head, unused
from engine.world.legacy import Past
from engine.world.story import Person

VILLAIN_RETURNS = 0.75
"""The chance, for one who won."""
RECENT_SHAPES = 3


def choose_plot(library: Library, dice: Dice, past: Past) -> Plot:
    """Every shape is as likely as the next, however many plots it has."""
    plots = list(library.plots.values())
    recent = [library.plots[one] for one in past.plots if one in library.plots]
    # The latest first, so that a small pack at least does not repeat itself at once.
    for age, old in enumerate(reversed(recent)):
        plots = [one for one in plots if one is not old] or plots
        plots = [one for one in plots if age >= RECENT_SHAPES or one.shape != old.shape] or plots
    shape = dice.choice(sorted({plot.shape for plot in plots}))
    return dice.choice([one for one in plots if one.shape == shape])


def choose_powers(library: Library, dice: Dice, past: Past) -> list[Faction]:
    """The villain's faction, and then the others, the likeliest to scheme first."""
    powers = dice.shuffled([one for one in library.factions.values() if one.villains])
    bold, humbled = past.factions_with("alliance"), past.factions_with("stopped")
    is_back = past.villain in past.people and dice.chance(VILLAIN_RETURNS)
    first = min(powers, key=lambda one: ((one.id == past.faction) != is_back, one.id in bold))
    others = [one for one in powers if one is not first]
    return [first, *sorted(others, key=lambda one: (one.id not in bold, one.id in humbled))]


def crown(library: Library, dice: Dice, people: dict[str, Person], villain: Person) -> None:
    """Makes one head of a faction the villain, with a secret that has yet to be won."""
    for head in filter(is_head, people.values()):
        if head is not villain:
            # Anyone with a grudge may be sent into a fight, and a head is too strong for that.
            head.part, head.regard = "chief", 0
    villain.part = "villain"
    if villain.knows_secret:
        secrets = [one.id for one in library.secrets.values() if one.grand]
        villain.secret = unused(secrets, (one.secret for one in people.values()), dice)
        villain.knows_secret = False
