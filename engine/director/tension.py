"""The director's gauge, and its round of build-up, peak and relief."""

from engine.entries.direction import Director
from engine.rules.stage import Stage
from engine.story.company import health
from engine.world.events import Gauged
from engine.world.story import Pacing, Swell

_LINGERS = 0.82
"""The share of the tension that is left a beat later."""
_PER_HARM, _PER_HUNTER, _MOST_HUNTERS = 2.5, 0.05, 4


def stir[S](stage: Stage[S], amount: float = 0.0) -> None:
    """Something has happened, and may have been alarming."""
    pacing = stage.world.story.pacing
    pacing.tension, pacing.calm = min(1.0, pacing.tension + amount), 0


def gauge[S](stage: Stage[S], director: Director, beats: int) -> None:
    pacing, now = stage.world.story.pacing, health(stage)
    is_inside = stage.world.story.phase == "scene"
    hunters = sum(foe.mind.alert for foe in stage.standing("foes")) * is_inside
    harm = max(0.0, pacing.health - now)
    pressure = _PER_HARM * harm + _PER_HUNTER * min(hunters, _MOST_HUNTERS)
    pacing.tension = round(min(1.0, pacing.tension * _LINGERS**beats + pressure), 3)
    pacing.health, pacing.beats = round(now, 3), pacing.beats + beats
    pacing.calm = 0 if hunters or harm > 0.01 else pacing.calm + beats
    if (swell := _swell(pacing, director, is_fight=hunters > 0)) != pacing.swell:
        pacing.swell, pacing.beats = swell, 0
    stage.report(Gauged(round(100 * pacing.tension), pacing.swell))


def _swell(pacing: Pacing, director: Director, *, is_fight: bool) -> Swell:
    if pacing.swell == "peak":
        return "peak" if is_fight else "relief"
    if pacing.tension >= director.peak and (is_fight or pacing.swell == "build-up"):
        return "peak"
    return "relief" if pacing.swell == "relief" and pacing.beats < director.relief else "build-up"
