"""The first scene and the first journey teach the keys, each hint when it is first of use."""

from engine.play.view import Outlook, Quest
from engine.world.events import Told
from game.tui.keys import key_for as key

Due = tuple[tuple[object, str], ...]
"""Each hint, after whether it applies."""
_ON_THE_ROAD = (
    f"This is the region. {key('go')} lists the leads (◆) and settlements (⌂), and takes you to "
    f"one. Travel takes time, and time runs the clocks; {key('situation')} explains them."
)


class Hints:
    def __init__(self) -> None:
        self._given: set[str] = set()

    def due(self, now: Outlook, *, is_walkover: bool) -> list[Told]:
        if not isinstance(now.stakes, Quest) or now.stakes.scene != 1 or now.dilemma or now.outcome:
            return []
        hints = ((True, _ON_THE_ROAD),) if now.phase == "region" else _in_a_site(now, is_walkover)
        fresh = [text for applies, text in hints if applies and text not in self._given]
        # Guards who are in view from the start must not be met before their hint.
        fresh = fresh[: 1 if self._given else 2]
        self._given.update(fresh)
        return [Told(f"Hint: {text}", "hint") for text in fresh]


def _in_a_site(now: Outlook, is_walkover: bool) -> Due:
    assert isinstance(now.stakes, Quest)
    friends = any(other.is_member for other in now.others)
    return (
        (
            not now.round,
            f"You are @. Arrows or a click move you, {key('go')} goes to the objective, "
            f"{key('explore')} explores, and {key('help')} is help.",
        ),
        (
            now.foes and not now.round,
            f"Foes marked ? have not seen you. {key('approach')} lists ways to talk or trick your "
            f"way past, with the odds. {key('fire')} strikes first, and {key('do:sneak')} sneaks.",
        ),
        (
            now.round,
            f"{key('fire')} attacks the target and {key('next')} picks another. "
            f"{key('actions')} lists every action, and {key('do:wait')} ends your turn.",
        ),
        (is_walkover, f"This fight is as good as won. {key('finish')} plays it out."),
        (
            now.round > 1 and friends,
            f"Orders are free: {key('do:order:follow')} follow, {key('do:order:hold')} hold, "
            f"{key('order-attack')} attack my target, {key('do:order:fall-back')} fall back.",
        ),
        (
            now.sneaking and now.foes,
            "The top line gives your chance of going unnoticed. Shadows help, and lamps do not.",
        ),
        (
            now.stakes.alarm.filled and not now.round,
            "The alarm is in the top line. When it is full, every guard comes for you.",
        ),
        (
            not now.round and now.you.vigour < 0.7,
            f"{key('inventory')} has your curatives. {key('do:breather')} clears all wounds, "
            "but every clock ticks.",
        ),
        (not now.objective_open and not now.round, f"{key('go')} takes you out by an exit."),
    )
