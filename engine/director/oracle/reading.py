"""What a question is about. When in doubt it is about nothing, and the answer is only story."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.director.oracle import words_of
from engine.entries.library import Library
from engine.entries.oracles import Sense
from engine.rules.stage import Stage

_TOPICS: tuple[Sense, ...] = "subject", "fact", "weather"
_PLACING = "opener", "near", "here", "presence", "coming", "negation", "gone"
"""Words that make a question one of whether a thing is there."""


class Reading(NamedTuple):
    topic: str
    """The id of a lexicon."""
    is_negated: bool = False
    """It asks whether the thing is absent."""
    is_near: bool = False
    is_loose: bool = False
    """It says more about the thing than could be understood."""
    person: str = ""
    site: str = ""


class _Tag(NamedTuple):
    """A word or a phrase. The kind of one that is not known is empty."""

    kind: str
    value: str


_Vocabulary = dict[tuple[str, ...], _Tag]


def read[S](stage: Stage[S], question: str) -> Reading | None:
    words, library = _spelt_out(words_of(question)), stage.library
    grammar = _vocabulary(library, "grammar")
    known = grammar | _vocabulary(library, "trait")
    skies = {tuple(words_of(w.name)): _Tag("topic", w.id) for w in library.weathers.values()}
    things = _tagged(words, skies | grammar | _vocabulary(library, *_TOPICS))
    names = _tagged(words, _short_names(stage) | known | _names(stage))
    is_placed = any(tag.kind in _PLACING for tag in _tagged(words, grammar))
    return _about_names(names) or _about_things(library, things, is_placed)


def _spelt_out(words: Sequence[str]) -> list[str]:
    """An opening "isn't" denies nothing: it asks whether the thing is so."""
    spelt = []
    for number, word in enumerate(words):
        if word.endswith("n't"):
            spelt += [{"can't": "can", "won't": "will"}.get(word, word[:-3]), *["not"][:number]]
        else:
            spelt.append(word)
    return spelt


def _vocabulary(library: Library, *senses: Sense) -> _Vocabulary:
    kinds = {"grammar": "", "trait": "trait"}
    return {
        tuple(words_of(phrase)): _Tag(kinds.get(one.sense, "topic") or one.id, one.id)
        for one in library.lexicons.values()
        if one.sense in senses
        for phrase in one.words
    }


def _everyone[S](stage: Stage[S]) -> list[str]:
    members = [actor.name for actor in stage.world.actors if actor.is_member]
    return [*stage.world.story.people, *members]


def _names[S](stage: Stage[S]) -> _Vocabulary:
    story = stage.world.story
    named = [(site.name.removeprefix("the "), _Tag("site", site.name)) for site in story.chapters]
    named += [(name, _Tag("person", name)) for name in _everyone(stage)]
    aliases = stage.library.lexicons["villain"].words
    named += [(alias, _Tag("person", story.villain)) for alias in aliases]
    return {tuple(words_of(name)): tag for name, tag in named}


def _short_names[S](stage: Stage[S]) -> _Vocabulary:
    """One word will do for someone whom the party knows, if it means nothing else."""
    met = [one.name for one in stage.world.story.people.values() if one.is_known]
    met += [one.name for one in stage.world.actors if one.named and one.mind.spotted]
    parts = [(word, name) for name in dict.fromkeys(met) for word in words_of(name)]
    uses = Counter(word for word, _ in parts)
    uses.update(word for phrase in _vocabulary(stage.library, *_TOPICS) for word in phrase)
    return {(word,): _Tag("person", name) for word, name in parts if uses[word] == 1}


def _tagged(words: Sequence[str], vocabulary: Mapping[tuple[str, ...], _Tag]) -> list[_Tag]:
    """The longest phrase wins."""
    tags, at, longest = [], 0, max(map(len, vocabulary))
    while at < len(words):
        phrases = (tuple(words[at : at + size]) for size in range(longest, 0, -1))
        phrase = next((one for one in phrases if one in vocabulary), ())
        tags.append(vocabulary[phrase] if phrase else _Tag("", words[at]))
        at += len(phrase) or 1
    return tags


def _about_names(tags: Sequence[_Tag]) -> Reading | None:
    kinds = [tag.kind for tag in tags]
    people, sites, traits = (
        list(dict.fromkeys(tag.value for tag in tags if tag.kind == kind))
        for kind in ("person", "site", "trait")
    )
    if "" in kinds or max(len(people), len(sites), len(traits), kinds.count("negation")) > 1:
        return None
    if any(kind in ("future", "coming", "gone") for kind in kinds):
        return None
    is_placed = sites or "here" in kinds or "near" in kinds
    topic = traits[0] if traits else "present" if is_placed else ""
    if not topic or bool(people) == (topic == "finale"):
        return None
    person, site = "".join(people), "".join(sites)
    return Reading(topic, "negation" in kinds, "near" in kinds, person=person, site=site)


def _about_things(library: Library, tags: Sequence[_Tag], is_placed: bool) -> Reading | None:
    kinds = [tag.kind for tag in tags]
    if "topic" not in kinds:
        return None
    at = kinds.index("topic")
    topic, before = tags[at].value, kinds[:at]
    is_plain = "" not in kinds and kinds.count("topic") == 1
    if "gone" in before or not (_asks_for_one(tags, at) or is_plain):
        return None
    is_weather = topic not in library.lexicons or library.lexicons[topic].sense == "weather"
    if "villain" in kinds or (is_weather and ("future" in kinds or "coming" in kinds)):
        return None
    denials = sum(kind in ("negation", "gone") for kind in (kinds if is_plain else before))
    if denials > 1 or not (is_placed or is_weather) or ("opener" in before and "link" in before):
        return None
    return Reading(topic, denials == 1, "near" in kinds, is_loose=not is_plain)


def _asks_for_one(tags: Sequence[_Tag], at: int) -> bool:
    """As in "Is there an old back door by the boiler?", and not "Is there a patrol rota?"."""
    following = tags[at + 1] if at + 1 < len(tags) else _Tag("link", "")
    is_head = following.kind not in ("", "topic") or following.value.endswith("ing")
    return tags[0].kind == "opener" and is_head
