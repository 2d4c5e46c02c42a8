"""Makes up people: a name, a want, a secret and a manner that nobody else in the story has."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Literal

from engine.dice.stream import Dice
from engine.entries.library import Library
from engine.world.story import Person

Part = Literal["villain", "chief", "warden", "ward", "stranger", "own"]


def invent(
    library: Library,
    people: dict[str, Person],
    dice: Dice,
    part: Part,
    name: str = "",
    kind: str = "",
    faction: str = "",
) -> Person:
    """Adds someone to `people`. Someone of that name who is there already is kept."""
    setting, others, is_grand = library.setting, people.values(), part in ("villain", "chief")
    name = name or _name(setting.aliases if part == "warden" else setting.people, people, dice)
    wants = [one.id for one in library.wants.values() if one.grand == is_grand]
    secrets = [one.id for one in library.secrets.values() if one.grand == is_grand]
    person = Person(
        name=name,
        part=part,
        kind=kind or setting.bystander,
        faction=faction,
        want=unused(wants, (one.want for one in others), dice),
        secret=unused(secrets, (one.secret for one in others), dice),
        manner=unused(list(library.manners), (o.manner for o in others if o.part != "ward"), dice),
    )
    return people.setdefault(name, person)


def unused(options: Sequence[str], taken: Iterable[str], dice: Dice) -> str:
    gone = set(taken)
    return dice.choice([one for one in options if one not in gone] or options)


def _name(names: Sequence[str], people: dict[str, Person], dice: Dice) -> str:
    """A long campaign can run out of names, and goes on to the relatives."""
    name = unused(names, people, dice)
    kin = (f"{name} {'the Younger' if n == 2 else n}" if n > 1 else name for n in count(1))
    return next(one for one in kin if one not in people)
