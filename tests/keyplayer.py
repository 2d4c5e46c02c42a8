"""Picks the key that a plain player would press next, for tests and benchmarks of the screen."""

from engine.errors import IllegalCommand
from game.journeys import can_hit

STEP_KEYS = ("l", "u", "y", "h", "b", "n")


def next_key(game):
    """In a scene: attack what can be attacked, and otherwise step toward a foe or the goal.

    In a dilemma and in the region, it does as the automatic player would.
    """
    now = game.outlook()
    if now.dilemma:
        return str(1 + [offer.key for offer in game.offers()].index(game.suggest().action))
    if now.phase == "region":
        command = game.suggest()
        if command.action == "move":
            return STEP_KEYS[now.chart.grid.steps.index(command.cell - now.you.cell)]
        return {"breather": "R", "enter": "e", "wait": "space"}[command.action]
    grid, here = now.chart.grid, now.you.cell
    if any(offer.purpose == "escape" and not offer.barred for offer in game.offers()):
        return "w"
    hunters = sorted((f for f in now.foes if f.aware), key=lambda f: grid.distance(here, f.cell))
    for foe in hunters:
        attack = game.attack_on(foe.cell)
        if attack and can_hit(game, attack):
            return "f"
    try:
        command = game.toward(hunters[0].cell) if hunters else game.to_objective()
    except IllegalCommand:
        return "space"
    if game.objection(command) or command.action == "wait":
        return "space"
    if command.action == "leave":
        return "g"
    step = game.route(command.cell).cells[0]
    if game.objection(game.bump(step)) or step in (foe.cell for foe in hunters):
        return "space"
    return STEP_KEYS[grid.steps.index(step - here)]
