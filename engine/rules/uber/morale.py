"""Morale. A band rolls at the end of a round that has tried it; those alike share one roll."""

from engine.rules.circumstances import named
from engine.rules.uber.build import block_of
from engine.rules.uber.pool import Pool
from engine.rules.uber.sheet import Fighter, Nerve, UberStage

BASE = 4
COMMAND_RADIUS = 5
HOLDS = 4
UNTRIED, ATTACKED, HIT, GRUESOME = range(4)
_USUAL_COURAGE, _DICE_OF_COURAGE = 0.5, 8
_SHAKEN: dict[int, Nerve] = {1: "frozen", 2: "retreating", 3: "suppressed"}
_SAYS: dict[Nerve, str] = {
    "steady": "stand firm",
    "suppressed": "duck, Suppressed",
    "retreating": "waver",
    "frozen": "cower, Frozen",
}


def note_attack(victim: Fighter, trial: int) -> None:
    victim.sheet.bout.trial = max(trial, victim.sheet.bout.trial)


class Band:
    """Those who lose heart together, as the round has left them. Heroes among them never roll."""

    def __init__(self, stage: UberStage, members: list[Fighter]) -> None:
        self._stage, self._members = stage, members
        self._trial, lost, leaders = UNTRIED, 0, []
        for one in members:
            self._trial = max(self._trial, one.sheet.bout.trial)
            lost += one.status in ("down", "dead")
            if _is_chief(one) or stage.creature(one).role == "leader":
                leaders.append(one)
        self._leader = max(leaders, key=lambda a: (_is_chief(a), a.status == "up"), default=None)
        self._reasons = ["attacked"] * bool(self._trial) + ["losses"] * (3 * lost > len(members))
        """Those that count only once."""
        ours = stage.standing(members[0].side)
        willing = [one for one in ours if one.mind.alert and not one.mind.routed]
        self._has_numbers = len(willing) > len(stage.foes_of(members[0]))

    def pool_for(self, actor: Fighter) -> Pool:
        """Courage, where it is given, stands in for bravery. With none there is nothing to roll."""
        stage, courage = self._stage, _courage(self._stage, actor)
        if courage == 0:
            return Pool("Morale", (("No courage", 0),))
        bravery = block_of(stage.library, actor).bravery
        if courage is not None:
            bravery = round((courage - _USUAL_COURAGE) * _DICE_OF_COURAGE)
        parts = named(
            ("Morale", BASE),
            self._leadership(actor),
            ("Gruesome", -2 * (self._trial == GRUESOME)),
            ("Numbers", 2 * self._has_numbers),
            ("Brave" if bravery > 0 else "Raw", bravery),
        )
        return Pool("Morale", parts)

    def test(self) -> None:
        stage, leader = self._stage, self._leader
        is_leader_hit = leader is not None and leader.sheet.bout.trial >= HIT
        groups: dict[int, tuple[Pool, list[Fighter]]] = {}
        for actor in self._members:
            bout = actor.sheet.bout
            if actor.status != "up" or not actor.mind.alert or actor.mind.routed:
                continue
            fresh = [reason for reason in self._reasons if reason not in bout.weathered]
            bout.weathered += fresh
            if (fresh or is_leader_hit or bout.nerve == "frozen") and _can_break(stage, actor):
                dice = self.pool_for(actor)
                groups.setdefault(dice.size, (dice, []))[1].append(actor)
        for dice, group in groups.values():
            throw, rolls = dice.roll(stage)
            for actor in group:
                says = _react(actor, throw.successes)
                if stage.watched and stage.is_shown(actor):
                    stage.say(actor, says, None, rolls)

    def _leadership(self, actor: Fighter) -> tuple[str, int]:
        stage, leader = self._stage, self._leader
        if not leader or leader is actor:
            return "", 0
        if leader.status != "up":
            return "Leader down", -2
        if not stage.sees(actor, leader.cell):
            return "Leader unseen", -1
        block = block_of(stage.library, leader)
        is_near = stage.grid.distance(actor.cell, leader.cell) <= COMMAND_RADIUS
        return "Leader", is_near * (block.attributes.charisma + ("natural-leader" in block.feats))


def end_round(stage: UberStage) -> None:
    bands: dict[tuple[str, int], list[Fighter]] = {}
    for actor in stage.roster.standing:
        if actor.is_npc:
            bands[actor.side, actor.mind.band] = []
    for actor in stage.world.actors if bands else ():
        if actor.status != "due" and (key := (actor.side, actor.mind.band)) in bands:
            bands[key].append(actor)
    for band in [Band(stage, members) for members in bands.values()]:
        band.test()
    for actor in stage.world.actors:
        actor.sheet.bout.trial = UNTRIED


def _is_chief(actor: Fighter) -> bool:
    return actor.mind.is_chief or actor.part == "quarry"


def _courage(stage: UberStage, actor: Fighter) -> float | None:
    """None if neither the encounter nor the creature's entry says anything of it."""
    own = stage.creature(actor).courage
    return own if actor.mind.courage is None and own != _USUAL_COURAGE else actor.mind.courage


def _can_break(stage: UberStage, actor: Fighter) -> bool:
    is_common = actor.is_npc and actor.part != "quarry"
    return is_common and not stage.has(actor, "fearless") and _courage(stage, actor) != 1


def _react(actor: Fighter, successes: int) -> str:
    """The Frozen stay so until they break or recover."""
    bout = actor.sheet.bout
    if not successes:
        actor.mind.routed, bout.nerve = True, "steady"
        return "bolt, Broken"
    if successes >= HOLDS:
        bout.nerve = "steady"
    elif bout.nerve != "frozen":
        bout.nerve = _SHAKEN[successes]
    return _SAYS[bout.nerve]
