"""Moments of a scenario, for `session_when` to look for."""

from engine.world.commands import Command
from engine.world.matters import Episode, Visit


def on_the_road(game, now):
    """Just out of the first site, which was a success."""
    return now.phase == "region" and not now.dilemma and [s.met for s in game.scenes()] == [True]


def in_an_incident(game, now):
    return now.phase == "region" and _waits(game, Episode)


def in_a_town(game, now):
    """With money for the market, and something that is barred."""
    is_rich = game.stage.world.story.purse >= 6
    return _waits(game, Visit) and is_rich and any(offer.barred for offer in game.offers())


def can_talk(game, now):
    is_calm = now.foes and not (now.round or now.dilemma or now.sneaking)
    return is_calm and not game.objection(Command("talk"))


def _waits(game, kind):
    return [type(matter) for matter in game.stage.world.story.matters] == [kind]
