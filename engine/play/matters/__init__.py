"""The decisions that stop the world: each kind says what it is, and what can be done about it."""

from engine.play.matters import captives, episodes, gambits, markets, parleys, towns
from engine.play.view import Dilemma
from engine.rules.action import Action
from engine.rules.stage import Stage
from engine.world.matters import Attempt, Captive, Episode, Matter, Parley, Visit


def dilemma[S](stage: Stage[S], matter: Matter) -> Dilemma:
    match matter:
        case Parley():
            return parleys.dilemma(stage, matter)
        case Attempt():
            return gambits.dilemma(stage, matter)
        case Episode():
            return episodes.dilemma(stage, matter)
        case Captive():
            return captives.dilemma(stage, matter)
        case Visit(at_market=True):
            return markets.dilemma(stage, matter)
    return towns.dilemma(stage, matter)


def answers[S](stage: Stage[S], matter: Matter) -> list[Action[S]]:
    match matter:
        case Parley():
            return parleys.answers(stage, matter)
        case Attempt():
            return gambits.answers(stage, matter)
        case Episode():
            return episodes.answers(stage, matter)
        case Captive():
            return captives.answers(stage, matter)
        case Visit(at_market=True):
            return markets.answers(stage, matter)
    return towns.answers(stage, matter)
