import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.dice.stream import Dice
from engine.entries.library import Library
from engine.generate import encounters
from engine.generate.scenarios import plan_story
from engine.play import chapters
from engine.play.game import new_game
from tests.arena import library, shipped
from tests.engine.table import ADA, BRAM, give, options, scene_of, start


def each_scene(game):
    stage = game.stage
    yield stage
    for _ in stage.world.story.chapters[1:]:
        stage.scene.objective.state = "met"
        chapters.press_on(stage)
        yield stage


def test_a_scenario_has_three_to_five_scenes_and_ends_in_its_climax():
    content, lengths = library(), set()
    for seed in range(200):
        story = plan_story(content, str(seed), "standard", 10)
        *before, last = story.chapters
        lengths.add(len(story.chapters))
        assert (last.situation, last.quarry) == (content.plots[story.plot].climax, story.villain)
        assert last.difficulty == "hard"
        assert all(chapter.difficulty != "hard" for chapter in before)
        assert len({chapter.name for chapter in story.chapters}) == len(story.chapters)
        assert not content.situations[before[0].situation].ambush
    assert lengths == {3, 4, 5}


@pytest.mark.parametrize("seed", range(3))
def test_two_heroes_find_the_same_places_people_and_loot(seed):
    def world(game):
        return [
            (
                stage.world.story.chapters,
                (plan.palette, plan.ground, plan.features, plan.overlays, plan.exits),
                (plan.litter, plan.hidden, stage.scene.objective.marks),
                [(a.name, a.kind) for a in stage.world.actors if a.part in ("ward", "quarry")],
            )
            for stage in each_scene(game)
            for plan in [stage.scene.map]
        ]

    assert world(start(seed, ADA, companions=0)) == world(start(seed, BRAM, companions=3))


def test_the_hunted_lieutenant_is_the_same_whoever_hunts():
    def quarry(seed, **party):
        actors = scene_of("hunt", seed=seed, **party).stage.world.actors
        return [(actor.name, actor.kind, actor.cell) for actor in actors if actor.part == "quarry"]

    plans = {seed: plan_story(library(), str(seed), "standard", 1) for seed in range(40)}
    seeds = [seed for seed, plan in plans.items() if plan.faction == "soot-kings"][:5]
    assert len(library().factions["soot-kings"].lieutenants) > 1
    alone = [quarry(seed, companions=0) for seed in seeds]
    assert alone == [quarry(seed, hero=BRAM, companions=3) for seed in seeds]


def test_the_order_of_content_does_not_matter():
    backward = {kind: dict(reversed(all_.items())) for kind, all_ in reversed(shipped().items())}
    games = [new_game(content, options("order"))[0] for content in (library(), Library(backward))]
    for game in games:
        for _ in range(60):
            give(game, game.suggest())
    assert games[0].snapshot() == games[1].snapshot()


@given(st.sampled_from(list(library().factions.values())), st.floats(0, 40), st.integers())
def test_a_cast_keeps_to_its_budget_and_spends_it(faction, threat, seed):
    pool = [library().creatures[name] for name in faction.members]
    cast = encounters.cast(pool, ("brute", "shooter"), threat, Dice(str(seed)))
    left = threat - sum(creature.threat for creature in cast)
    assert left >= -0.26
    assert len(cast) <= encounters.MOST_FOES
    assert len(cast) == encounters.MOST_FOES or left < encounters.weakest(pool).threat


def test_roles_are_filled_in_turn():
    pool = [replace(library().creatures[name], threat=1) for name in ("thug", "footpad", "cultist")]
    cast = encounters.cast(pool, ("shooter", "brute"), 4.2, Dice("roles"))
    assert [creature.id for creature in cast] == ["footpad", "thug"] * 2


@pytest.mark.parametrize("companions", range(4))
def test_each_scene_keeps_to_its_budget_and_posts_its_foes_away_from_the_entrance(companions):
    for stage in each_scene(start(f"budget {companions}", companions=companions)):
        story, foes = stage.world.story, stage.standing("foes")
        difficulty = story.chapters[story.chapter].difficulty
        budget = encounters.budget(story.strength, difficulty, stage.world.options)
        assert len(foes) == 1 or 0 < sum(stage.creature(foe).threat for foe in foes) < budget + 0.26
        depth = stage.field.paths.field(stage.scene.map.exits[0])
        assert min(depth[foe.cell] for foe in foes) >= 8


def test_each_member_of_a_larger_party_faces_more_and_story_mode_faces_less():
    budgets = [encounters.budget(10, "hard", options(companions=n)) for n in range(4)]
    assert budgets == sorted(set(budgets))
    assert encounters.budget(10, "hard", options(mode="story")) < budgets[1]
