import re

import pytest

from content.store import load_library
from engine.effects.fortunes import Alarm, Coin, Delay, Loss
from engine.effects.payloads import Harm
from engine.rules.registry import SYSTEMS

EITHER_WAY = {"agility", "notice", "search", "tinker", "nerve", "endure", "force", "bluff"}
CHECKS = {"stealth": EITHER_WAY | {"sneak"}, "skill": EITHER_WAY | {"lore"}}
OUT_OF_PLACE = {
    "aetherium": "blood|skin|ribs?|teeth|toothache|fingers?|eyebrows|pulses?|farthing|sheep",
    "mechanoids": "blood|skin|ribs?|teeth|breath|tea|smell\\w*|sniff\\w*|scent|sleep\\w*|snores?"
    "|smoke|draught|shout\\w*|whistle|coat|hats?|boots?|eats?|eaten",
}


@pytest.fixture(params=SYSTEMS)
def gambits(request):
    return list(load_library(request.param).gambits.values())


def options_of(gambit):
    return [option for hurdle in gambit.hurdles for option in hurdle.options]


def prose_of(gambit):
    lines = [gambit.name, gambit.text, gambit.success, gambit.failure]
    lines += [hurdle.text for hurdle in gambit.hurdles]
    for option in options_of(gambit):
        lines += [option.text, option.success.text, option.failure.text]
    return lines


def sentences(text):
    return len(re.findall(r"[.!?](?: |$)", text))


def is_fair_cost(effect):
    match effect:
        case Alarm():
            return effect.amount in (1, 2)
        case Coin():
            return effect.amount in (-1, -2)
        case Delay():
            return 2 <= effect.hours <= 4
        case Harm():
            return effect.severity in (-1, 0)
    return isinstance(effect, Loss)


@pytest.mark.parametrize(("way", "for_people"), [("stealth", 3), ("skill", 4)])
def test_any_guards_on_any_site_can_be_got_past_in_several_ways(gambits, way, for_people):
    of_way = [gambit for gambit in gambits if gambit.way == way]
    anywhere = [g.foes for g in of_way if g.needs == "nothing" and not g.layouts]
    assert len(of_way) >= 12
    assert sum(gambit.foes == "beasts" for gambit in of_way) >= 3
    assert anywhere.count("people") >= for_people
    assert anywhere.count("beasts") >= 2


@pytest.mark.parametrize("needs", ["light", "gloom", "patrol"])
def test_stealth_makes_use_of_what_a_site_has(gambits, needs):
    assert sum(g.way == "stealth" and g.needs == needs for g in gambits) >= 2


def test_each_hurdle_is_a_choice_of_three_checks_at_three_costs(gambits):
    for gambit in gambits:
        assert len(gambit.hurdles) == 3, gambit.id
        for hurdle in gambit.hurdles:
            checks = {option.check for option in hurdle.options}
            costs = {(option.price, option.failure.effects) for option in hurdle.options}
            assert len(hurdle.options) == len(checks) == len(costs) == 3, hurdle.text
            assert checks <= CHECKS[gambit.way], hurdle.text
            assert gambit.way == "skill" or "sneak" in checks, hurdle.text


def test_no_failure_is_free_and_none_is_ruinous(gambits):
    for option in (option for gambit in gambits for option in options_of(gambit)):
        costs = option.price + option.failure.effects
        assert costs, option.text
        assert all(map(is_fair_cost, costs)), option.text


def test_an_empty_purse_still_leaves_a_choice(gambits):
    for hurdle in (hurdle for gambit in gambits for hurdle in gambit.hurdles):
        paid = [o for o in hurdle.options if any(isinstance(cost, Coin) for cost in o.price)]
        assert len(paid) <= 1, hurdle.text


def test_about_half_of_the_options_have_a_motive(gambits):
    motives = [len(option.motives) for gambit in gambits for option in options_of(gambit)]
    assert max(motives) == 1
    assert 0.4 <= sum(motives) / len(motives) <= 0.6


def test_the_words_fit_the_menu_and_the_journal(gambits):
    for gambit in gambits:
        assert len(gambit.name) <= 40, gambit.name
        assert sentences(gambit.text) == sentences(gambit.failure) == 1, gambit.id
        for text in (gambit.success, *(hurdle.text for hurdle in gambit.hurdles)):
            assert sentences(text) in (1, 2), text
        for option in options_of(gambit):
            assert len(option.text) <= 44, option.text
            assert sentences(option.success.text) == 1, option.text
            assert sentences(option.failure.text) == 1, option.text


def test_no_line_is_used_twice_or_names_someone_who_may_be_absent(gambits):
    lines = [line for gambit in gambits for line in prose_of(gambit)]
    assert len(set(lines)) == len(lines)
    assert not [line for line in lines if re.search(r"\$(quarry|ward|person)", line)]


@pytest.mark.parametrize("system", OUT_OF_PLACE)
def test_the_words_belong_to_their_world(system):
    wrong = re.compile(rf"\b({OUT_OF_PLACE[system]})\b", re.IGNORECASE)
    gambits = load_library(system).gambits.values()
    assert not [line for gambit in gambits for line in prose_of(gambit) if wrong.search(line)]
