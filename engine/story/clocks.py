"""Time, and the plans that go forward as it passes."""

from engine.dice.stream import Dice
from engine.entries.regions import Weather
from engine.rules.stage import Stage
from engine.story import leads
from engine.story.company import speak_up
from engine.story.endings import finish
from engine.story.prose import fill, fill_plot, fresh, plot_of, region_of, relate
from engine.world.story import Plan

SPELL = 2
"""Days."""


def weather_of[S](stage: Stage[S]) -> Weather:
    return stage.library.weathers[region_of(stage).weather]


def set_weather[S](stage: Stage[S]) -> None:
    """It is fixed by the seed, a spell at a time."""
    weathers, region = list(stage.library.weathers.values()), region_of(stage)
    dice = Dice(stage.world.options.seed, "weather", stage.world.story.day // SPELL)
    old, region.weather = region.weather, dice.weighted(weathers, [w.weight for w in weathers]).id
    if old and old != region.weather and stage.world.story.phase == "region":
        weather = weather_of(stage)
        arrival = fill(stage, fresh(stage, weather.arrivals))
        stage.tell(f"{arrival} {weather.text}" if weather.is_foul else arrival, "weather")


def hours_left[S](stage: Stage[S]) -> int:
    """Until the villain's clock fills."""
    story = stage.world.story
    return (story.clock_size - story.clock) * story.tick_hours - story.banked


def too_long[S](stage: Stage[S], hours: int) -> str:
    return "The clock would run out" if hours >= hours_left(stage) else ""


def pass_time[S](stage: Stage[S], hours: int) -> None:
    """Hours that are saved come off the next tick, and ticks that are put off come next time."""
    story, day = stage.world.story, stage.world.story.day
    story.hour += max(0, hours)
    story.banked += hours
    if story.phase == "scene" and story.matters:
        return  # No news reaches a party that is in the middle of a talk or a gambit.
    while story.banked >= story.tick_hours and story.phase != "over":
        story.banked -= story.tick_hours
        tick(stage)
        for number, plan in enumerate(story.plans if not story.outcome else ()):
            _advance(stage, plan, heard_at=number + 1)
    if story.day != day and not story.outcome:
        set_weather(stage)


def tick[S](stage: Stage[S], ticks: int = 1) -> None:
    """Moves the villain's clock alone, either way."""
    story, plot = stage.world.story, plot_of(stage)
    story.clock = max(0, min(story.clock_size, story.clock + ticks))
    news = f"{fill(stage, plot.clock)}: {story.clock} of {story.clock_size}."
    stage.tell(news, "bad" if ticks > 0 else "good")
    if story.clock == story.clock_size:
        story.ended_outside = story.phase == "region"
        finish(stage, "lost", "Too late", plot.too_late)
    elif story.portents < story.clock * (len(plot.portents) + 1) // story.clock_size:
        relate(stage, fill_plot(stage, plot.portents[story.portents]), "bad")
        story.portents += 1
        speak_up(stage, "clock", 0.5)


def has_come[S](stage: Stage[S], outcome: str) -> bool:
    """A scheme with that outcome has run its course."""
    done = (plan for plan in stage.world.story.plans if plan.state == "done")
    return any(stage.library.schemes[plan.scheme].outcome == outcome for plan in done)


def _advance[S](stage: Stage[S], plan: Plan, heard_at: int) -> None:
    story, scheme = stage.world.story, stage.library.schemes[plan.scheme]
    site = story.chapters[plan.chapter]
    if plan.state != "running" or (story.phase == "scene" and story.chapter == plan.chapter):
        return
    plan.ticks += 1
    if plan.ticks >= heard_at and site.needs > 0:
        leads.reveal(stage, site, "word-of-a-scheme")
    if plan.ticks == plan.size:
        plan.state = "done"
        leads.close(stage, site)
        stage.world.shelf.pop(plan.chapter, None)
        region_of(stage).towns[plan.town].is_shut |= scheme.outcome == "raid"
        relate(stage, fill(stage, scheme.news, site), "bad")
