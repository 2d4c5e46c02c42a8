import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from content.store import SHIPPED, load_library
from engine.errors import BrasshexError
from engine.rules.registry import SYSTEMS
from game.setup import MODES, TACTICS, choose_options
from saves import share
from saves.runfile import RunFile
from saves.session import Session, game_at
from saves.share import daily_seed, is_code, read_code, write_code
from saves.verify import verify


def code_for(options):
    return write_code(options, load_library(options.system, homebrew=False).fingerprint)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_ready_hero_of_every_system_comes_back_from_a_short_code(system):
    for hero in load_library(system).heroes:
        options = choose_options("999999", system, hero)
        assert read_code(code_for(options)) == (replace(options, homebrew=False), "")
        assert len(code_for(options)) <= 30


@given(
    seed=st.text("daily 20-ë漢[/", min_size=1)
    | st.text("0123456789", min_size=1)
    | st.dates().map(daily_seed),
    companions=st.integers(0, 3),
    mode=st.sampled_from(MODES),
    ironman=st.booleans(),
    director=st.sampled_from([*load_library("xaos", homebrew=False).directors, "off"]),
    tactics=st.sampled_from(TACTICS),
)
def test_any_seed_and_options_come_back(seed, companions, mode, ironman, director, tactics):
    terms = {"ironman": ironman, "director": director, "tactics": tactics}
    options = choose_options("1", companions=companions, mode=mode, **terms)
    options = replace(options, seed=seed, homebrew=False)
    assert read_code(code_for(options)).options == options


def test_a_code_may_be_retyped_loosely_but_a_slip_is_caught():
    code = code_for(choose_options("copper moon"))
    loose = f" {code.lower().replace('0', 'o').replace('1', 'l').replace('-', '- ')}\n"
    assert choose_options(loose) == choose_options(code)
    for at in range(9, len(code) - 2):
        slip = code[:at] + ("7" if code[at] != "7" else "8") + code[at + 1 :]
        for broken in (slip, code[:at], f"{code[:at]}é"):
            with pytest.raises(BrasshexError, match="mistyped"):
                choose_options(broken)
    assert not is_code("bx-wing")


def test_a_code_says_when_the_rules_or_content_differ_or_its_hero_is_missing(monkeypatch):
    options = choose_options("7")
    assert "other content," in read_code(write_code(options, "older")).caution
    with pytest.raises(BrasshexError, match="needs a hero"):
        read_code(code_for(replace(options, hero="my-own")))
    code = code_for(options)
    monkeypatch.setattr(share, "_rules_mark", lambda system: b"??")
    assert "other rules," in read_code(code).caution


def test_codes_and_the_daily_seed_leave_out_the_users_own_packs(home):
    options = choose_options("7")
    pack = json.loads((SHIPPED / options.system / "plots.json").read_text())
    for plot in pack["plot"].values():
        plot["titles"] = ["Home-made"]
    (home / "packs" / options.system).mkdir(parents=True)
    (home / "packs" / options.system / "plots.json").write_text(json.dumps(pack))
    titles = []
    for seed in ("7", code_for(options), daily_seed(date(2030, 5, 6)), "Daily  2030-05-06"):
        with Session.start(choose_options(seed)) as session:
            titles.append(game_at(RunFile(session.path), 0).outlook().title)
        assert verify(session.path).first_difference is None
    assert [title == "Home-made" for title in titles] == [True, False, False, False]


@pytest.mark.parametrize("joint", [" ", "", "–", " - "])
def test_a_code_is_read_however_its_groups_are_joined(joint):
    options = choose_options("123456", hero="bram")
    code = write_code(options, load_library("xaos").fingerprint)
    for typed in (code.replace("-", joint), code.removeprefix("BX-")):
        again = choose_options(typed.lower())
        assert (again.seed, again.hero) == (options.seed, options.hero)


@pytest.mark.parametrize("typed", ["BZ-2PWX3-DC7GR-D9P3A-XR4", "daily 2027-13-45"])
def test_a_near_miss_is_refused_and_not_taken_for_words(typed):
    with pytest.raises(BrasshexError):
        choose_options(typed)
