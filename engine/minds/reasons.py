"""A mind's choices in words: what a player can tell of its intent, and what a GM may know."""

from collections.abc import Iterator

from engine.hexes.grid import NOWHERE
from engine.minds.choice import Choice
from engine.minds.ground import Virtue
from engine.rules.action import Action
from engine.rules.stage import Stage, called
from engine.rules.stance import stance_of, worth_if_allowed
from engine.world.actors import NOBODY, Actor
from engine.world.events import Decided

_INTENTS = {
    "closes in": "Closing on {}",
    "lets the foe come": "Waiting for {} to come nearer",
    "searches": "Searching",
}


def announce[S](
    stage: Stage[S], actor: Actor[S], choice: Choice[S], virtues: list[Virtue[S]]
) -> None:
    """`virtues` are the reading of the ground that a move was chosen by."""
    action, target = choice.action, choice.target
    is_aimed = target and choice.cell == target.cell and action.purpose != "move"
    deed = f"{action.name} → {target.name}" if target and is_aimed else action.name
    if action.purpose == "move":
        why = _why_there(actor, choice, virtues)
    else:
        why = choice.motive or _why_that(stage, actor, choice)
    stage.report(Decided(stage.who(actor), deed, why))
    if intent := _intent(stage, actor, choice):
        actor.mind.intent, actor.mind.intent_on = intent, target.id if target else NOBODY


def _intent[S](stage: Stage[S], actor: Actor[S], choice: Choice[S]) -> str:
    target = choice.target
    whom = "" if not target else "you" if target.id == stage.world.leader else called(target)
    if choice.motive in _INTENTS:
        is_following = not target and not actor.is_npc
        return "" if is_following else _INTENTS[choice.motive].format(whom or "a foe")
    if not target or target is actor:
        return ""
    if target.side == actor.side:
        return f"Looking after {whom}"
    return f"Attacking {whom}" if choice.action.is_hostile else f"Going for {whom}"


def _why_there[S](actor: Actor[S], choice: Choice[S], virtues: list[Virtue[S]]) -> str:
    why, target = choice.motive, choice.target
    if choice.then and target:
        why = f"to {_doing(choice.then, target)}, worth {choice.worth:.2f}"
    elif target and why == "closes in":
        why = f"closes in on {called(target)}"
    gained: dict[str, list[str]] = {}
    for _, zone, virtue, other in virtues:
        if zone >> choice.cell & 1 and not zone >> actor.cell & 1:
            gained.setdefault(virtue, []).extend([called(other)] if other else [])
    parts = [f"{virtue} {_listed(whom)}".strip() for virtue, whom in gained.items()]
    return "; ".join([why, *parts[:2]])


def _doing[S](action: Action[S], whom: Actor[S] | None) -> str:
    """As it reads after 'to': attack the thug with the sabre."""
    verb, _, gear = action.name.partition(": ")
    if gear and action.purpose == "attack":
        return f"{verb.lower()} {called(whom)} with the {gear}" if whom else f"use the {gear}"
    return f"use {action.name} on {called(whom)}" if whom else f"use {action.name}"


def _listed(names: list[str]) -> str:
    return f"{names[0]} and {len(names) - 1} others" if names[2:] else " and ".join(names)


def _why_that[S](stage: Stage[S], actor: Actor[S], choice: Choice[S]) -> str:
    why = f"worth {choice.worth:.2f}"
    rival = max(_rivals(stage, actor, choice), key=lambda one: one[0], default=None)
    if choice.then and choice.target:
        return f"to {_doing(choice.then, choice.target)}, {why}"
    if not rival or rival[0] <= 0:
        return f"{why}, and nothing else helps"
    why += f", against {rival[0]:.2f} to {rival[1]}"
    if rival[0] > choice.worth + 0.005 and (target := choice.target):
        is_hurt = target.side != actor.side and stage.rules.vigour(target) < 1
        why += "; it finishes the wounded first" if is_hurt else "; this target matters more"
    return why


def _rivals[S](stage: Stage[S], actor: Actor[S], choice: Choice[S]) -> Iterator[tuple[float, str]]:
    stance = stance_of(stage, actor)
    if stance.own and stance.own[1] is not choice.action:
        yield stance.own[0], _doing(stance.own[1], None)
    for action in (*stance.armoury.strikes, *stance.deeds, *stance.blasts, *stance.aids):
        for cell in action.candidates(stage, actor):
            if (action, cell) != (choice.action, choice.cell):
                whom = stage.at(cell) if cell not in (NOWHERE, choice.cell) else None
                yield worth_if_allowed(stage, actor, action, cell, actor.cell), _doing(action, whom)
