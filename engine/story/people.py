"""What people remember of the party, and what the party knows of them."""

from engine.generate.cast import invent
from engine.rules.stage import Stage
from engine.story.leads import open_leads
from engine.story.prose import chapter_of, fill, finale_of, relate
from engine.world.actors import Actor
from engine.world.story import Chapter, Person

MOST_REGARD = 3


def person_of[S](stage: Stage[S], actor: Actor[S]) -> Person | None:
    is_somebody = actor.named and not actor.is_member
    return stage.world.story.people.get(actor.name) if is_somebody else None


def warden[S](stage: Stage[S]) -> Actor[S] | None:
    """Whoever is in charge of this site, in whatever state."""
    name = chapter_of(stage).quarry
    return next((one for one in stage.world.actors if one.named and one.name == name), None)


def meet_stranger[S](stage: Stage[S], about: str) -> Person:
    person = invent(stage.library, stage.world.story.people, stage.dice, "stranger")
    person.about, person.is_known = about, True
    return person


def remember[S](stage: Stage[S], person: Person, memory: str, regard: int = 0) -> None:
    """A memory reads after the person's name: 'was spared by you at the Gasworks'."""
    person.memories.append(memory)
    person.regard = max(-MOST_REGARD, min(MOST_REGARD, person.regard + regard))
    person.is_known, person.seen_on = True, stage.world.story.day


def history(person: Person) -> str:
    """A sentence on why the party should know them."""
    why = person.memories[-1] if person.memories else f"is {person.about}" * bool(person.about)
    return f"{person.name} {why}." * bool(why)


def at_large[S](stage: Stage[S], *, friendly: bool) -> list[Person]:
    """Those who might turn up, the strongest feeling first. Nobody is in two places at once."""
    story, sign = stage.world.story, 1 if friendly else -1
    posted = [one.quarry for one in story.chapters if not one.is_closed and one.kind != "road"]
    posted += [actor.name for actor in stage.world.actors if story.phase == "scene"]
    free = (one for one in story.people.values() if one.fate == "free" and one.name not in posted)
    return sorted((one for one in free if sign * one.regard > 0), key=lambda p: -sign * p.regard)


def want_of[S](stage: Stage[S], person: Person) -> str:
    return fill(
        stage, f"$person wants {stage.library.wants[person.want].text}.", person=person.name
    )


def secret_of[S](stage: Stage[S], person: Person) -> str:
    text = stage.library.secrets[person.secret].text
    return fill(stage, f"$person {text}.", person=person.name)


def learn_want[S](stage: Stage[S], person: Person) -> None:
    person.is_known = person.knows_want = True
    relate(stage, want_of(stage, person), "good")


def learn_secret[S](stage: Stage[S], person: Person) -> None:
    person.is_known = person.knows_secret = True
    relate(stage, f"A secret: {secret_of(stage, person)}", "good")


def subject_of_gossip[S](stage: Stage[S]) -> Person | None:
    """Someone who stands in the party's way, and of whom there is more to learn."""
    story = stage.world.story
    is_beaten = (here := warden(stage)) is not None and here.status != "up"
    others = (one for one in open_leads(stage) if one is not chapter_of(stage) or not is_beaten)
    is_inside = story.phase == "scene" and stage.scene.objective.state == "open" and not is_beaten
    sites = [chapter_of(stage)] * is_inside + sorted(others, key=lambda site: -site.learnt)
    for site in [*sites, finale_of(stage)]:
        person = story.people[site.quarry]
        # The villain's secret has to be won.
        is_read = person.knows_want and (person.knows_secret or person.part == "villain")
        if not is_read and has_warden(stage, site):
            return person
    return None


def gain_insight[S](stage: Stage[S]) -> bool:
    person = subject_of_gossip(stage)
    if person:
        if not person.is_known:
            relate(stage, f"You hear of {person.name}, {person.about}.")
        is_secret = person.part != "villain" and (person.knows_want or stage.dice.chance(0.5))
        (learn_secret if is_secret and not person.knows_secret else learn_want)(stage, person)
    return person is not None


def has_warden[S](stage: Stage[S], site: Chapter) -> bool:
    """Among beasts, and in a faction whose rank and file cannot speak, nobody is in charge."""
    library = stage.library
    situation, members = library.situations[site.situation], library.factions[site.faction].members
    is_hunted = any(step.do == "defeat" for step in situation.steps)
    return is_hunted or (not situation.wild and any(library.creatures[m].speaks for m in members))
