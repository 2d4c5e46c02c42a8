import json
import re
from xml.etree import ElementTree

import pytest

from game.setup import choose_options
from saves.runfile import RunFile
from saves.session import Session, game_at
from saves.share import daily_seed, write_code
from tests.saves.playing import play, rewrite


@pytest.fixture
def run():
    with Session.start(choose_options("3")) as session:
        play(session, 8)
    return session.path


def test_an_svg_keeps_text_as_text_and_fetches_nothing(brasshex, run, tmp_path):
    told = {"is": "told", "text": "[red]Zoë[/] <script>&amp; 漢字 \x1b[2J"}
    rewrite(run, 4, lambda line: line.update(events=[told]))
    assert brasshex("export", run, "-o", tmp_path / "a.svg", "--turn", 4, "--size", "80x24")[0] == 0
    picture = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert (picture.get("width"), picture.get("height")) == ("800", "480")
    assert {part.tag.split("}")[1] for part in picture.iter()} == {
        "svg",
        "title",
        "g",
        "rect",
        "text",
    }
    words = "".join("".join(picture.itertext()).split())
    assert "[red]Zoë[/]<script>&amp;漢字" in words
    assert "Turn4of8" in words
    assert (tmp_path / "a.svg").read_text().count("://") == 1
    assert "name is taken" in brasshex("export", run, "-o", tmp_path / "a.svg")[0]


def test_an_asciicast_plays_every_turn_in_order(brasshex, run, tmp_path):
    assert brasshex("export", run, "-o", tmp_path / "a.cast", "--everything")[0] == 0
    header, *frames = map(json.loads, (tmp_path / "a.cast").read_text().splitlines())
    assert (header["version"], header["width"], header["height"]) == (2, 120, 36)
    times = [time for time, _, _ in frames]
    assert times == sorted(set(times))
    screen, shown = [[" "] * 120 for _ in range(36)], []
    for _, _, output in frames[:-1]:
        for row, column, text in re.findall(r"(\d+);(\d+)H([^\0]*)", _moves_only(output)):
            screen[int(row) - 1][int(column) - 1 : int(column) - 1 + len(text)] = text
        shown.append(int(re.search(r"Turn (\d+) of 8", "".join(screen[-1]))[1]))
    assert shown == list(range(9))
    assert {len(row) for row in screen} == {120}
    assert "Reasons" in "".join(map("".join, screen))


def _moves_only(output):
    return re.sub(r"\x1b\[[?\d;]*[mlJ]", "", output).replace("\x1b[", "\0")


def test_seeds_tell_what_play_gives_and_can_be_searched(brasshex, run):
    def seeds(*arguments):
        return json.loads(brasshex("seeds", "--json", *arguments)[1])

    listed, game = seeds("2-4", "Copper Moon"), game_at(RunFile(run), 0)
    assert [one["seed"] for one in listed] == ["2", "3", "4", "copper moon"]
    third, now = listed[1], game.outlook()
    assert third.keys() == {"seed", "title", "goal", "villain", "sites"}
    assert (third["title"], third["goal"], third["sites"][0]) == (
        now.title,
        now.stakes.goal,
        now.site,
    )
    villain, site = third["villain"], third["sites"][-1]
    assert seeds("2-4", "--villain", villain.upper()) == [
        one for one in listed[:3] if one["villain"] == villain
    ]
    assert seeds("2-4", "--site", site) == [one for one in listed[:3] if site in one["sites"]]
    item = next(iter(next(iter(game.stage.scene.map.litter.values()))))
    assert game.stage.library.gear[item].name in seeds("3", "--item", item)[0]["items"]


def test_a_runs_code_plays_the_same_run(brasshex):
    first = json.loads(brasshex("play", "--auto", "--json", "--seed", 2, "--companions", 0)[1])
    again = json.loads(brasshex("play", "--auto", "--json", "--seed", first["code"])[1])
    for key in ("outcome", "turns", "state_hash", "code"):
        assert again[key] == first[key]
    summary = json.loads(brasshex("summary", first["file"], "--json")[1])
    assert (summary["code"], summary["turns"]) == (first["code"], first["turns"])
    assert "Your goal:" in summary["story"][0]["text"]


def test_a_code_from_other_content_says_so_and_daily_is_today(brasshex, tmp_path):
    code = write_code(choose_options("7"), "older")
    assert "other content" in brasshex("play", "--plain", "--seed", code)[1]
    today = daily_seed()
    brasshex("play", "--plain", "--daily", "--save", tmp_path / "run")
    assert RunFile(tmp_path / "run").header.options.seed in (today, daily_seed())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("seeds 9-1", "Did you mean '1-9'?"),
        ("seeds 1-99999999999999999999", "At most 10,000"),
        ("seeds 1-9 --item zzz", "no item to be found called 'zzz'"),
        ("play --auto --daily --seed 3", "not both"),
        ("play --auto --seed BX-AAAAA-AAAAA", "mistyped"),
        ("play --auto --seed BX-AAAAA-AAAAA --mode story", "A share code sets"),
        ("replay README.md", "not a Brasshex run"),
        ("replay xaos --turn 9999", "has turns 0 to"),
        ("replay xaos --json", "needs --verify"),
        ("export xaos -o a.png", ".svg or .cast"),
        ("export xaos -o nowhere/a.svg", "no such folder"),
        ("export xaos -o a.svg --size 9x9", "--size goes from"),
        ("export xaos -o a.cast --speed nan", "--speed goes from"),
    ],
)
def test_bad_input_about_replays_gets_a_short_message(brasshex, home, arguments, message):
    code, out = brasshex(*arguments.split())
    assert message in code
    assert not out
    assert not home.exists()
