"""Nothing that the player is shown depends on a foe whom the party cannot see."""

import pytest

from engine.errors import IllegalCommand
from engine.play.observation import witnessed
from engine.rules.movement import walk
from engine.story import leads
from engine.world.commands import Command, drive
from engine.world.events import Directed, Gauged, Moved, Who
from tests.arena import Arena
from tests.engine.table import ADA, Table, facing_guards, give, on_the_road, start


def all_that_is_shown(game, cells):
    def attempt(ask, *more):
        try:
            return ask(*more)
        except IllegalCommand as refusal:
            return str(refusal)

    asks = game.survey, game.route, game.threat_from, game.attack_on, game.bump, game.toward
    return (
        game.outlook(),
        [(offer, game.targets(offer.key)) for offer in game.offers()],
        [attempt(ask, cell) for cell in cells for ask in asks],
        [game.objection(Command(offer.key, cell)) for cell in cells for offer in game.offers()],
        attempt(game.explore),
    )


@pytest.mark.parametrize(
    ("row", "foe"), [("@ . + . t 1", "marksman"), ("@ . . . . t 1", "crocodile")]
)
def test_a_scene_looks_the_same_with_and_without_an_unseen_foe(row, foe):
    tables = Table(row, {"@": ADA, "t": foe}), Table(row, {"@": ADA})
    for table in tables:
        table.field.remember(table.stage.grid.cells)
    cells = tables[0].stage.grid.cells
    assert all_that_is_shown(tables[0].game, cells) == all_that_is_shown(tables[1].game, cells)


def test_a_foe_is_not_followed_once_it_walks_out_of_sight():
    arena = Arena("@ . t . . . . . 1", {"@": ADA, "t": "thug"}).turn_of("t")
    arena.dim(haze=4)
    drive(walk(arena.stage, arena["t"], arena.stage.grid.line(arena.cell("t"), arena.cell("1"))))
    assert arena.cell("t") == arena.cell("1")
    paths = [event.path for event in witnessed(arena.stage.events) if isinstance(event, Moved)]
    assert paths == [tuple(arena.cell("@") + away for away in (2, 3, 4))]


def test_a_shot_from_the_dark_does_not_name_the_shooter():
    arena = Arena("* @ . . . . . . t", {"@": ADA, "t": "marksman"}, terrain={"*": "lamp"})
    arena.dim(0)
    arena.turn_of("t").do("t", "attack:rifle", "@")
    seen = str(witnessed(arena.stage.events))
    assert "something unseen" in seen
    assert "marksman" not in seen


def test_through_a_whole_scene_no_unseen_foe_is_shown_or_named():
    game, hidden = start("secrecy"), 0
    stage = game.stage
    while stage.world.story.phase == "scene":
        events = witnessed(drive(game.play(game.suggest())))
        assert not any(isinstance(event, Directed | Gauged) for event in events)
        named = [who for e in events if isinstance(who := getattr(e, "who", None), Who)]
        assert all(who.id == -1 for who in named if who.stance == "unseen")
        now = game.outlook()
        assert all(foe.cell in now.chart.beneath for foe in now.foes)
        hidden += len(stage.standing("foes")) - len(now.foes)
    assert hidden


def test_the_region_looks_the_same_whatever_is_under_the_fog_and_wherever_unknown_sites_are():
    def shown(game):
        cells = leads.country_of(game.stage).grid.cells[::17]
        return game.outlook(), game.offers(), [(game.survey(c), game.route(c)) for c in cells]

    game, other = on_the_road(), on_the_road()
    country = leads.country_of(other.stage)
    fog = [cell for cell in country.grid.cells if not country.map.remembered[cell]]
    for cell in fog:
        country.map.ground[cell], country.map.overlays[cell] = country.map.ground[fog[0]], 0
    story = other.stage.world.story
    for site in [one for one in story.chapters if one.needs > 0]:
        site.cell, site.name = country.region.at, "elsewhere"
    for plan in story.plans:
        plan.ticks += 1
    assert shown(game) == shown(other)


def test_no_want_or_secret_is_shown_before_it_is_learnt():
    game = facing_guards()
    content, story = game.stage.library, game.stage.world.story
    shown = give(game, "talk") + f"{game.outlook()} {game.offers()}"
    for person in story.people.values():
        want, secret = content.wants[person.want], content.secrets[person.secret]
        for text in (want.text, want.offer, secret.text, secret.threat):
            assert max(text.split("$"), key=len) not in shown
