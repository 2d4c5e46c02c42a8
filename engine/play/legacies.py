"""Sums up a finished scenario as the options of its sequel, and reads them back."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, cast, get_args
from zlib import crc32

import msgspec
from msgspec.structs import replace

from engine.dice.stream import Dice
from engine.entries.library import Library
from engine.errors import BrasshexError
from engine.generate.cast import is_head
from engine.rules.stage import Stage
from engine.rules.system import Rules
from engine.story.prose import is_stale, region_of
from engine.world.legacy import Legacy, Past, Upshot
from engine.world.state import Options
from engine.world.story import Person, Story

MOST_SURVIVORS, MOST_GONE, MOST_OWN = 12, 6, 30
"""People who are carried: with a feeling for the party, dead or held, and the player's own."""
MOST_MEMORIES, MOST_STANDING = 3, 4
RECENT_PLOTS, RECENT_TITLES, RECENT_SITUATIONS, RECENT_SCHEMES, RECENT_INCIDENTS = 6, 20, 14, 6, 20
_CHECK_BYTES = 4


def sequel_of[S](stage: Stage[S], last: Options) -> Options:
    """`last` is what the finished scenario began from, with its own legacy if it had one."""
    world, story, party = stage.world, stage.world.story, stage.members()
    earlier = unseal(stage.rules, last.legacy) if last.sequel else None
    dead = [actor for actor in world.actors if actor.is_member and actor.status == "dead"]
    legacy = Legacy(
        past=_past(stage, earlier.past if earlier else Past()),
        region=region_of(stage),
        was_won=story.outcome == "won",
        party=party,
        dead=[actor.name for actor in dead],
        lost_hero=any(actor.part == "hero" for actor in dead),
        companions=earlier.companions if earlier else last.companions,
        purse=story.purse,
        time=world.time,
    )
    first = last.seed.removesuffix(f" part {last.sequel + 1}") if last.sequel else last.seed
    seed, heroes = f"{first} part {last.sequel + 2}", stage.library.heroes
    fallen = [*last.fallen, *(actor.kind for actor in dead)]
    if party:
        hero, companions = party[0].kind, len(party) - 1
    else:
        # There are only so many ready heroes, so the longest dead may have to serve again.
        lately = len(heroes) - max(1, min(legacy.companions + 1, len(heroes) - len(dead)))
        fallen = fallen[max(0, len(fallen) - lately) :]
        living = [one for one in heroes if one not in fallen]
        hero, companions = (
            Dice(seed, "hero").choice(living),
            min(legacy.companions, len(living) - 1),
        )
    return replace(
        last,
        seed=seed,
        hero=hero,
        companions=companions,
        sequel=last.sequel + 1,
        fallen=tuple(one for one in dict.fromkeys(fallen) if all(a.kind != one for a in party)),
        legacy=seal(legacy),
    )


def seal[S](legacy: Legacy[S]) -> bytes:
    body = msgspec.msgpack.encode(legacy)
    return crc32(body).to_bytes(_CHECK_BYTES) + body


def unseal[S](rules: Rules[S], sealed: bytes) -> Legacy[S]:
    """Checked against damage, and against the content that it is to be played with."""
    check, body = sealed[:_CHECK_BYTES], sealed[_CHECK_BYTES:]
    damaged = BrasshexError("What this run carries over from the last scenario is damaged.")
    if crc32(body).to_bytes(_CHECK_BYTES) != check:
        raise damaged
    # The type of a system's sheets is known only as the argument of its type of world.
    shape = cast(Any, Legacy)[get_args(rules.world_type)]
    try:
        legacy: Legacy[S] = msgspec.msgpack.decode(body, type=shape)
    except ValueError:
        raise damaged from None
    for what, names, known in _needs(rules.library, legacy):
        for name in (name for name in names if name not in known):
            raise BrasshexError(f"The campaign needs the {what} '{name}', which no pack has.")
    return legacy


def _needs[S](
    library: Library, legacy: Legacy[S]
) -> Iterator[tuple[str, Iterable[str], Mapping[str, object]]]:
    yield "land", filter(None, legacy.region.map.palette), library.lands
    yield "faction", (one.faction for one in legacy.past.upshots), library.factions
    for actor in legacy.party:
        yield "hero", [actor.kind], library.heroes
        yield "gear", actor.gear, library.gear
        yield "trait", actor.traits, library.traits
    for person in legacy.past.people.values():
        yield "creature", [person.kind], library.creatures
        yield "faction", filter(None, [person.faction]), library.factions
        yield "want", [person.want], library.wants
        yield "secret", [person.secret], library.secrets
        yield "manner", [person.manner], library.manners


def _past[S](stage: Stage[S], before: Past) -> Past:
    library, story = stage.library, stage.world.story
    played = [story.chapters[number].situation for number in story.visited]
    incidents = [one for one in (*library.incidents, *library.gambits) if is_stale(stage, one)]
    incidents = [one for one in incidents if one not in before.incidents]
    beaten = [one.name for one in story.people.values() if is_head(one) and one.fate != "free"]
    upshots = [
        Upshot(
            outcome=library.schemes[plan.scheme].outcome if plan.state == "done" else "stopped",
            faction=plan.faction,
            town=plan.town,
        )
        for plan in story.plans
        if plan.state != "running"
    ]
    return Past(
        plots=[*before.plots, story.plot][-RECENT_PLOTS:],
        titles=[*before.titles, story.title][-RECENT_TITLES:],
        situations=[*before.situations, *played][-RECENT_SITUATIONS:],
        schemes=[*before.schemes, *(plan.scheme for plan in story.plans)][-RECENT_SCHEMES:],
        incidents=[*before.incidents, *incidents][-RECENT_INCIDENTS:],
        beaten=[*before.beaten, *beaten],
        villain=story.villain,
        faction=story.faction,
        people={person.name: _later(person) for person in _remembered(story)},
        upshots=upshots,
        standing={
            faction: max(-MOST_STANDING, min(MOST_STANDING, standing))
            for faction, standing in story.standing.items()
        },
        threads=[replace(thread, uses=0) for thread in story.threads if thread.is_open],
    )


def _remembered(story: Story) -> list[Person]:
    """Those met lately before those who feel strongly, or the first friends would stay for ever.

    The latest of the dead are kept so that no stranger is given one of their names.
    """
    known = [one for one in story.people.values() if one.is_known or one.part == "own"]
    heads = [one for one in known if is_head(one) and one.fate == "free"]
    own = [one for one in known if one.part == "own"]
    others = [one for one in known if not is_head(one) and one.part != "own"]
    living = [one for one in others if one.fate == "free" and one.regard]
    living.sort(key=lambda one: (one.seen_on > 0, abs(one.regard)))
    gone = [one for one in others if one.fate != "free"]
    return [*heads, *own[-MOST_OWN:], *gone[-MOST_GONE:], *living[-MOST_SURVIVORS:]]


def _later(person: Person) -> Person:
    """A strong feeling cools, or the same close friends would join every finale unasked."""
    regard = person.regard
    if abs(regard) > 1:
        regard -= 1 if regard > 0 else -1
    memories = person.memories[-MOST_MEMORIES:]
    return replace(person, regard=regard, memories=memories, seen_on=0, has_returned=False)
