"""Presses a party that is cruising, and relieves one that is failing. It never alters a roll."""

from engine.hexes.grid import Cell
from engine.minds.perception import strength
from engine.rules.stage import Stage
from engine.world.actors import S
from engine.world.events import Directed
from engine.world.state import ROUND

CRUISING = 0.85
FAILING = 0.4
LULL_ROUNDS = 14
WAVE_EVERY = 2
WAVE_SIZE = 2
_OUT_OF_EARSHOT = 5


def direct(stage: Stage[S], *, besieged: bool) -> None:
    """Looks at the scene once a round. Under siege, the reserve comes whatever happens."""
    scene, members = stage.scene, stage.members()
    if not stage.standing("party"):
        return
    health = 0.0
    for member in members:
        health += stage.rules.vigour(member) / len(members)
    foes = [foe for foe in stage.standing("foes") if foe.mind.alert and not foe.mind.routed]
    quiet = (stage.world.time - scene.pressed_at) // ROUND
    if health <= FAILING and not scene.relieved and stage.world.options.mode != "gritty":
        if not scene.fight:
            _leave_supplies(stage, f"the party is at {health:.0%} after a fight")
        elif strength(stage, foes) > strength(stage, stage.standing("party")):
            _send_help(stage, f"the party is at {health:.0%} and outmatched")
    elif besieged and (quiet >= WAVE_EVERY or not foes):
        _reinforce(stage, "the party must hold out")
    elif health >= CRUISING and scene.objective.state == "open":
        if scene.fight and scene.fight.round >= 2 and len(foes) == 1 and quiet >= WAVE_EVERY:
            _reinforce(stage, f"the party is at {health:.0%} and the fight is nearly won")
        elif not scene.fight and quiet >= LULL_ROUNDS:
            _reinforce(stage, f"nothing has happened for {quiet} rounds", alert=False)


def _entrance(stage: Stage[S]) -> Cell | None:
    """The nearest real way in that the party cannot see."""
    distances = stage.field.paths.field(stage.leader.cell)
    unseen = [
        cell
        for cell in stage.scene.map.exits
        if not stage.party_sees(cell) and distances[cell] > _OUT_OF_EARSHOT
    ]
    return min(unseen, key=distances.__getitem__, default=None)


def _reinforce(stage: Stage[S], reason: str, *, alert: bool = True) -> None:
    scene, entrance = stage.scene, _entrance(stage)
    if not scene.reserve or entrance is None:
        return
    band = 1 + max(actor.mind.band for actor in stage.world.actors)
    for name in scene.reserve[:WAVE_SIZE]:
        foe = stage.enlist(stage.library.creatures[name], "foes", entrance)
        foe.mind.band, foe.mind.alert, foe.mind.lead = band, alert, stage.leader.cell
        # They have a way to come before they could be said to have lost the trail.
        foe.mind.lost_for = -2
    del scene.reserve[:WAVE_SIZE]
    scene.pressed_at = stage.world.time
    stage.report(Directed("reinforcements", reason))
    bearing = stage.grid.bearing(stage.leader.cell, entrance)
    stage.tell(f"Something is coming from the {bearing}.", "bad")


def _send_help(stage: Stage[S], reason: str) -> None:
    setting, dice = stage.library.setting, stage.dice
    distances = stage.field.paths.field(stage.leader.cell)
    entrance = min(stage.scene.map.exits, key=distances.__getitem__)
    # Help that started at the entrance would come too late, so it is already on its way.
    way = stage.field.paths.descend(distances, entrance)
    unseen = [cell for cell in way if not stage.party_sees(cell)]
    creature = stage.library.creatures[dice.choice(setting.allies)]
    ally = stage.enlist(creature, "party", unseen[-1] if unseen else entrance, "ally")
    stage.scene.relieved = True
    stage.report(Directed("help", reason))
    bearing = stage.grid.bearing(stage.leader.cell, ally.cell)
    stage.tell(f"Help is coming: a {creature.name} runs in from the {bearing}.", "good")


def _leave_supplies(stage: Stage[S], reason: str) -> None:
    gear = stage.library.gear[stage.dice.choice(stage.library.setting.supplies)]
    cell = stage.free_cell(stage.leader.cell)
    pile = stage.scene.map.litter.setdefault(cell, {})
    pile[gear.id] = pile.get(gear.id, 0) + gear.bundle
    stage.scene.relieved = True
    stage.report(Directed("supplies", reason))
    stage.tell(f"Something has rolled into view beside you: {gear.name}.", "good")
