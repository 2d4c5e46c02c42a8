"""One turn: the player's command, and all that follows until the player must decide again."""

from engine.dice.stream import Dice
from engine.director import entrances, pacing
from engine.errors import IllegalCommand
from engine.minds import conduct, perception, roaming
from engine.play import choices, departures, matters, musings, objectives
from engine.rules import fight, hazards
from engine.rules.action import Action
from engine.rules.alarm import alert
from engine.rules.conditions import expire
from engine.rules.repertoire import objection, perform, repertoire
from engine.rules.stage import Stage
from engine.story.company import speak_up, weakest
from engine.story.prose import chapter_of, is_climax
from engine.world.actors import Actor
from engine.world.commands import Command
from engine.world.events import Passage
from engine.world.state import ROUND

WAVE_EVERY = 2
"""Rounds, for a party that must hold out."""
WATCH_ANSWERS = 2
"""The round of the finale after which the villain's watch arrives."""
_TIMELESS = ("order", "equip", "decide")
_BADLY_HURT = 0.5


def legal_actions[S](stage: Stage[S]) -> dict[str, Action[S]]:
    """All that the player could do, barred or not, by key."""
    story = stage.world.story
    if story.matters:
        return {a.key: a for a in matters.answers(stage, story.matters[0])}
    if story.phase == "scene":
        return repertoire(stage, stage.leader) | {a.key: a for a in choices.in_scene(stage)}
    return {a.key: a for a in choices.on_the_road(stage)} if story.phase == "region" else {}


def objection_to[S](stage: Stage[S], command: Command) -> str:
    """Why the player may not give a command; empty if it is legal."""
    if musings.is_musing(command):
        return musings.objection(stage, command)
    action = legal_actions(stage).get(command.action)
    if not action:
        return "You cannot do that now"
    return objection(stage, stage.leader, action, command.cell)


async def play_turn[S](stage: Stage[S], command: Command) -> None:
    if reason := objection_to(stage, command):
        raise IllegalCommand(f"{reason}.")
    world = stage.world
    world.turn += 1
    stage.dice = Dice(world.options.seed, "turn", world.turn)
    if musings.is_musing(command):
        await musings.carry_out(stage, command)
        await settle(stage)
    else:
        await _act(stage, command)
    if await musings.keep_promises(stage):
        await settle(stage)


async def _act[S](stage: Stage[S], command: Command) -> None:
    action, leader, world = legal_actions(stage)[command.action], stage.leader, stage.world
    calm = world.story.phase == "scene" and not stage.scene.fight

    target = stage.at(command.cell) if action.is_hostile else None
    if calm and target:
        alert(stage, target, leader.cell, surprised=True)
        stage.tell("You have the advantage of surprise.", "good")
        fight.open_fight(stage, opener=leader)
        await fight.carry_on(stage, _Referee(stage))
        calm = False
        # The start of the turn may have cost the opener its chance.
        if fight.acting(stage) is not leader or objection(stage, leader, action, command.cell):
            await settle(stage)
            return
    if (bout := stage.scene.fight) and not bout.played_in[1:] and bout.round not in bout.played_in:
        bout.played_in.append(bout.round)
    await perform(stage, leader, action, command.cell)
    is_live = world.story.phase == "scene" and not world.story.matters
    if calm and is_live and action.purpose not in _TIMELESS:
        for _ in range(1 + stage.scene.sneaking):
            await _tick(stage)
    await settle(stage)


async def settle[S](stage: Stage[S]) -> None:
    """Lets the world catch up, to the next moment at which the player can act."""
    while stage.world.story.phase == "scene":
        perception.remember_surroundings(stage)
        perception.spot_foes(stage)
        if stage.world.story.matters:
            return
        await objectives.update(stage)
        if not any(member.status == "up" for member in stage.members()):
            await departures.suffer_defeat(stage)
        elif is_climax(stage) and stage.scene.objective.state == "met":
            departures.triumph(stage)
        elif stage.scene.fight or _hunters(stage):
            if not stage.scene.fight:
                _raise_alarm(stage)
            await fight.carry_on(stage, _Referee(stage))
            if stage.scene.fight:
                perception.remember_surroundings(stage)
                return
            await _after_fight(stage)
        else:
            _find_leader(stage)
            perception.notice_secrets(stage)
            stage.rules.stand_down(stage, stage.leader)
            return


def is_out_of_choices[S](stage: Stage[S], actor: Actor[S], *, can_leave: bool = False) -> bool:
    """Nothing is left of the player's turn that is worth waiting for."""
    if stage.has(actor, "helpless"):
        ways_out = (a for a in repertoire(stage, actor).values() if a.purpose != "story")
        return all(action.barred(stage, actor) for action in ways_out)
    return stage.rules.is_spent(stage, actor) and not can_leave


def _hunters[S](stage: Stage[S]) -> list[Actor[S]]:
    return [foe for foe in stage.standing("foes") if foe.mind.alert]


def _raise_alarm[S](stage: Stage[S]) -> None:
    if is_climax(stage) and not stage.scene.fought and _has_plans(stage):
        stage.tell("The plans were good: you have them by surprise.", "good")
        for foe in _hunters(stage):
            stage.rules.surprise(stage, foe)
    fight.open_fight(stage)
    speakers = [foe for foe in _hunters(stage) if stage.creature(foe).speaks]
    for speaker in [foe for foe in speakers if stage.is_shown(foe)][:1]:
        conduct.shout(stage, speaker, stage.library.factions[chapter_of(stage).faction].alarms)


def _has_plans[S](stage: Stage[S]) -> bool:
    return bool(stage.world.story.holding("plans", won=True)) and not chapter_of(stage).tried


async def _after_fight[S](stage: Stage[S]) -> None:
    standing = [member for member in stage.members() if member.status == "up"]
    if not standing or _hunters(stage) or (is_climax(stage) and not objectives.step_of(stage)):
        return
    stage.tell("The fight is over.", "good")
    speak_up(stage, "hurt", chance=weakest(stage) <= _BADLY_HURT)
    told = len(stage.events)
    for member in standing:
        for action in list(repertoire(stage, member).values()):
            if action.purpose == "reload" and not action.barred(stage, member):
                await perform(stage, member, action, member.cell)
    del stage.events[told:]


def _find_leader[S](stage: Stage[S]) -> None:
    """When the player's actor drops, the player takes over whoever is still up."""
    if stage.leader.status != "up":
        for member in [member for member in stage.members() if member.status == "up"][:1]:
            text = f"{stage.leader.name} is out of the fight. You now play {member.name}."
            stage.report(Passage("It is up to you", text, day=stage.world.story.day))
            stage.world.leader = member.id


async def _tick[S](stage: Stage[S]) -> None:
    """A moment out of danger: everyone else takes a step, and every sixth ends a round."""
    world = stage.world
    if _hunters(stage) or world.story.matters:
        return
    world.time += 1
    for actor in stage.standing():
        if actor.id != world.leader:
            await roaming.stroll(stage, actor)
    if world.time % ROUND == 0:
        for actor in list(world.actors):
            if actor.status in ("up", "down"):
                await fight.open_turn(stage, actor)
                expire(stage, actor)
        await hazards.pass_round(stage)
        _direct(stage)
    if not world.story.matters:
        await perception.keep_watch(stage)


def _direct[S](stage: Stage[S]) -> None:
    """What the scene itself calls for comes whether or not there is a director."""
    scene, step = stage.scene, objectives.step_of(stage)
    if not stage.standing("party"):
        return
    is_due = (stage.world.time - scene.pressed_at) // ROUND >= WAVE_EVERY or not _hunters(stage)
    is_watched = is_climax(stage) and stage.world.story.holding("watch", won=False)
    is_answered = is_watched and scene.fight and scene.fight.round == WATCH_ANSWERS
    if is_answered or (step and step.do == "survive" and is_due):
        entrances.send_foes(stage, alert=True)
    pacing.direct(stage)


class _Referee[S]:
    def __init__(self, stage: Stage[S]) -> None:
        self._stage = stage

    async def act(self, actor: Actor[S]) -> bool:
        stage = self._stage
        _find_leader(stage)
        if actor.id == stage.world.leader and not stage.has(actor, "fleeing"):
            return is_out_of_choices(stage, actor, can_leave=actor.cell in stage.scene.map.exits)
        retreats = stage.library.factions[chapter_of(stage).faction].retreats
        await conduct.take_turn(stage, actor, retreats)
        perception.spot_foes(stage)
        await objectives.update(stage)
        return True

    async def between_rounds(self) -> None:
        stage = self._stage
        await objectives.update(stage)
        for foe in stage.standing("foes"):
            if not foe.mind.alert:
                await roaming.stroll_through_round(stage, foe)
        perception.spot_foes(stage)
        await perception.keep_watch(stage)
        _direct(stage)

    def is_over(self) -> bool:
        stage = self._stage
        if is_climax(stage) and stage.scene.objective.state == "met":
            return True
        return not _hunters(stage) or all(member.status != "up" for member in stage.members())
