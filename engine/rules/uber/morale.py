"""Morale. A band rolls at the end of a round that has tried it; those alike share one roll."""

from engine.rules.circumstances import named
from engine.rules.uber.build import block_of
from engine.rules.uber.pool import Pool
from engine.rules.uber.sheet import Fighter, Nerve, UberStage

BASE = 4
COMMAND_RADIUS = 5
HOLDS = 4
_SHAKEN: dict[int, Nerve] = {1: "frozen", 2: "retreating", 3: "suppressed"}
_SAYS: dict[Nerve, str] = {
    "steady": "stand firm",
    "suppressed": "duck, Suppressed",
    "retreating": "waver",
    "frozen": "cower, Frozen",
}


def note_attack(victim: Fighter, *, hit: bool, gruesome: bool) -> None:
    if victim.side == "foes":
        victim.sheet.bout.trials += ["attacked", *["hit"] * hit, *["gruesome"] * gruesome]


def _leader(stage: UberStage, band: list[Fighter]) -> Fighter | None:
    leaders = [one for one in band if one.part == "quarry" or stage.creature(one).role == "leader"]
    return max(leaders, key=lambda one: (one.part == "quarry", one.status == "up"), default=None)


def pool_for(stage: UberStage, actor: Fighter, band: list[Fighter]) -> Pool:
    leader, led = _leader(stage, band), ("", 0)
    if leader and leader is not actor:
        block = block_of(stage.library, leader)
        if leader.status != "up":
            led = "Leader down", -2
        elif not stage.sees(actor, leader.cell):
            led = "Leader unseen", -1
        elif stage.grid.distance(actor.cell, leader.cell) <= COMMAND_RADIUS:
            led = "Leader", block.attributes.charisma + ("natural-leader" in block.feats)
    ours = [one for one in stage.standing(actor.side) if one.mind.alert and not one.mind.routed]
    bravery = block_of(stage.library, actor).bravery
    parts = named(
        ("Morale", BASE),
        led,
        ("Gruesome", -2 * any("gruesome" in one.sheet.bout.trials for one in band)),
        ("Numbers", 2 * (len(ours) > len(stage.foes_of(actor)))),
        ("Brave" if bravery > 0 else "Raw", bravery),
    )
    return Pool("Morale", parts)


def _reasons(stage: UberStage, band: list[Fighter]) -> list[str]:
    """Those that count only once."""
    attacked = any(one.sheet.bout.trials for one in band)
    losses = 3 * sum(one.status in ("down", "dead") for one in band) > len(band)
    return ["attacked"] * attacked + ["losses"] * losses


def end_round(stage: UberStage) -> None:
    bands: dict[int, list[Fighter]] = {}
    for actor in stage.world.actors:
        if actor.side == "foes":
            bands.setdefault(actor.mind.band, []).append(actor)
    for band in bands.values():
        _test(stage, band)
        for actor in band:
            actor.sheet.bout.trials = []


def _test(stage: UberStage, band: list[Fighter]) -> None:
    leader, reasons = _leader(stage, band), _reasons(stage, band)
    leader_hit = leader is not None and "hit" in leader.sheet.bout.trials
    groups: dict[int, list[Fighter]] = {}
    for actor in band:
        bout = actor.sheet.bout
        if actor.status != "up" or not actor.mind.alert or actor.mind.routed:
            continue
        fresh = [reason for reason in reasons if reason not in bout.weathered]
        bout.weathered += fresh
        immune = actor.part == "quarry" or stage.has(actor, "fearless")
        if not immune and (fresh or leader_hit or bout.nerve == "frozen"):
            groups.setdefault(pool_for(stage, actor, band).size, []).append(actor)
    for dice, group in [(pool_for(stage, group[0], band), group) for group in groups.values()]:
        throw, roll = dice.roll(stage.dice)
        for actor in group:
            says = _react(actor, throw.successes)
            if stage.is_shown(actor):
                stage.say(actor, says, None, (roll,))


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
