"""Plans a scenario: a plot, a villain, and a chain of scenes that ends in a climax."""

from collections.abc import Sequence

from engine.dice.stream import Dice
from engine.entries.library import Library
from engine.entries.places import Site
from engine.entries.stories import Difficulty, Faction, Situation
from engine.world.state import Chapter, Mode, Story

_BEFORE_THE_CLIMAX: tuple[tuple[Difficulty, ...], ...] = (
    ("easy", "medium"),
    ("easy", "easy", "medium"),
    ("easy", "easy", "medium"),
    ("easy", "easy", "medium", "easy"),
)
_SPARE_TICKS: dict[Mode, int] = {"story": 4, "standard": 1, "gritty": 3}
_LOCAL_TEMPLATES = (1, 1, 2, 2)


def plan_story(library: Library, seed: str, mode: Mode, strength: float) -> Story:
    """The plan depends on the seed and the content. It only notes the party's strength."""
    dice = Dice(seed, "story")
    plot = dice.choice(list(library.plots.values()))
    faction = dice.choice([one for one in library.factions.values() if one.villains])
    villain = dice.choice(sorted(faction.villains))
    people = dice.shuffled(library.setting.people)
    aliases = dice.shuffled(library.setting.aliases)
    unused = dice.shuffled(list(library.sites.values()))
    unused.sort(key=lambda site: site.id not in faction.sites)

    def chapter(situation: Situation, layouts: Sequence[str], difficulty: Difficulty) -> Chapter:
        fitting = [site for site in unused if not layouts or site.layout in layouts] or unused
        site = fitting[0]
        unused.remove(site)
        unused.append(site)
        taken = [done.name for done in chapters]
        return Chapter(
            situation=situation.id,
            site=site.id,
            name=dice.choice([name for name in site.names if name not in taken] or site.names),
            faction=(_wildlife(library, site, dice) if situation.wild else faction).id,
            templates=_templates(library, situation, site, dice),
            difficulty=difficulty,
            telling=dice.below(len(situation.tellings)),
            ward=people[len(chapters) % len(people)],
            quarry=aliases[len(chapters) % len(aliases)] if chapters else villain,
        )

    chapters: list[Chapter] = []
    chapters.append(chapter(library.situations[plot.climax], plot.layouts, "hard"))
    situations = dice.shuffled([one for one in library.situations.values() if one.tellings])
    for index, difficulty in enumerate(dice.choice(_BEFORE_THE_CLIMAX)):
        # The first scene is for learning the ropes, and a lieutenant is no easy fight.
        fitting = [s for s in situations if index or not (s.ambush or s.deadline or s.wild)]
        fitting = [s for s in fitting if difficulty != "easy" or not _has_quarry(s)]
        situation = (fitting or situations)[0]
        situations = [s for s in situations if _shape(s) != _shape(situation)] or situations
        chapters.insert(-1, chapter(situation, situation.layouts, difficulty))
    return Story(
        plot=plot.id,
        title=dice.choice(plot.titles),
        faction=faction.id,
        villain=villain,
        chapters=chapters,
        strength=strength,
        clock_size=len(chapters) + _SPARE_TICKS[mode],
    )


def _shape(situation: Situation) -> tuple[str, str | None]:
    """Two situations of one shape play alike, however they are told."""
    return situation.steps[0].do, situation.steps[0].terrain


def _has_quarry(situation: Situation) -> bool:
    return any(step.do == "defeat" for step in situation.steps)


def _wildlife(library: Library, site: Site, dice: Dice) -> Faction:
    factions = list(library.factions.values())
    wild = [faction for faction in factions if not faction.villains]
    return dice.choice([one for one in wild if site.id in one.sites] or wild or factions)


def _templates(library: Library, situation: Situation, site: Site, dice: Dice) -> list[str]:
    chosen = list(situation.templates)
    wanted = min(3, len(chosen) + dice.choice(_LOCAL_TEMPLATES))
    for name in dice.shuffled(site.templates):
        group = library.templates[name].group
        clashes = group and any(library.templates[other].group == group for other in chosen)
        if len(chosen) < wanted and name not in chosen and not clashes:
            chosen.append(name)
    return chosen
