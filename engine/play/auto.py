"""The automatic player. It knows what a person would, and keeps no memory of its own."""

from engine.errors import IllegalCommand
from engine.hexes.grid import NOWHERE
from engine.minds import roaming
from engine.minds.baseline import Charger
from engine.minds.perception import strength
from engine.minds.tactics import Tactician
from engine.play import itinerary, objectives, travel
from engine.play.flow import legal_actions, objection_to
from engine.rules.movement import route
from engine.rules.stage import Stage
from engine.story.company import weakest
from engine.world.commands import Command

WORTH_A_TRY = 0.55
"""The chance of a first word or a first hurdle at which it puts off a fight."""
IN_A_BAD_WAY = 0.45
DETOUR = 7
"""How far out of its way it goes for loot."""
AMBUSH_REACH = 9
WALKOVER = 4
"""How many times the foes' strength the party needs, for a fight to count as won."""
_WORTH_AID = 0.08


def suggest[S](stage: Stage[S]) -> Command:
    story = stage.world.story
    if story.matters:
        return _decide(stage)
    if story.phase == "region":
        return itinerary.next_step(stage)
    if stage.scene.fight:
        return _approach(stage) or fight_on(stage) or _pursue(stage)
    return (
        _approach(stage) or _ambush(stage) or _look_after(stage) or _loot(stage) or _pursue(stage)
    )


def _decide[S](stage: Stage[S]) -> Command:
    leader = stage.leader
    answers = [one for one in legal_actions(stage).values() if not one.barred(stage, leader)]
    best = max(answers, key=lambda one: round(one.worth(stage, leader, NOWHERE, NOWHERE), 6))
    return Command(best.key)


def _approach[S](stage: Stage[S]) -> Command | None:
    """The likeliest way round a fight, if any is likely enough."""
    leader, chances = stage.leader, {}
    if not any(map(stage.is_shown, stage.standing("foes"))):
        return None
    for action in legal_actions(stage).values():
        if (
            action.purpose == "approach"
            and action.aim == "self"
            and not action.barred(stage, leader)
        ):
            chances[action.key] = round(action.forecast(stage, leader, NOWHERE).chance, 6)
    best = max(chances, key=chances.__getitem__, default=None)
    return Command(best) if best and chances[best] >= WORTH_A_TRY else None


def fight_on[S](stage: Stage[S]) -> Command | None:
    """What a mind would do in the leader's place; None with nobody to fight."""
    leader = stage.leader
    hunters = [foe for foe in stage.foes_of(leader) if foe.mind.alert and stage.is_shown(foe)]
    nearest = min(hunters, key=lambda foe: stage.grid.distance(leader.cell, foe.cell), default=None)
    brain = Tactician(stage, leader) if leader.mind.tactics == "full" else Charger(stage, leader)
    choice = brain.choose(nearest.cell if nearest else NOWHERE)
    if choice and (nearest or choice.action.purpose != "prepare"):
        return Command(choice.action.key, choice.cell)
    reachable = nearest and route(stage, leader, nearest.cell)
    return Command("wait") if reachable else None


def is_walkover[S](stage: Stage[S]) -> bool:
    """The fight is as good as won, so the player may leave the rest of it to a mind."""
    foes = [f for f in stage.standing("foes") if f.mind.alert and not f.mind.routed]
    ours, theirs = strength(stage, stage.standing("party")), strength(stage, foes)
    is_safe = weakest(stage) >= IN_A_BAD_WAY or not foes
    return stage.scene.fight is not None and is_safe and ours >= WALKOVER * theirs


def _allowed[S](stage: Stage[S], command: Command) -> bool:
    return not objection_to(stage, command)


def _ambush[S](stage: Stage[S]) -> Command | None:
    leader = stage.leader
    for foe in stage.foes_in_sight(leader):
        if stage.grid.distance(leader.cell, foe.cell) <= AMBUSH_REACH:
            attack = travel.best_attack(stage, foe.cell)
            if attack and _allowed(stage, command := Command(attack.key, foe.cell)):
                return command
    return None


def _look_after[S](stage: Stage[S]) -> Command | None:
    if choice := roaming.chore(stage, stage.leader, _WORTH_AID):
        return Command(choice.action.key, choice.cell)
    more_to_do = objectives.step_of(stage) is not None
    if more_to_do and weakest(stage) < IN_A_BAD_WAY and _allowed(stage, Command("breather")):
        return Command("breather")
    return None


def _loot[S](stage: Stage[S]) -> Command | None:
    if objectives.rounds_left(stage) is not None:
        return None
    leader = stage.leader
    near = [c for c in travel.curiosities(stage) if stage.grid.distance(leader.cell, c) <= DETOUR]
    ways = [way for cell in near if 0 < len(way := route(stage, leader, cell)) <= DETOUR]
    ways = [way for way in ways if not any(map(stage.field.is_hazard, way))]
    command = travel.bump(stage, min(ways, key=len)[0]) if ways else None
    return command if command and _allowed(stage, command) else None


def _pursue[S](stage: Stage[S]) -> Command:
    try:
        command = travel.to_objective(stage)
    except IllegalCommand:
        return _force_a_way(stage)
    return command if _allowed(stage, command) else Command("wait")


def _force_a_way[S](stage: Stage[S]) -> Command:
    """Foes who have not noticed the party may be standing in the only way on."""
    blocked = not stage.scene.fight and objectives.places(stage)
    for foe in stage.standing("foes") if blocked else ():
        way = route(stage, stage.leader, foe.cell) if stage.is_shown(foe) else []
        if way and _allowed(stage, command := travel.bump(stage, way[0])):
            return command
    return Command("wait")
