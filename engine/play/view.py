"""All that the player may know, as plain data. No screen can show more than is here."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace

from engine.effects.terms import Aim
from engine.entries.places import Terrain
from engine.hexes.grid import Cell, Grid
from engine.minds.perception import party_view
from engine.play import objectives
from engine.play.prose import capitalised, chapter_of, fill, plot_of, telling_of
from engine.rules.action import Purpose
from engine.rules.display import Sections, SheetView
from engine.rules.stage import Stage
from engine.world.actors import Actor, Order, S, Status
from engine.world.events import (
    Acted,
    Attacked,
    Decided,
    Directed,
    Event,
    Passage,
    RoundBegan,
    Spotted,
    Told,
    Who,
)
from engine.world.state import Outcome, Phase, Resolution

Note = tuple[str, str]
"""A name, and what it means."""

_ORDERS: dict[Order, str] = {
    "follow": "following",
    "hold": "holding",
    "attack": "attacking",
    "fall-back": "falling back",
}


class Figure(NamedTuple):
    who: Who
    glyph: str
    cell: Cell
    status: Status
    vigour: float
    aware: bool
    doing: str
    conditions: tuple[str, ...]
    is_member: bool


class Chart(NamedTuple):
    """The map as the party sees and remembers it. The layers hold indexes into `kinds`."""

    grid: Grid
    kinds: list[Terrain | None]
    remembered: bytes
    beneath: Mapping[Cell, int]
    """Every cell in view, and its ground."""
    lamplight: Mapping[Cell, float]
    light: int
    loot: tuple[Cell, ...]
    goals: tuple[Cell, ...]


class Outlook(NamedTuple):
    phase: Phase
    outcome: Outcome | None
    turn: int
    title: str
    goal: str
    brief: str
    chapter: tuple[int, int]
    site: str
    area: str
    objective: str
    objective_open: bool
    rounds_left: int | None
    templates: tuple[Note, ...]
    clock: tuple[str, int, int]
    round: int
    """0 out of danger."""
    sneaking: bool
    calling: str
    you: Figure
    others: tuple[Figure, ...]
    """In turn order during a fight, beginning after you."""
    chart: Chart

    @property
    def foes(self) -> list[Figure]:
        return [f for f in self.others if f.who.stance == "foe" and f.status == "up"]


class Offer(NamedTuple):
    """One line of the action menu."""

    key: str
    name: str
    about: str
    purpose: Purpose
    aim: Aim
    item: str
    cost: str
    barred: str
    is_scarce: bool


class Holding(NamedTuple):
    item: str
    name: str
    number: int
    state: str
    numbers: str
    text: str


class Dossier(NamedTuple):
    """What a close look at someone tells."""

    text: str
    sheet: SheetView
    sections: Sections
    traits: tuple[Note, ...]
    gear: tuple[Holding, ...]


class Manual(NamedTuple):
    """What a rule system says of itself."""

    title: str
    primer: tuple[str, ...]
    prompts: Mapping[str, str]


class SceneReport(NamedTuple):
    site: str
    situation: str
    objective: str
    templates: list[str]
    met: bool
    resolved_by: Resolution | None
    is_climax: bool


class Route(NamedTuple):
    cells: tuple[Cell, ...]
    cost: int
    affordable: int
    """How many of the cells can be walked in this turn."""
    dangers: Mapping[Cell, Literal["hazard", "fire"]]
    """The cells that hurt, and those that a foe in view could attack."""


def outlook(stage: Stage[S]) -> Outlook:
    world, story, scene, leader = stage.world, stage.world.story, stage.scene, stage.leader
    shown = [a for a in world.actors if a.status != "gone" and a.cell >= 0 and stage.is_shown(a)]
    if scene.fight:
        order, turn = scene.fight.order, scene.fight.turn
        order = order[turn:] + order[:turn]
        shown.sort(key=lambda a: order.index(a.id) if a.id in order else len(order))
    templates = (stage.library.templates[name] for name in scene.templates)
    return Outlook(
        phase=story.phase,
        outcome=story.outcome,
        turn=world.turn,
        title=story.title,
        goal=fill(stage, plot_of(stage).goal, of_plot=True),
        brief=fill(stage, telling_of(stage).brief),
        chapter=(story.chapter + 1, len(story.chapters)),
        site=capitalised(chapter_of(stage).name),
        area=stage.field.area_name(leader.cell),
        objective=objectives.summary(stage),
        objective_open=scene.objective.state == "open",
        rounds_left=objectives.rounds_left(stage),
        templates=tuple((template.name, template.text) for template in templates),
        clock=(fill(stage, plot_of(stage).clock), story.clock, story.clock_size),
        round=scene.fight.round if scene.fight else 0,
        sneaking=scene.sneaking and not scene.fight,
        calling=stage.creature(leader).calling,
        you=figure(stage, leader),
        others=tuple(figure(stage, actor) for actor in shown if actor is not leader),
        chart=_chart(stage),
    )


def figure(stage: Stage[S], actor: Actor[S]) -> Figure:
    mind = actor.mind
    doing: str
    if actor.status != "up":
        doing = actor.status
    elif actor.side == "party":
        doing = "in your care" if actor.part == "ward" else _ORDERS[mind.order]
    else:
        doing = mind.intent or ("Alert" if mind.alert else "Keeping watch")
    return Figure(
        stage.who(actor),
        "@" if actor.id == stage.world.leader else _glyph(stage, actor),
        actor.cell,
        actor.status,
        stage.rules.vigour(actor),
        mind.alert,
        doing,
        tuple(stage.library.conditions[name].name for name in actor.conditions),
        actor.is_member,
    )


def _glyph(stage: Stage[S], actor: Actor[S]) -> str:
    """Friends are capitals and foes are not, so that they differ without colour."""
    glyph = actor.name[0] if actor.part == "ward" else stage.creature(actor).glyph
    if actor.side == "party":
        return glyph.upper()
    return "&" if actor.part == "quarry" else glyph.lower()


def _chart(stage: Stage[S]) -> Chart:
    plan, field, view = stage.scene.map, stage.field, party_view(stage)
    goals = objectives.places(stage)
    return Chart(
        stage.grid,
        field.kinds,
        bytes(plan.remembered),
        {cell: plan.ground[cell] for cell in view},
        {cell: glow for cell, glow in field.lamplight.items() if cell in view},
        plan.light,
        tuple(cell for cell in plan.litter if plan.remembered[cell] and field.is_open(cell)),
        tuple(goals),
    )


def scene_reports(stage: Stage[S]) -> list[SceneReport]:
    """The scenes so far."""
    story = stage.world.story
    return [
        SceneReport(
            capitalised(chapter.name),
            chapter.situation,
            stage.library.situations[chapter.situation].objective,
            chapter.templates,
            chapter.met,
            chapter.resolved_by,
            chapter is story.chapters[-1],
        )
        for chapter in story.chapters[: story.chapter + 1]
    ]


def witnessed(events: list[Event]) -> list[Event]:
    """The events that the party saw, with anyone unseen left nameless."""

    def masked(who: Who) -> Who:
        return Who(-1, "something unseen", True, "unseen") if who.stance == "unseen" else who

    seen: list[Event] = []
    for event in events:
        match event:
            case Directed() | Decided():
                pass
            case RoundBegan():
                order = tuple(who for who in event.order if who.stance != "unseen")
                seen.append(replace(event, order=order))
            case Spotted() | Told() | Passage():
                seen.append(event)
            case Attacked(who=who, target=Who() as target) | Acted(who=who, target=Who() as target):
                if {who.stance, target.stance} != {"unseen"}:
                    seen.append(replace(event, who=masked(who), target=masked(target)))
            case _ if event.who.stance != "unseen":
                seen.append(event)
    return seen


def dossier(stage: Stage[S], actor: Actor[S]) -> Dossier:
    library = stage.library
    marks = [library.conditions[name] for name in actor.conditions]
    traits = [*marks, *(library.traits[name] for name in actor.traits)]
    gear = []
    for item, count in actor.gear.items():
        line = stage.rules.describe_gear(actor, item)
        gear.append(Holding(item, line.name, count, line.value, line.why, library.gear[item].text))
    return Dossier(
        stage.creature(actor).text,
        stage.rules.describe(stage, actor),
        stage.rules.explain(stage, actor),
        tuple((trait.name, trait.text) for trait in traits),
        tuple(gear),
    )


def survey(stage: Stage[S], cell: Cell) -> list[Note]:
    """What is in a cell, topmost first; or what was, when it is only remembered."""
    plan = stage.scene.map
    if cell not in stage.grid.inside or not (last_seen := stage.field.kinds[plan.remembered[cell]]):
        return []
    kinds = stage.field.stack(cell)[::-1] if stage.party_sees(cell) else [last_seen]
    return notes_on(stage, cell, kinds)


def notes_on(stage: Stage[S], cell: Cell, kinds: list[Terrain]) -> list[Note]:
    plan = stage.scene.map
    notes = [(kind.name, " ".join(filter(None, (kind.text, _cover(kind))))) for kind in kinds]
    for item in plan.litter.get(cell, ()) if stage.field.is_open(cell) else ():
        notes.insert(0, (stage.library.gear[item].name, "Walk over it to take it."))
    return notes


def _cover(kind: Terrain) -> str:
    if kind.layer != "feature" or not kind.cover or kind.opaque:
        return ""
    return "Solid cover." if kind.cover > 1 else "Half cover."
