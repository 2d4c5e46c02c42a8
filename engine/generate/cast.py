"""Makes up people: a name, a want, a secret and a manner that nobody else in the story has."""

from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import Literal

from engine.dice.stream import Dice
from engine.entries.library import Library
from engine.entries.stories import Faction
from engine.world.story import Person, Story

Part = Literal["villain", "chief", "warden", "ward", "stranger", "own"]
MOST_OLD_HANDS = 2


def invent(
    library: Library,
    people: dict[str, Person],
    dice: Dice,
    part: Part,
    name: str = "",
    kind: str = "",
    faction: str = "",
    barred: Collection[str] = (),
) -> Person:
    """Adds someone to `people`. Someone of that name who is there already is kept."""
    setting, others, is_grand = library.setting, people.values(), part in ("villain", "chief")
    names = setting.aliases if is_grand or part == "warden" else setting.people
    name = name or _name(names, [*people, *barred], dice)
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


def is_head(person: Person) -> bool:
    return person.part in ("villain", "chief")


def head_of(
    library: Library, people: dict[str, Person], dice: Dice, faction: Faction, beaten: Sequence[str]
) -> Person:
    """Whoever led it last, unless beaten. When its own names run out, a newcomer takes over."""
    for person in people.values():
        if is_head(person) and person.faction == faction.id:
            return person
    name = unused(sorted(faction.villains), beaten, dice)
    kind, name = faction.villains[name], name * (name not in beaten)
    head = invent(library, people, dice, "chief", name, kind, faction.id, beaten)
    head.about = f"head of {faction.name}"
    return head


def post_old_hands(library: Library, story: Story, dice: Dice) -> None:
    """Wardens from earlier scenarios take charge of sites, with their own faction if they can.

    Half of them are left at large for the director. Nobody has to be fought who is a friend.
    """
    everyone = story.people.values()
    known = [one for one in everyone if one.part == "warden" and one.regard and one.fate == "free"]
    sites = [one for one in story.chapters if one.kind in ("plot", "scheme")]
    sites = dice.shuffled([one for one in sites if not library.situations[one.situation].wild])
    for person in dice.shuffled(known)[: min(MOST_OLD_HANDS, (len(known) + 1) // 2)]:
        fitting = [
            one
            for one in sites
            if person.regard < 0
            or all(step.do != "defeat" for step in library.situations[one.situation].steps)
        ]
        for site in sorted(fitting, key=lambda one: one.faction != person.faction)[:1]:
            sites.remove(site)
            ousted, site.quarry = story.people.pop(site.quarry), person.name
            person.kind, person.faction, person.about = ousted.kind, ousted.faction, ousted.about


def unused(options: Sequence[str], taken: Iterable[str], dice: Dice) -> str:
    gone = set(taken)
    return dice.choice([one for one in options if one not in gone] or options)


def _name(names: Sequence[str], taken: Sequence[str], dice: Dice) -> str:
    """A long campaign can run out of names, and goes on to the relatives."""
    name = unused(names, taken, dice)
    kin = (f"{name} {'the Younger' if n == 2 else n}" if n > 1 else name for n in count(1))
    return next(one for one in kin if one not in taken)
