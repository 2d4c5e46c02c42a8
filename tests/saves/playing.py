"""Playing runs, and tampering with their files."""

import json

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
    """Plays until the suggested command is an attack."""
    while not (session.game.outlook().round and session.game.suggest().action[:6] == "attack"):
        session.backlog = [drive(session.play(session.game.suggest()))]


async def middling(call):
    """Real dice that always show their middle face."""
    return [call.faces[len(call.faces) // 2]] * call.number
