"""How whole scenarios go for the automatic player, and what the director does for their pace.

python -m tests.benchmarks.adventures --help
"""

import argparse
from collections import Counter
from functools import partial
from itertools import groupby, pairwise
from multiprocessing import Pool

from msgspec.structs import replace

from content.store import load_library
from engine.dice.stream import Dice
from engine.play.flow import legal_actions
from engine.play.game import new_game
from engine.rules.luck import CLOSE_CALL
from engine.rules.registry import SYSTEMS
from engine.story.company import health
from engine.world.commands import Command, drive
from engine.world.events import Acted, Attacked, Dropped, Harmed, Passage, RoundBegan, Spotted, Told
from game.setup import choose_options

PLAYERS = {
    "full": {},
    "charge": {"tactics": "charge"},
    "undirected": {"director": "off"},
    "random": {},
}
WAYS = "talk", "stealth", "skill"
MOST_COMMANDS = 3000
LONG_LULL, PEAK_HARM, PEAK_GAP, BACK_TO_BACK = 8, 0.2, 2, 8
"""A moment is a round or a decision, and a hex of the region is two. A peak is a share of the
party's strength lost with no longer gap than that."""


class Watcher:
    """It sees what a player would: harm and events, and nothing of the director's own gauge."""

    def __init__(self, game):
        self.stage, self.counts = game.stage, Counter()
        self.harm, self.eventful = [0.0], [True]
        self._hero, self._turns, self._was_lucky = game.actor.id, set(), False

    def play(self, game, command):
        stage, story = self.stage, self.stage.world.story
        if stage.scene.fight and stage.world.leader == self._hero:
            self._turns.add(stage.scene.fight.round)
        before, began, was_asked = health(stage), stage.round, bool(story.matters)
        is_trek = story.phase == "region" and command.action == "move"
        is_up, is_opening = stage.actor(self._hero).status == "up", _strikes_first(game, command)
        events = drive(game.play(command))
        passed = 2 if is_trek else 1 if was_asked else min(3, stage.round - began)
        self.harm += [0.0] * passed
        self.eventful += [False] * passed
        self.harm[-1] += max(0, before - health(stage))
        self.eventful[-1] |= bool(story.matters) or any(map(_is_news, events))
        for event in events:
            if isinstance(event, RoundBegan) and event.number == 1:
                self.counts["fights"] += 1
                self._turns, self._was_lucky = {1} if is_opening else set(), False
            elif isinstance(event, Acted) and event.says == CLOSE_CALL:
                self.counts["close calls"] += not self._was_lucky
                self._was_lucky = True
            elif isinstance(event, Dropped) and event.who.id == self._hero and not was_asked:
                self.counts["early falls"] += is_up and len(self._turns) < 2
                is_up = False

    def pace(self):
        lulls = (len(list(run)) for lively, run in groupby(self.eventful) if not lively)
        spells = []
        for moment, harm in enumerate(self.harm):
            if harm and spells and moment - spells[-1][1] <= PEAK_GAP + 1:
                spells[-1][1:] = moment, spells[-1][2] + harm
            elif harm:
                spells.append([moment, moment, harm])
        peaks = [spell for spell in spells if spell[2] >= PEAK_HARM]
        pairs = pairwise(peaks)
        return {
            "lulls": sum(length >= LONG_LULL for length in lulls),
            "peaks": len(peaks),
            "back to back": sum(later[0] - first[1] <= BACK_TO_BACK for first, later in pairs),
        }


def _strikes_first(game, command):
    """A blow from hiding is the hero's first turn of the fight that it starts."""
    stage = game.stage
    action = None if stage.scene.fight else legal_actions(stage).get(command.action)
    return stage.leader.part == "hero" and action is not None and action.is_hostile


def _is_news(event):
    if isinstance(event, Told):
        return event.tone in ("good", "bad", "story")
    return isinstance(event, Attacked | Harmed | Spotted | Passage)


def at_random(game, dice):
    offers = dice.shuffled([offer for offer in game.offers() if not offer.barred])
    aimed = ((offer.key, game.targets(offer.key)) for offer in offers)
    return next(Command(key, dice.choice(cells)) for key, cells in aimed if cells)


def run(system, player, seed):
    """The seed picks the party's size, and each size has every hero in turn."""
    heroes = list(load_library(system).heroes)
    hero, companions = heroes[seed // 4 % len(heroes)], seed % 4
    options = replace(choose_options(str(seed), system, hero, companions), **PLAYERS[player])
    game, dice = new_game(load_library(system), options)[0], Dice(str(seed), "player")
    watcher = Watcher(game)
    counts = watcher.counts
    try:
        while not game.outcome and counts["commands"] < MOST_COMMANDS:
            watcher.play(game, at_random(game, dice) if player == "random" else game.suggest())
            counts["commands"] += 1
    except Exception as error:
        print(f"  CRASH {system} {player} {seed} {hero} {companions}: {error!r}", flush=True)
        counts["crashes"] += 1
    if not game.outcome and player != "random" and not counts["crashes"]:
        print(f"  STALL {system} {player} {seed} {hero} {companions}", flush=True)
    story, is_won = game.stage.world.story, game.outcome == "won"
    counts.update(watcher.pace(), runs=1, won=is_won, unfinished=not game.outcome)
    counts.update({"too late": story.clock == story.clock_size, "ticks": story.clock})
    for group in (hero, f"party of {companions + 1}"):
        counts.update({("runs", group): 1, ("won", group): is_won})
    for scene in game.scenes():
        counts.update({"scenes": 1, ("situation", scene.situation): 1, "met": scene.met})
        counts.update({"opposed": scene.was_opposed, "finales": scene.is_climax})
        counts.update({("by", scene.resolved_by): scene.was_opposed})
        counts.update(("tried", way) for way in scene.tried)
        counts.update(("worked", way) for way in scene.tried if way == scene.resolved_by)
        counts["talked down"] += scene.is_climax and scene.resolved_by == "talk"
    return counts


def report(system, player, total):
    def share(part, whole):
        return f"{total[part] / max(1, total[whole]):.0%}"

    def each(name):
        return f"{total[name] / total['runs']:.2f}"

    def of_kind(kind):
        return {key[1]: n for key, n in sorted(total.items(), key=str) if key[0] == kind}

    print(
        f"{system} {player}: won {share('won', 'runs')} of {total['runs']};"
        f" {total['crashes']} crashes, {total['unfinished']} unfinished;"
        f" {share('finales', 'runs')} reached the finale, {share('too late', 'runs')} too late"
    )
    if player in ("full", "undirected"):
        print(
            f"  a run has {each('lulls')} long lulls, and {each('peaks')} peaks,"
            f" {each('back to back')} of them back to back"
        )
    if player != "full":
        return
    print("  " + ", ".join(f"{g} {share(('won', g), ('runs', g))}" for g in of_kind("runs")))
    commonest, most = max(of_kind("situation").items(), key=lambda pair: pair[1])
    total["no fight"] = sum(total["by", way] for way in WAYS)
    print(
        f"  a run has {each('scenes')} scenes, {each('fights')} fights, {each('ticks')} ticks and"
        f" {each('commands')} commands; {share('met', 'scenes')} of objectives met;"
        f" {share('talked down', 'runs')} of villains talked down\n"
        f"  the hero drops before a second turn in {total['early falls'] / total['fights']:.1%}"
        f" of fights, and has a close call in {share('close calls', 'fights')};"
        f" the commonest situation is {commonest}, {most / total['scenes']:.1%}\n"
        f"  {share('no fight', 'opposed')} of opposed scenes met with no fight: "
        + ", ".join(
            f"{way} {share(('by', way), 'opposed')}"
            f" (works {share(('worked', way), ('tried', way))})"
            for way in WAYS
        ),
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--systems", nargs="+", default=list(SYSTEMS), choices=SYSTEMS)
    parser.add_argument("--players", nargs="+", default=list(PLAYERS), choices=PLAYERS)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.runs)
    with Pool(options.jobs) as pool:
        for system in options.systems:
            for player in options.players:
                total = Counter()
                for counts in pool.imap(partial(run, system, player), seeds):
                    total.update(counts)
                report(system, player, total)


if __name__ == "__main__":
    main()
