"""Plans a scenario: a plot, a villain, a web of sites, and the schemes of other factions."""

from collections.abc import Sequence

from engine.dice.stream import Dice
from engine.entries.library import Library
from engine.entries.places import Site
from engine.entries.stories import Difficulty, Faction, Node, Situation
from engine.generate.cast import head_of, invent, post_old_hands, unused
from engine.generate.premises import choose_plot, choose_powers, crown
from engine.world.legacy import Past
from engine.world.region import Region
from engine.world.state import Mode
from engine.world.story import Chapter, Person, Plan, Story

CLOCK_SIZES: dict[Mode, int] = {"story": 11, "standard": 8, "gritty": 10}
STARTING_PURSE = 4
_SCHEME_SIZES = (4, 5)
_LOCAL_TEMPLATES = (1, 1, 2, 2)
_SUITED = 3
"""How much likelier a situation is where the plot's shape asks for its objective."""
_ROADSIDE = ("wilds", "streets")
_NEVER = 99


def plan_story(
    library: Library, seed: str, mode: Mode, region: Region, past: Past | None = None
) -> Story:
    """The plan depends on the seed, the content and the campaign's past, and not on the party."""
    return _Planner(library, Dice(seed, "story"), region, past or Past()).story(mode)


class _Planner:
    def __init__(self, library: Library, dice: Dice, region: Region, past: Past) -> None:
        self._library, self._dice, self._region, self._past = library, dice, region, past
        self._plot = choose_plot(library, dice, past)
        self._faction, *self._rivals = choose_powers(library, dice, past)[: 1 + len(_SCHEME_SIZES)]
        self._people = dict(past.people)
        self._chapters: list[Chapter] = []
        self._sites = dice.shuffled(list(library.sites.values()))
        self._finds = dice.shuffled([one.id for one in library.gear.values() if one.tactic])

    def story(self, mode: Mode) -> Story:
        library, dice, plot, past = self._library, self._dice, self._plot, self._past
        villain, shape = self._head(self._faction), library.shapes[plot.shape]
        crown(library, dice, self._people, villain)
        climax = library.situations[plot.climax]
        finale = self._chapter(climax, self._faction, "hard", plot.layouts, villain.name)
        finale.kind, finale.needs, villain.is_known = "finale", shape.needs, True
        for node in shape.nodes:
            self._add_node(node)
        self._chapters[1].needs = 0
        schemes = dice.shuffled(list(library.schemes.values()))
        schemes.sort(key=lambda one: one.id in past.schemes)
        towns = [n for n, town in enumerate(self._region.towns) if n and not town.is_shut]
        plans = []
        for rival, size in zip(self._rivals, _SCHEME_SIZES, strict=False):
            scheme, chief = schemes[0], self._head(rival).name
            schemes = [other for other in schemes if other.outcome != scheme.outcome] or schemes
            self._chapter(library.situations[scheme.situation], rival, "easy").kind = "scheme"
            town, number = dice.choice(towns or [0]), len(self._chapters) - 2
            plans.append(
                Plan(
                    scheme=scheme.id,
                    faction=rival.id,
                    chief=chief,
                    town=town,
                    chapter=number,
                    size=size + CLOCK_SIZES[mode] - CLOCK_SIZES["standard"],
                )
            )
        self._add_roadside()
        chapters = [*self._chapters[1:], finale]
        for chapter, node in zip(chapters, shape.nodes, strict=False):
            chapter.clues = [n if n < len(shape.nodes) else len(chapters) - 1 for n in node.clues]
        for chapter, find in zip(chapters, self._finds, strict=False):
            chapter.find = find if chapter.kind in ("plot", "scheme") else ""
        story = Story(
            plot=plot.id,
            title=unused(plot.titles, past.titles, dice),
            faction=self._faction.id,
            villain=villain.name,
            chapters=chapters,
            people=self._people,
            plans=plans,
            clock_size=CLOCK_SIZES[mode],
            purse=STARTING_PURSE,
            standing=past.standing,
            threads=past.threads,
        )
        post_old_hands(library, story, dice)
        return story

    def _head(self, faction: Faction) -> Person:
        return head_of(self._library, self._people, self._dice, faction, self._past.beaten)

    def _unplayed(self, situations: list[Situation]) -> list[Situation]:
        return [one for one in situations if one.id not in self._past.situations] or situations

    def _add_node(self, node: Node) -> None:
        library, is_first = self._library, len(self._chapters) == 1
        taken = [_play_of(library.situations[one.situation]) for one in self._chapters]
        told = [one for one in library.situations.values() if one.tellings and not one.roadside]
        fitting = [one for one in told if _play_of(one) not in taken and _suits(one, node)]
        if is_first:
            # The opening is for learning the ropes.
            fitting = [s for s in fitting if s.ways[2:] and not (s.ambush or s.deadline or s.wild)]
        fitting = self._unplayed(fitting or told)
        weights = [_SUITED if one.objective in node.objectives else 1 for one in fitting]
        situation = self._dice.weighted(fitting, weights)
        chapter = self._chapter(situation, self._faction, node.difficulty)
        prizes = [one.id for one in library.prizes.values() if one.advantage == node.prize]
        if prizes:
            chapter.prize, chapter.advantage = self._dice.choice(prizes), node.prize

    def _add_roadside(self) -> None:
        for wild in (True, False):
            fitting = [
                s for s in self._library.situations.values() if s.roadside and s.wild == wild
            ]
            if fitting:
                layouts = [s.layout for s in self._sites if s.layout == _ROADSIDE[0]] or _ROADSIDE
                situation = self._dice.choice(self._unplayed(fitting))
                chapter = self._chapter(situation, self._faction, "easy", layouts)
                chapter.kind, chapter.needs = "road", _NEVER

    def _chapter(
        self,
        situation: Situation,
        faction: Faction,
        difficulty: Difficulty,
        layouts: Sequence[str] = (),
        quarry: str = "",
    ) -> Chapter:
        library, dice = self._library, self._dice
        site = self._site(faction, layouts or situation.layouts)
        name = unused(site.names, (done.name for done in self._chapters), dice)
        ward = invent(library, self._people, dice, "ward")
        if not quarry:
            kind, beaten = dice.choice(faction.lieutenants), self._past.beaten
            warden = invent(library, self._people, dice, "warden", "", kind, faction.id, beaten)
            quarry, warden.about = warden.name, f"of {faction.name}, in charge at {name}"
        ward.about = f"met at {name}"
        chapter = Chapter(
            situation=situation.id,
            site=site.id,
            name=name,
            faction=(_wildlife(library, site, dice) if situation.wild else faction).id,
            templates=_templates(library, situation, site, dice),
            difficulty=difficulty,
            telling=dice.below(len(situation.tellings)),
            ward=ward.name,
            quarry=quarry,
        )
        self._chapters.append(chapter)
        return chapter

    def _site(self, faction: Faction, layouts: Sequence[str]) -> Site:
        """The least used, and then one of the faction's own."""
        used = [chapter.site for chapter in self._chapters]
        fitting = [site for site in self._sites if not layouts or site.layout in layouts]
        return min(
            fitting or self._sites,
            key=lambda site: (used.count(site.id), site.id not in faction.sites),
        )


def _suits(situation: Situation, node: Node) -> bool:
    """A lieutenant is no easy fight, and beasts keep no secrets and draw no pay."""
    has_quarry = any(step.do == "defeat" for step in situation.steps)
    if node.prize == "lieutenant":
        return has_quarry
    needs_people = node.prize in ("guard", "watch") or node.difficulty != "easy"
    return not (has_quarry and node.difficulty == "easy") and not (situation.wild and needs_people)


def _play_of(situation: Situation) -> tuple[tuple[str, str | None], ...]:
    """Two situations with the same steps play alike, however they are told."""
    return tuple((step.do, step.terrain) for step in situation.steps) if situation.tellings else ()


def _wildlife(library: Library, site: Site, dice: Dice) -> Faction:
    factions = list(library.factions.values())
    wild = [faction for faction in factions if not faction.villains]
    return dice.choice([one for one in wild if site.id in one.sites] or wild or factions)


def _templates(library: Library, situation: Situation, site: Site, dice: Dice) -> list[str]:
    chosen = list(situation.templates)
    wanted = min(3, len(chosen) + dice.choice(_LOCAL_TEMPLATES))
    for name in dice.shuffled(site.templates):
        if len(chosen) < wanted and can_join(library, name, chosen):
            chosen.append(name)
    return chosen


def can_join(library: Library, template: str, others: Sequence[str]) -> bool:
    group = library.templates[template].group
    clashes = group and any(library.templates[other].group == group for other in others)
    return template not in others and not clashes
