"""The four subjects inside a site: whether one is there already, and making a yes true."""

from collections.abc import Sequence

from engine.director import entrances
from engine.director.oracle.facts import Fact, near
from engine.generate.encounters import weakest
from engine.hexes.grid import Cell
from engine.hexes.paths import UNREACHABLE
from engine.rules.stage import Stage, called
from engine.story import people, spoils
from engine.story.prose import capitalised, chapter_of

_NOUNS = {"exit": "another way out", "cache": "something worth taking"}
_ABSENT = {
    "exit": "There is no other way out near here.",
    "cache": "Nothing worth taking lies near here.",
    "ally": "Nobody is coming to help.",
    "patrol": "No patrol is on its way yet.",
}


def settled[S](stage: Stage[S], subject: str) -> Fact | None:
    """The truth, if the thing is there already or there is nowhere left for it to be."""
    if subject in _NOUNS:
        cells, seen = _existing(stage, subject), stage.scene.map.remembered
        if found := near(stage, cells) or [cell for cell in cells if seen[cell]]:
            return Fact(True, _pointed_out(stage, subject, _nearest(stage, found)))
    elif subject == "ally":
        for ally in (one for one in stage.standing("party") if one.part == "ally"):
            return Fact(True, f"{capitalised(called(ally))} is here to help.")
    elif walkers := [foe.cell for foe in stage.standing("foes") if foe.mind.patrol[1:]]:
        bearing = _bearing(stage, _nearest(stage, walkers))
        return Fact(True, f"A patrol is walking its round, {bearing}.")
    return None if _unseen(stage) else Fact(False, absence(stage, subject))


def absence[S](stage: Stage[S], subject: str) -> str:
    """A no is about this part of the site, and must not deny what lies in another."""
    far = _existing(stage, subject) if subject in _NOUNS else []
    if not far:
        return _ABSENT[subject]
    return f"{_ABSENT[subject]} Try farther off, {_bearing(stage, _nearest(stage, far))}."


def lay_out[S](stage: Stage[S], subject: str) -> str:
    """Puts an exit or a cache in the nearest ground that the party has not seen, and says where."""
    plan, field, cells = stage.scene.map, stage.field, _unseen(stage)
    by_walls = [c for c in cells if not all(field.cost[n] for n in stage.grid.neighbours(c))]
    cell = _nearest(stage, by_walls or cells)
    if subject == "exit":
        field.lay(cell, stage.library.sites[chapter_of(stage).site].exit)
        # The first and the last keep their meanings.
        plan.exits.insert(1, cell)
    else:
        gear = spoils.windfall(stage, tactical=False)
        plan.litter[cell] = {gear.id: gear.bundle}
    field.remember([cell])
    return _pointed_out(stage, subject, cell)


def send_ally[S](stage: Stage[S]) -> None:
    entrances.send_help(stage, next(iter(people.at_large(stage, friendly=True)), None))


def send_patrol[S](stage: Stage[S]) -> bool:
    """It cannot come while the party is watching every way in."""
    if entrances.entrance(stage) is None:
        return False
    library, scene = stage.library, stage.scene
    members = [
        library.creatures[kind] for kind in library.factions[chapter_of(stage).faction].members
    ]
    scene.reserve = scene.reserve or [weakest(members).id] * entrances.WAVE_SIZE
    return entrances.send_foes(stage, alert=False)


def _existing[S](stage: Stage[S], subject: str) -> list[Cell]:
    plan = stage.scene.map
    return plan.exits[1:] if subject == "exit" else list(plan.litter)


def _unseen[S](stage: Stage[S]) -> list[Cell]:
    """Bare, safe ground that can be walked to."""
    plan, field = stage.scene.map, stage.field
    distances = field.paths.field(stage.leader.cell)
    taken = {*plan.exits, *plan.litter, *plan.hidden}
    taken.update(cell for marks in stage.scene.objective.marks for cell in marks)
    return [
        cell
        for cell in stage.grid.cells
        if not (plan.remembered[cell] or plan.features[cell] or plan.overlays[cell])
        and distances[cell] < UNREACHABLE
        and field.is_open(cell)
        and not field.is_hazard(cell)
        and cell not in taken
    ]


def _nearest[S](stage: Stage[S], cells: Sequence[Cell]) -> Cell:
    return min(cells, key=stage.field.paths.field(stage.leader.cell).__getitem__)


def _bearing[S](stage: Stage[S], cell: Cell) -> str:
    here = stage.leader.cell
    return "where you stand" if cell == here else f"to the {stage.grid.bearing(here, cell)}"


def _pointed_out[S](stage: Stage[S], subject: str, cell: Cell) -> str:
    return f"There is {_NOUNS[subject]} {_bearing(stage, cell)}."


def mark[S](stage: Stage[S], subject: str) -> None:
    """Puts the nearest exit or cache on the party's map."""
    if subject in _NOUNS and (cells := near(stage, _existing(stage, subject))):
        stage.field.remember([_nearest(stage, cells)])
