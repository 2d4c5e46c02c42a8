"""Opens a sequel with what the last scenario left, and says what that is."""

from msgspec.structs import asdict

from engine.entries.library import Library
from engine.play.arrivals import JOURNEY
from engine.rules.repertoire import perform, repertoire
from engine.rules.stage import Stage
from engine.story import spoils
from engine.story.company import restock
from engine.story.prose import capitalised, fresh, listed, region_of
from engine.world.actors import Actor, State
from engine.world.commands import drive
from engine.world.country import Countryside
from engine.world.legacy import Legacy, Upshot
from engine.world.region import Region
from engine.world.state import ROUND

PER_LOOT, MOST_FOR_LOOT = 0.02, 0.12
"""The share by which foes are stronger for each kind of loot that the average member carries."""
THANKS, HEAD_START, RACKETEERS_CUT = 3, 2, 3
_SITES = ("site", "finale", "done")


def region_after[S](library: Library, legacy: Legacy[S]) -> Region:
    """The same map, as far as it was explored, without the old sites."""
    region = legacy.region
    country = Countryside(library, region)
    for cell in country.grid.cells:
        if (sign := country.kinds[region.map.features[cell]]) and sign.part in _SITES:
            region.map.features[cell] = 0
            country.remember([cell])
    raided = [one.town for one in legacy.past.upshots if one.outcome == "raid"]
    for number, town in enumerate(region.towns):
        town.is_shut, town.visits, town.rumours = number in raided, 0, 0
    region.weather = ""
    return region


def inherit[S](stage: Stage[S], legacy: Legacy[S]) -> str:
    """For a party that has just been enlisted afresh. Returns what the opening page says."""
    story = stage.world.story
    # Sheets note the rounds in which things happen, so the rules' clock must not go back.
    stage.world.time = legacy.time // ROUND * ROUND + JOURNEY
    told = len(stage.events)
    for member, veteran in zip(stage.members(), legacy.party, strict=False):
        _restore(stage, member, veteran)
    restock(stage)
    del stage.events[told:]
    story.purse = legacy.purse if legacy.party else story.purse
    story.strength *= 1 + min(MOST_FOR_LOOT, PER_LOOT * _loot(stage))
    for incident in legacy.past.incidents:
        fresh(stage, [incident])
    upshots = [_follow(stage, upshot) for upshot in legacy.past.upshots]
    lines = _since(stage, legacy), *upshots, _party(stage, legacy), _acquaintances(stage)
    return " ".join(map(capitalised, filter(None, lines)))


def _restore[S](stage: Stage[S], member: Actor[S], veteran: Actor[S]) -> None:
    """Rested and reloaded. Whatever a new sheet has a store of, such as Destiny, is as new."""
    new = member.sheet
    member.sheet, member.gear, member.traits = veteran.sheet, veteran.gear, veteran.traits
    stage.refresh(member)
    stage.rules.stabilise(member)
    stage.rules.rest(stage, member, by_the_book=False)
    assert isinstance(new, State)
    for name, amount in asdict(new).items():
        if isinstance(amount, int) and amount > 0:
            setattr(member.sheet, name, amount)
    stage.refresh(member)
    stage.rules.stand_down(stage, member)
    for action in list(repertoire(stage, member).values()):
        if action.purpose == "reload" and not action.barred(stage, member):
            drive(perform(stage, member, action, member.cell))


def _loot[S](stage: Stage[S]) -> float:
    members = stage.members()
    found = [item for one in members for item in one.gear if item not in stage.creature(one).gear]
    return len(found) / len(members)


def _follow[S](stage: Stage[S], upshot: Upshot) -> str:
    """Gives a scheme's ending its effect, and says what that is."""
    story, towns = stage.world.story, region_of(stage).towns
    faction, town = stage.library.factions[upshot.faction].name, towns[upshot.town].name
    match upshot.outcome:
        case "stopped":
            story.purse += THANKS
            return f"{town} has sent {spoils.money(stage, THANKS)} in thanks for foiling {faction}."
        case "raid":
            return f"{town} is still shut, after what {faction} did there."
        case "blockade":
            for each in towns:
                del each.stock[(len(each.stock) + 1) // 2 :]
            return f"The markets are half bare, since {faction} closed the roads."
        case "racket":
            cut = -(-story.purse // RACKETEERS_CUT)
            story.purse -= cut
            return f"{faction} have had {spoils.money(stage, cut)} out of you in dues." * bool(cut)
        case "alliance":
            plans = [plan for plan in story.plans if plan.faction == upshot.faction]
            for plan in plans:
                plan.ticks = HEAD_START
            return f"{faction} did well by their alliance, and have a new scheme afoot." * len(
                plans
            )


def _since[S](stage: Stage[S], legacy: Legacy[S]) -> str:
    villain, region = legacy.past.villain, region_of(stage).name
    if legacy.was_won:
        return f"Some weeks have passed in {region} since {villain} was stopped."
    again = " That was only the beginning." * (stage.world.story.villain == villain)
    return f"Some weeks have passed in {region} since {villain} won.{again}"


def _party[S](stage: Stage[S], legacy: Legacy[S]) -> str:
    names, dead = [member.name for member in stage.members()], listed(legacy.dead)
    if not legacy.party:
        heirs = f"{listed(names)} {'inherit' if names[1:] else 'inherits'}"
        return f"{dead} did not come back. {heirs} a map, and all the friends and enemies on it."
    loss = f"With {dead} gone, {names[0]} leads. " if legacy.lost_hero and names[1:] else ""
    loss = loss or f"{dead} did not come back, and {listed(names)} must go on. " * bool(dead)
    purse = spoils.money(stage, stage.world.story.purse)
    who = "You are" if dead else f"{listed(names)} {'are' if names[1:] else 'is'}"
    return f"{loss}{who} rested, with the same gear and {purse} in hand."


def _acquaintances[S](stage: Stage[S]) -> str:
    everyone = stage.world.story.people.values()
    free = [one for one in everyone if one.fate == "free" and one.part != "villain"]
    free.sort(key=lambda one: -abs(one.regard))
    friends = [f"{one.name} still thinks well of you" for one in free if one.regard > 0]
    enemies = [f"{one.name} has not forgiven you" for one in free if one.regard < 0]
    feelings = ", and ".join([*friends[:1], *enemies[:1]])
    return f"{feelings}." * bool(feelings)
