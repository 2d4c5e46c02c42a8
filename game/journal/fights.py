"""A fight in two or three sentences: who was met, the telling blow, and how it came out."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from engine.world.events import Attacked, Dropped, Event, Harmed, RoundBegan, Spotted, Who
from game.journal.voice import GO_DOWN, Voice, doing, fall_of, in_words
from game.wording import agree, capital, listed, name_of, plural, with_article

Ending = Literal["over", "beaten", "left", "going on"]

_FLED, _YIELDED = "get away", "surrender"
_LONG = 6
"""Rounds."""
_MEETINGS = (
    "It comes to blows with {}.",
    "You find yourself fighting {}.",
    "There is nothing for it but to fight {}.",
    "The next moment you have {} to deal with.",
    "You close with {}.",
)
_FIRST_BLOWS = ("You fall on {} without warning.", "You get in the first blow against {}.")
_AGAIN = (
    "Then there is more fighting, this time with {}.",
    "That still leaves {}.",
    "Further on you run into {}.",
    "Next you meet {}.",
)
_RESUMED = ("The fight with {} breaks out afresh.", "You are not done with {}.")
_UNSEEN = (
    "Something that you cannot see sets on you.",
    "You are attacked, and cannot see by what.",
)
_BLOWS = (
    "{deed}, who {falls}.",
    "The blow that counts comes when {deed}, who {falls}.",
    "{deed}, and once is enough.",
    "In the thick of it {deed}, who {falls}.",
)
_ONLY_BLOWS = ("It ends when {deed}, who {falls}.", "{deed}, and that settles it.")
_LONG_BLOWS = ("It is a long business, but at last {deed}, who {falls}.", *_BLOWS[1:2])
_DROPS = (GO_DOWN, "drop", "take no further part", "stay down")
_RESTS = ("{} soon {follow}", "{} {fare} no better", "{} {be} dealt with in turn")
_EARLIER = ("by then {} {be} down", "{} {have} fallen already", "{} did not last even so long")
_DEFEATS = (
    "after that there is nobody left to fight on",
    "with that the fight is lost",
    "none of you is left standing",
)


class Fall(NamedTuple):
    who: Who
    says: str
    blow: Attacked | None
    hazard: str


class Fight:
    """It is given a fight's events as the party saw them."""

    def __init__(self, voice: Voice, met: dict[int, Who], *, is_first: bool) -> None:
        """`met` is everyone whom the chapter has named so far. The fight adds to it."""
        self._voice, self._met, self._is_first = voice, met, is_first
        self._foes: dict[int, Who] = {}
        self._falls: dict[int, Fall] = {}
        self._causes: dict[int, tuple[Attacked | None, str]] = {}
        self._rounds, self._is_ambush = 0, False
        self.has_blows = False

    def see(self, event: Event) -> None:
        match event:
            case RoundBegan():
                self._rounds += 1
                self._meet(*event.order)
            case Spotted(aware=True):
                self._meet(*event.foes)
            case Attacked():
                self._is_ambush |= not self._rounds and event.target.stance == "foe"
                self.has_blows = True
                self._meet(event.who, event.target)
                if event.result in ("hit", "critical") and event.who.stance != "unseen":
                    self._causes[event.target.id] = event, ""
            case Harmed() if event.harm and event.cause.lower() in self._voice.hazards:
                self._causes[event.who.id] = None, event.cause.lower()
            case Dropped(who=who):
                self.has_blows = True
                self._meet(who)
                fall = Fall(who, fall_of(event.says), *self._causes.get(who.id, (None, "")))
                # One who dies later was still felled by the first blow.
                self._falls[who.id] = self._falls.get(who.id, fall)._replace(says=fall.says)

    @property
    def has_begun(self) -> bool:
        return self._rounds > 0

    @property
    def fallen(self) -> list[int]:
        return list(self._falls)

    def opening(self) -> str:
        foes = list(self._foes.values())
        if not foes:
            return self._voice.pick(_UNSEEN)
        is_known = all(foe.id in self._met for foe in foes)
        words, named = (self._names(foes), foes) if is_known else self._voice.crowd(foes)
        self._met |= {who.id: who for who in named}
        later = _RESUMED if is_known else _AGAIN
        ways = _FIRST_BLOWS if self._is_ambush else _MEETINGS if self._is_first else later
        return self._voice.pick(ways).format(words)

    def outcome(self, ending: Ending) -> list[str]:
        falls = list(self._falls.values())
        felled = [f for f in falls if f.who.stance == "foe" and f.says not in (_FLED, _YIELDED)]
        ours = [f for f in falls if f.who.stance != "foe" and (f.who.named or ending == "beaten")]
        if ending == "beaten":
            return self._defeat(felled, [fall for fall in ours if fall.who.named])
        struck = [f for f in felled if f.hazard or (f.blow and f.blow.who.stance != "foe")]
        best = max(reversed(struck), key=self._weight, default=None)
        clauses = self._others([fall for fall in felled if fall is not best], best)
        spoken_of = [fall.who for fall in felled]
        for says in (_YIELDED, _FLED):
            folk = [fall.who for fall in falls if fall.says == says]
            clauses += self._all(folk, says, spoken_of)
            spoken_of += folk
        last = [", and ".join(clauses)] * bool(clauses)
        if cost := listed(self._losses(ours)):
            last.append(cost if last else f"on your own side, {cost}")
        sentences = [self._blow(best, is_all=ending == "over" and not clauses)] if best else []
        sentences += [f"{'; but '.join(last)}."] * bool(last)
        standing = [foe for foe in self._foes.values() if foe.id not in self._falls]
        if ending == "going on":
            sentences.append("The fight is not over yet.")
        elif ending == "left" and standing:
            sentences.append(f"You get clear, with {self._names(standing)} still standing.")
        return [capital(one) for one in sentences] or ["It gets no further than that."]

    def _meet(self, *folk: Who) -> None:
        self._foes |= {who.id: who for who in folk if who.stance == "foe"}

    def _blow(self, fall: Fall, *, is_all: bool) -> str:
        victim = self._name(fall.who)
        if not fall.blow:
            return f"The {fall.hazard} does for {victim}."
        is_long = self._rounds >= _LONG
        ways = _LONG_BLOWS if is_long else _ONLY_BLOWS if is_all else _BLOWS
        way = self._voice.pick(ways)
        way = ways[0] if "once" in way and fall.blow.result != "critical" else way
        says = self._voice.pick(_DROPS) if fall.says == GO_DOWN else fall.says
        return way.format(deed=self._deed(fall.blow), falls=agree(says, fall.who))

    def _deed(self, blow: Attacked) -> str:
        return f"{doing([(self._name(blow.who), blow.who)], blow.verb)} {self._name(blow.target)}"

    def _others(self, rest: list[Fall], best: Fall | None) -> list[str]:
        folk = [fall.who for fall in rest]
        if not rest or not best:
            return self._all(folk, GO_DOWN)
        are_all = 2 < len(rest) + 1 == len(self._foes) and not any(who.named for who in folk)
        names = f"the other {in_words(len(rest))}" if are_all else self._names(folk, [best.who])
        order = list(self._falls)
        is_earlier = all(order.index(who.id) < order.index(best.who.id) for who in folk)
        is_later = all(order.index(who.id) > order.index(best.who.id) for who in folk)
        ways = _EARLIER if is_earlier else _RESTS if is_later else ("{} {fall} too", _RESTS[1])
        subject = Who(0, "", False, "you" if folk[1:] else "foe")
        verbs = {verb: agree(verb, subject) for verb in ("follow", "fare", "be", "have", "fall")}
        return [self._voice.pick(ways).format(names, **verbs)]

    def _defeat(self, felled: list[Fall], ours: list[Fall]) -> list[str]:
        sentences = []
        if felled:
            sentences.append(f"You account for {self._names([fall.who for fall in felled])}.")
        clauses = self._losses(ours)
        if ours and (last := ours[-1]).blow and last.blow.who.stance == "foe":
            earlier = listed(self._losses(ours[:-1]))
            clauses = [f"{earlier}; then " * bool(earlier) + self._deed(last.blow)]
        end = ", and ".join(filter(None, (listed(clauses), self._voice.pick(_DEFEATS))))
        return [*sentences, f"But {end}." if felled else f"{capital(end)}."]

    def _losses(self, ours: list[Fall]) -> list[str]:
        ways = dict.fromkeys(fall.says for fall in ours)
        return [c for way in ways for c in self._all([f.who for f in ours if f.says == way], way)]

    def _all(self, folk: list[Who], says: str, besides: Sequence[Who] = ()) -> list[str]:
        """A clause on all of them, if there are any."""
        subjects = [Who(0, "", False, "you")] if folk[1:] else folk
        return [doing([(self._names(folk, besides), who)], says) for who in subjects]

    def _kin(self, who: Who) -> list[Who]:
        kind = self._voice.kind_of(who)
        return [f for f in self._foes.values() if not f.named and self._voice.kind_of(f) == kind]

    def _name(self, who: Who) -> str:
        if who.named or who.stance == "you":
            return name_of(who)
        kind = self._voice.kind_of(who)
        if who.stance != "foe":
            return f"your {kind}"
        if who.id not in self._met:
            return with_article(kind)
        return f"one of the {plural(kind)}" if self._kin(who)[1:] else f"the {kind}"

    def _names(self, folk: list[Who], besides: Sequence[Who] = ()) -> str:
        """`besides` are those who have just been spoken of."""
        names = [name_of(who) for who in sorted(folk, key=lambda w: w.stance != "you") if who.named]
        groups: dict[str, list[Who]] = {}
        for who in (one for one in folk if not one.named):
            groups.setdefault(self._voice.kind_of(who), []).append(who)
        if groups and len(groups) + len(names) > 3:
            count = sum(map(len, groups.values()))
            return listed([*names, f"{in_words(count)} {'others' if names else 'of them'}"])
        for kind, group in groups.items():
            kin, many = self._kin(group[0]), f"{in_words(len(group))} {plural(kind)}"
            if told := sum(one.id == other.id for one in kin for other in besides):
                is_all = len(group) + told == len(kin)
                more = f"{in_words(len(group))} more {plural(kind)}"
                other = f"the other {many}" if is_all else more
                names.append(other if group[1:] else f"{'the ' if is_all else 'an'}other {kind}")
            elif group[1:]:
                names.append(f"the {many}" if len(group) == len(kin) else many)
            else:
                names.append(self._name(group[0]))
        return listed(names)

    def _weight(self, fall: Fall) -> tuple[bool, ...]:
        name, people, blow = fall.who.name, self._voice.people, fall.blow
        return (
            name in people[:1],
            name in people,
            bool(blow),
            bool(blow and blow.result == "critical"),
        )
