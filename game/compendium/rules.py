"""What any entry does, in sentences made from its fields."""

from collections.abc import Iterator
from string import Template

from engine.effects.passives import Passive
from engine.effects.scenery import Erupt, Haze, Hide, Light, Scatter, Scenery
from engine.entries.base import Entry
from engine.entries.beings import Arms, Condition, Creature, Gear, Trait, Twist
from engine.entries.choices import Gambit, Incident
from engine.entries.library import Library
from engine.entries.places import SceneTemplate, Terrain
from engine.entries.regions import Land
from engine.entries.stories import Faction, Situation
from engine.rules.display import counted
from game.handouts import terrain_notes
from game.handouts.effect_words import check_words, passive_words, payload_words, sentences
from game.wording import hexes, listed

_LIGHTS = "dark", "dim", "ordinary", "bright"
_ANYONE = {
    "villain": "the villain", "faction": "the villain's people", "hero": "the hero",
    "region": "the region", "site": "the site", "next": "the next site", "ward": "the captive",
    "quarry": "the one in charge", "rival": "a rival faction", "chief": "its chief",
    "town": "the town", "person": "someone", "thread": "…",
}  # fmt: skip


def prose(text: str) -> str:
    """With nobody in particular in place of the names."""
    return Template(text).safe_substitute(_ANYONE)


def rules_of(library: Library, entry: Entry) -> list[str]:
    return [sentences([prose(phrase)]) for phrase in _phrases(library, entry) if phrase]


def _phrases(library: Library, entry: Entry) -> Iterator[str]:
    match entry:
        case Creature():
            traits = [library.traits[name].name for name in entry.traits]
            yield f"{entry.role}, of threat {entry.threat:g}"
            yield f"traits: {listed(traits)}" if traits else ""
        case Gear():
            yield from _gear(library, entry)
        case Trait():
            yield from (passive_words(library, effect) for effect in entry.effects)
            yield from _condition(entry) if isinstance(entry, Condition) else ()
        case SceneTemplate():
            yield from (_scenery(library, effect) for effect in entry.effects)
        case Land():
            yield f"crossing takes {entry.slowness:g}× as long as open country" * (
                entry.slowness not in (0, 1)
            )
        case Terrain():
            notes = terrain_notes.notes(library, entry).replace(sentences([entry.text]), "")
            yield " ".join(notes.split())
        case Twist():
            whom = "a foe" if entry.at_foe else "you"
            yield f"{payload_words(library, entry.effects)}, on {whom}"
        case Faction():
            members = (library.creatures[name].name for name in entry.members + entry.lieutenants)
            yield f"it has: {listed(list(dict.fromkeys(members)))}"
        case Situation():
            yield "; then ".join(step.text for step in entry.steps)
            yield f"within {counted(entry.deadline, 'round')}" * bool(entry.deadline)
        case Incident():
            yield from (option.text for option in entry.options)
        case Gambit():
            yield f"by {entry.way}, in {counted(len(entry.hurdles), 'hurdle')}"


def _gear(library: Library, gear: Gear) -> Iterator[str]:
    if isinstance(gear, Arms):
        yield f"deals {gear.element} harm" * (gear.element != "impact")
        yield f"on a wound: {payload_words(library, gear.on_wound)}" * bool(gear.on_wound)
    yield passive_words(library, gear.power) if gear.power else ""
    yield gear.tactic
    price = counted(gear.price, *library.country.coin) + f" for {gear.bundle}" * (gear.bundle > 1)
    yield f"it costs {price}" * bool(gear.price)


def _condition(condition: Condition) -> Iterator[str]:
    if escape := condition.escape:
        check = f", with a {check_words(escape.check, escape.difficulty)}" if escape.check else ""
        yield f"to end it: {escape.name}{check}"
    yield "it ends when its bearer is attacked" * condition.ends_when_attacked
    yield "it ends in water" * condition.ends_in_water
    yield "it lasts until a rest or a cure" * condition.lingers


def _scenery(library: Library, effect: Passive | Scenery) -> str:
    match effect:
        case Light():
            return f"the light is {_LIGHTS[min(effect.level, len(_LIGHTS) - 1)]}"
        case Haze():
            return f"sight ends at {hexes(effect.reach)}"
        case Scatter():
            patches = counted(effect.patches, "patch", "patches")
            return f"{patches} of {library.terrain[effect.terrain].name}"
        case Hide():
            return f"hidden: {library.terrain[effect.terrain].name} ×{effect.count}"
        case Erupt():
            kind = library.terrain[effect.terrain].name
            return f"{effect.chance:.0%} in each round of a fight: {kind} beside someone"
    return f"for everyone: {passive_words(library, effect)}"
