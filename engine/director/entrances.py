"""Brings people into a scene, by a real entrance and out of the party's sight."""

from engine.hexes.grid import NOWHERE, Cell
from engine.rules.stage import Stage
from engine.story import people
from engine.story.prose import phrase, relate
from engine.world.actors import Actor
from engine.world.state import FULL_ALARM
from engine.world.story import Person

WAVE_SIZE = 2
_OUT_OF_EARSHOT = 5


def entrance[S](stage: Stage[S]) -> Cell | None:
    """The nearest real way in that the party cannot see."""
    distances = stage.field.paths.field(stage.leader.cell)
    unseen = [
        cell
        for cell in stage.scene.map.exits
        if not stage.party_sees(cell) and distances[cell] > _OUT_OF_EARSHOT
    ]
    return min(unseen, key=distances.__getitem__, default=None)


def send_foes[S](stage: Stage[S], *, alert: bool) -> bool:
    """Some of the reserve: hunting the party, or else on a patrol that will cross its path.

    Someone with a grudge takes the place of one of them.
    """
    scene, way_in = stage.scene, entrance(stage)
    if not scene.reserve or way_in is None:
        return False
    kinds, creatures = scene.reserve[:WAVE_SIZE], stage.library.creatures
    band = 1 + max(actor.mind.band for actor in stage.world.actors)
    enemy = _old_enemy(stage, creatures[kinds[0]].threat) if creatures[kinds[0]].speaks else None
    for number, kind in enumerate(kinds):
        if number and stage.party_sees(stage.free_cell(way_in)):
            break
        del scene.reserve[0]
        person = enemy if not number else None
        foe = stage.enlist(creatures[person.kind if person else kind], "foes", way_in)
        foe.mind.band, foe.mind.alert, foe.mind.lead = band, alert, stage.leader.cell
        # They have a way to come before they could be said to have lost the trail.
        foe.mind.lost_for, foe.mind.patrol = -2, [way_in, stage.leader.cell]
        if person:
            foe.name, foe.named, person.has_returned = person.name, True, True
    scene.pressed_at = stage.world.time
    bearing = stage.grid.bearing(stage.leader.cell, way_in)
    stage.tell(f"{phrase(stage, 'hunters' if alert else 'patrol')} ({bearing})", "bad")
    if enemy:
        relate(stage, _return_of(stage, enemy, "grudge-returns"), "bad")
    return True


def send_help[S](stage: Stage[S], friend: Person | None = None) -> Actor[S]:
    """Help that started at the entrance would come too late, so it is already on its way."""
    distances = stage.field.paths.field(stage.leader.cell)
    way_in = min(stage.scene.map.exits, key=distances.__getitem__)
    unseen = [c for c in stage.field.paths.descend(distances, way_in) if not stage.party_sees(c)]
    ally = enlist_friend(stage, friend, unseen[-1] if unseen else way_in)
    if not friend:
        bearing = stage.grid.bearing(stage.leader.cell, ally.cell)
        relate(stage, f"Help is coming: the {ally.name} runs in from the {bearing}.", "good")
    return ally


def enlist_friend[S](
    stage: Stage[S], friend: Person | None, near: Cell, *, told: bool = True
) -> Actor[S]:
    """Someone who is no fighter comes as well armed as the setting's usual help."""
    setting = stage.library.setting
    is_fighter = friend and friend.kind != setting.bystander
    kind = friend.kind if friend and is_fighter else stage.dice.choice(setting.allies)
    ally = stage.enlist(stage.library.creatures[kind], "party", near, "ally")
    ally.mind.tactics = stage.world.options.tactics
    if friend:
        ally.name, ally.named, friend.has_returned = friend.name, True, True
        if told:
            relate(stage, _return_of(stage, friend, "friend-returns"), "good")
    return ally


def call_off[S](stage: Stage[S]) -> bool:
    """Those who were coming from out of sight to look into a noise think better of it."""
    curious = [foe for foe in _offstage(stage) if foe.mind.lead != NOWHERE]
    for foe in curious:
        foe.mind.lead = NOWHERE
    return bool(curious)


def stand_down[S](stage: Stage[S]) -> bool:
    """Half of the common guards whom the party has never seen go off duty, into the reserve."""
    unseen = [foe for foe in _offstage(stage) if not foe.mind.spotted and not foe.named]
    for foe in unseen[::2]:
        stage.set_status(foe, "gone")
        stage.scene.reserve.append(foe.kind)
    return bool(unseen)


def _offstage[S](stage: Stage[S]) -> list[Actor[S]]:
    foes = stage.standing("foes") if stage.scene.alarm < FULL_ALARM else []
    return [foe for foe in foes if not foe.mind.alert and not stage.party_sees(foe.cell)]


def _old_enemy[S](stage: Stage[S], in_place_of: float) -> Person | None:
    """Nobody so strong that the fight's budget would mean nothing."""
    creatures, bystander = stage.library.creatures, stage.library.setting.bystander
    for person in people.at_large(stage, friendly=False):
        is_fair = creatures[person.kind].threat <= 2 * in_place_of
        if is_fair and person.kind != bystander and not person.has_returned:
            return person
    return None


def _return_of[S](stage: Stage[S], person: Person, table: str) -> str:
    return f"{phrase(stage, table, person=person.name)} {people.history(person)}".strip()
