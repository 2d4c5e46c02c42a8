"""How a scenario stands, as the player knows it."""

from engine.play import atlas
from engine.play.view import Gauge, Quest, SceneReport
from engine.rules.alarm import ALARMS
from engine.rules.stage import Stage
from engine.story import clocks, spoils
from engine.story.prose import capitalised, chapter_of, fill, fill_plot, plot_of, span, telling_of
from engine.world.state import FULL_ALARM


def quest[S](stage: Stage[S]) -> Quest:
    story, plot, weather = stage.world.story, plot_of(stage), clocks.weather_of(stage)
    is_inside, alarm = not story.is_outside, stage.scene.alarm
    hours = max(0, clocks.hours_left(stage))
    about = (
        f"It ticks every {span(story.tick_hours).removeprefix('1 ')}, and for each breather or "
        "setback. Each tick swells the villain's guard, and when it fills you have lost."
    )
    name = capitalised(fill(stage, plot.clock))
    return Quest(
        goal=fill_plot(stage, plot.goal),
        brief=fill(stage, telling_of(stage).brief, chapter_of(stage)) * is_inside,
        scene=len(story.visited),
        clock=Gauge(name, story.clock, story.clock_size, about=about, left=span(hours)),
        schemes=_schemes(stage),
        day=story.day,
        weather=(weather.name, weather.text),
        is_foul=weather.is_foul,
        hours_left=hours,
        purse=spoils.money(stage, story.purse),
        alarm=Gauge("Alarm", alarm * is_inside, FULL_ALARM, about=capitalised(ALARMS[alarm])),
        destinations=atlas.other_leads(stage) if is_inside else atlas.destinations(stage),
    )


def scenes[S](stage: Stage[S]) -> list[SceneReport]:
    """In the order in which the party came to them."""
    story = stage.world.story
    return [
        SceneReport(
            capitalised(chapter.name),
            chapter.situation,
            stage.library.situations[chapter.situation].objective,
            chapter.templates,
            chapter.met,
            chapter.resolved_by,
            chapter.kind == "finale",
            chapter.was_opposed,
            chapter.tried,
        )
        for chapter in map(story.chapters.__getitem__, story.visited)
    ]


def _schemes[S](stage: Stage[S]) -> tuple[Gauge, ...]:
    """Those that the party has heard of, and has not stopped."""
    story, found = stage.world.story, []
    for plan in story.plans:
        scheme, site = stage.library.schemes[plan.scheme], story.chapters[plan.chapter]
        if site.needs <= 0 and plan.state != "stopped":
            about = fill(stage, scheme.text if plan.state == "running" else scheme.news, site)
            left = span(atlas.hours_to_stop(stage, plan)) if plan.state == "running" else ""
            name = capitalised(fill(stage, scheme.name, site))
            found.append(Gauge(name, plan.ticks, plan.size, about=about, left=left))
    return tuple(found)
