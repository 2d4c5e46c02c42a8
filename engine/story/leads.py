"""How the party learns of sites. It always has more than one to choose from, while any are left."""

from engine.rules.stage import Stage
from engine.story.prose import fill, finale_of, phrase, plan_at, region_of, relate
from engine.world.country import Countryside
from engine.world.story import Chapter

LEAST_LEADS = 2


def country_of[S](stage: Stage[S]) -> Countryside:
    return Countryside(stage.library, region_of(stage))


def open_leads[S](stage: Stage[S]) -> list[Chapter]:
    return [chapter for chapter in stage.world.story.chapters if chapter.is_lead]


def unknown_sites[S](stage: Stage[S]) -> list[Chapter]:
    """Those that rumour could tell of. The finale is found only by clues."""
    sites = (one for one in stage.world.story.chapters if one.kind in ("plot", "scheme"))
    return [one for one in sites if one.needs > 0 and not one.is_closed]


def hint_of[S](stage: Stage[S], chapter: Chapter) -> str:
    """Why the party might go there."""
    if plan := plan_at(stage, chapter):
        return fill(stage, stage.library.schemes[plan.scheme].text, chapter)
    if chapter is finale_of(stage):
        return fill(stage, "$villain is here. This is the finale.")
    if chapter.prize:
        return fill(stage, stage.library.prizes[chapter.prize].text, chapter)
    return fill(stage, "The trail of $villain begins here.")


def mark[S](stage: Stage[S], chapter: Chapter) -> None:
    """Puts a site on the map, with no word said."""
    chapter.needs = 0
    chapter.learnt = 1 + max(other.learnt for other in stage.world.story.chapters)
    country_of(stage).mark(chapter.cell, "finale" if chapter is finale_of(stage) else "site")
    if plan := plan_at(stage, chapter):
        stage.world.story.people[plan.chief].is_known = True


def reveal[S](stage: Stage[S], chapter: Chapter, how: str = "") -> None:
    """`how` is a table of ways in which the news comes."""
    mark(stage, chapter)
    if how:
        relate(stage, phrase(stage, how, chapter))
    country = country_of(stage)
    bearing = country.grid.bearing(country.region.at, chapter.cell)
    stage.tell(f"New lead: {chapter.name}, to the {bearing}. {hint_of(stage, chapter)}", "good")


def hear_of_a_site[S](stage: Stage[S], how: str = "") -> bool:
    """The nearest that is unknown, if there is any."""
    country = country_of(stage)
    here, distance = country.region.at, country.grid.distance
    site = min(unknown_sites(stage), key=lambda one: distance(here, one.cell), default=None)
    if site:
        reveal(stage, site, how)
    return site is not None


def aim_clues[S](stage: Stage[S], chapter: Chapter) -> None:
    """Before a site's ending is told, makes its first clue one that is still of use."""
    chapters = stage.world.story.chapters
    if chapter.clues:
        useful = [number for number in chapter.clues if not chapters[number].is_closed]
        chapter.clues = useful or [len(chapters) - 1]


def follow_clues[S](stage: Stage[S], chapter: Chapter) -> None:
    """A success gives all of a site's clues, and a failure only the first."""
    for index, number in enumerate(chapter.clues if chapter.met else chapter.clues[:1]):
        site = stage.world.story.chapters[number]
        if site.needs == 1:
            reveal(stage, site, "further-clue" if index else "")
        elif site.needs > 1:
            site.needs -= 1
            relate(stage, phrase(stage, "half-a-clue", site))


def keep_choice_open[S](stage: Stage[S]) -> None:
    def plot_leads() -> int:
        return sum(lead.kind != "scheme" for lead in open_leads(stage))

    for site in [*(one for one in unknown_sites(stage) if one.kind == "plot"), finale_of(stage)]:
        if site.needs > 0 and plot_leads() < LEAST_LEADS:
            reveal(stage, site, "word-comes")


def close[S](stage: Stage[S], chapter: Chapter) -> None:
    chapter.is_closed = True
    if chapter.kind != "road" and chapter.needs <= 0:
        country_of(stage).mark(chapter.cell, "done")
