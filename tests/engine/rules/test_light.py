import pytest

from engine.generate.scenes import build_scene
from engine.rules.repertoire import repertoire
from tests.arena import Arena, library
from tests.engine.table import ADA, start

CORRIDOR = "@ . . . . . . . . . . . . . t . ."


def range_of_sight(arena):
    return max(arena.stage.view(arena["@"])) - arena.cell("@")


@pytest.mark.parametrize(
    ("hero", "light", "haze", "hexes"),
    [
        (ADA, 2, 0, 16),
        (ADA, 1, 0, 9),
        (ADA, 0, 0, 5),
        ("hedda-orlock", 0, 0, 16),
        ("hedda-orlock", 2, 7, 7),
    ],
)
def test_gloom_shortens_sight_without_night_vision_and_haze_for_everyone(hero, light, haze, hexes):
    arena = Arena(CORRIDOR, {"@": hero})
    arena.dim(light, haze)
    assert range_of_sight(arena) == hexes


def test_a_lamp_gives_away_whoever_stands_by_it_until_it_is_put_out():
    arena = Arena("@ . . . . . . . . t *", {"@": ADA, "t": "thug"}, terrain={"*": "lamp"})
    arena.dim(0)
    assert not arena.objection("@", "attack:revolver", "t")
    assert not arena.stage.sees(arena["t"], arena.cell("@"))
    arena.do("t", "use", "*")
    assert arena.objection("@", "attack:revolver", "t") == "Out of sight"


def test_lamplight_stops_at_a_wall():
    arena = Arena("@ * 1 # 2", {"@": ADA}, terrain={"*": "lamp"})
    arena.dim(0)
    assert [arena.field.is_lit(arena.cell(mark)) for mark in "12"] == [True, False]


@pytest.mark.parametrize("site", library().sites)
def test_sight_is_mutual_even_in_smoke_and_agrees_with_targeting(site):
    stage = start(site).stage
    story, hero = stage.world.story, stage.leader
    story.chapters[0].site, story.chapters[0].templates = site, ["ablaze", "well-lit"]
    foe = stage.standing("foes")[0]
    stage.world.actors, foe.mind.spotted = [hero, foe], True
    stage.set_scene(build_scene(library(), stage.world.options, story))
    floor = {cell for cell in stage.grid.cells if stage.field.is_open(cell)}
    views = {cell: stage.view(hero, cell) & floor for cell in floor}
    assert not [(a, b) for a in floor for b in views[a] if a not in views[b]]
    shot = repertoire(stage, hero)["attack:revolver"]
    for origin in sorted(floor)[::40]:
        stage.place(hero, origin)
        for cell in floor - {origin}:
            stage.place(foe, cell)
            can_aim = not shot.refuses(stage, hero, foe.cell, hero.cell)
            assert can_aim == (hero.cell in views[foe.cell])
