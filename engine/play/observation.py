"""Makes the player's view from the stage, leaving out whatever the party does not know."""

from msgspec.structs import replace

from engine.entries.places import Terrain
from engine.hexes.grid import Cell
from engine.play.view import Dossier, Figure, Holding, Note
from engine.rules.stage import Stage
from engine.world.actors import Actor, Order
from engine.world.events import (
    Acted,
    Attacked,
    Decided,
    Directed,
    Event,
    Gauged,
    Noted,
    Passage,
    RoundBegan,
    Spotted,
    Told,
    Who,
)

_ORDERS: dict[Order, str] = {
    "follow": "following",
    "hold": "holding",
    "attack": "attacking",
    "fall-back": "falling back",
}


def in_view[S](stage: Stage[S]) -> list[Actor[S]]:
    """During a fight they are in turn order, beginning with whoever is acting."""
    present = (a for a in stage.world.actors if a.status not in ("gone", "due") and a.cell >= 0)
    shown = list(filter(stage.is_shown, present))
    if fight := stage.scene.fight:
        order = fight.order[fight.turn :] + fight.order[: fight.turn]
        shown.sort(key=lambda a: order.index(a.id) if a.id in order else len(order))
    return shown


def templates[S](stage: Stage[S]) -> tuple[Note, ...]:
    entries = (stage.library.templates[name] for name in stage.scene.templates)
    return tuple((template.name, template.text) for template in entries)


def figure[S](stage: Stage[S], actor: Actor[S]) -> Figure:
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


def _glyph[S](stage: Stage[S], actor: Actor[S]) -> str:
    """Friends are capitals and foes are not, so that they differ without colour."""
    glyph = actor.name[0] if actor.part == "ward" else stage.creature(actor).glyph
    if actor.side == "party":
        return glyph.upper()
    return "&" if actor.part == "quarry" else glyph.lower()


def witnessed(events: list[Event]) -> list[Event]:
    """The events that the party saw, with anyone unseen left nameless."""

    def masked(who: Who) -> Who:
        return Who(-1, "something unseen", True, "unseen") if who.stance == "unseen" else who

    seen: list[Event] = []
    for event in events:
        match event:
            case Directed() | Decided() | Gauged():
                pass
            case RoundBegan():
                order = tuple(who for who in event.order if who.stance != "unseen")
                seen.append(replace(event, order=order))
            case Spotted() | Told() | Passage() | Noted():
                seen.append(event)
            case Attacked(who=who, target=Who() as target) | Acted(who=who, target=Who() as target):
                if {who.stance, target.stance} != {"unseen"}:
                    seen.append(replace(event, who=masked(who), target=masked(target)))
            case _ if event.who.stance != "unseen":
                seen.append(event)
    return seen


def dossier[S](stage: Stage[S], actor: Actor[S]) -> Dossier:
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


def survey[S](stage: Stage[S], cell: Cell) -> list[Note]:
    """What is in a cell, topmost first; or what was, when it is only remembered."""
    plan = stage.scene.map
    if cell not in stage.grid.inside or not (last_seen := stage.field.kinds[plan.remembered[cell]]):
        return []
    kinds = stage.field.stack(cell)[::-1] if stage.party_sees(cell) else [last_seen]
    return notes_on(stage, cell, kinds)


def notes_on[S](stage: Stage[S], cell: Cell, kinds: list[Terrain]) -> list[Note]:
    plan = stage.scene.map
    notes = [(kind.name, " ".join(filter(None, (kind.text, _cover(kind))))) for kind in kinds]
    for item in plan.litter.get(cell, ()) if stage.field.is_open(cell) else ():
        notes.insert(0, (stage.library.gear[item].name, "Walk over it to take it."))
    return notes


def _cover(kind: Terrain) -> str:
    if kind.layer != "feature" or not kind.cover or kind.opaque:
        return ""
    return "Solid cover." if kind.cover > 1 else "Half cover."
