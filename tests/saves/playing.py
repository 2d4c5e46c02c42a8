"""Playing runs, and tampering with their files."""

import json
from contextlib import suppress

from engine.errors import IllegalCommand
from engine.world.commands import drive


def play(session, turns, controller=None):
    for _ in range(turns):
        if not session.game.outcome:
            command = session.game.suggest()
            drive(session.play(command, controller) if controller else session.play(command))


def rewrite(path, turn, change):
    lines = path.read_text().splitlines()
    line = json.loads(lines[turn + 1])
    change(line)
    lines[turn + 1] = json.dumps(line)
    path.write_text("\n".join(lines) + "\n")


def to_a_blow(session):
    """Picks a fight, and plays until the suggested command is an attack."""
    game = session.game
    while not (game.outlook().round and game.suggest().action[:6] == "attack"):
        assert not game.outcome, "The scenario ended with no blow struck."
        session.backlog = [drive(session.play(_provocation(game) or game.suggest()))]


def _provocation(game):
    """Left to itself, the automatic player may talk or steal its way past every fight."""
    now = game.outlook()
    if now.dilemma or now.round or now.phase != "scene":
        return None
    for foe in now.foes:
        with suppress(IllegalCommand):
            for command in (game.attack_on(foe.cell), game.toward(foe.cell)):
                if command and not game.objection(command):
                    return command
    return None


async def middling(call):
    """Real dice that always show their middle face."""
    return [call.faces[len(call.faces) // 2]] * call.number
