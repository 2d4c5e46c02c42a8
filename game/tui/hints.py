"""The first scene teaches the keys, one hint at a time, each when it is first of use."""

from engine.play.view import Outlook, Quest
from engine.world.events import Told
from game.tui.keys import key_for as key


class Hints:
    def __init__(self) -> None:
        self._given: set[str] = set()

    def next_for(self, now: Outlook, *, is_walkover: bool) -> Told | None:
        if not isinstance(now.stakes, Quest) or now.stakes.scene != 1 or now.phase != "scene":
            return None
        friends = any(other.is_member for other in now.others)
        due = (
            (
                not now.round,
                f"You are @. Arrows or a click move you, {key('go')} goes to the objective, "
                f"{key('explore')} explores, and {key('help')} is help.",
            ),
            (
                now.foes and not now.round,
                f"Foes marked ? have not seen you. {key('fire')} strikes first and surprises "
                f"them; {key('do:sneak')} sneaks.",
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
                not now.round and now.you.vigour < 0.7,
                f"{key('inventory')} has your curatives. {key('do:breather')} clears all wounds, "
                "but the villain's clock ticks.",
            ),
            (not now.objective_open and not now.round, f"{key('go')} takes you out by an exit."),
        )
        for applies, text in due:
            if applies and text not in self._given:
                self._given.add(text)
                return Told(f"Hint: {text}", "hint")
        return None
