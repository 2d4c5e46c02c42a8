"""The lines that a talk can take, and what each costs, risks and leaves behind."""

from typing import NamedTuple

from engine.effects.terms import Motive
from engine.entries.people import Approach, Manner
from engine.minds.perception import strength
from engine.rules.alarm import wariness
from engine.rules.circumstances import named
from engine.rules.customs import Argument
from engine.rules.stage import Stage
from engine.story.prose import chapter_of, fill, is_climax
from engine.world.matters import Parley
from engine.world.story import Person

BRIBES = {"easy": 3, "medium": 5, "hard": 9}
FAVOUR_HOURS = 6
_OUTMATCHED = 2.0


class Tack(NamedTuple):
    key: str
    name: str
    about: str
    says: str
    approach: Approach
    motives: tuple[Motive, ...]
    leverage: int = 0
    force: int = 1
    """The doubts that it overcomes."""
    offence: int = 1
    """The patience that its failure costs."""
    feeling: int = 0
    """What its success makes the listener think of the party."""
    coin: int = 0
    hours: int = 0

    @property
    def is_once(self) -> bool:
        """Any other can be used for as long as it works."""
        return self.leverage > 0


def tacks[S](stage: Stage[S], person: Person) -> list[Tack]:
    found = [
        Tack(
            "sway",
            "Reason with them",
            "It leaves goodwill.",
            "reason with $target",
            "sway",
            ("honest",),
            feeling=1,
        ),
        Tack(
            "bluff",
            "Spin a tale",
            "They will find out later.",
            "spin $target a tale",
            "bluff",
            ("sly",),
            feeling=-1,
        ),
        Tack(
            "menace",
            "Threaten them",
            "It counts double, and leaves a grudge.",
            "threaten $target",
            "menace",
            ("bold", "proud"),
            force=2,
            offence=2,
            feeling=-2,
        ),
        Tack(
            "bribe",
            "Offer a bribe",
            "They keep it either way.",
            "offer $target a bribe",
            "sway",
            ("generous",),
            leverage=2,
            coin=BRIBES[chapter_of(stage).difficulty],
        ),
    ]
    if person.knows_want:
        name = fill(stage, stage.library.wants[person.want].offer, person=person.name)
        about = "It counts double and makes a friend, but keeping your word takes time."
        says = "make $target a promise"
        found.append(
            Tack(
                "want",
                name,
                about,
                says,
                "sway",
                ("kind",),
                2,
                force=2,
                feeling=2,
                hours=FAVOUR_HOURS,
            )
        )
    if person.knows_secret:
        name = fill(stage, stage.library.secrets[person.secret].threat, person=person.name)
        about, says = (
            "It counts double, and is never forgiven.",
            "drop a hint that $target cannot ignore",
        )
        found.append(
            Tack("secret", name, about, says, "menace", ("ruthless",), 3, force=2, feeling=-3)
        )
    return found


def argument_for[S](stage: Stage[S], parley: Parley, manner: Manner, tack: Tack) -> Argument:
    ours, theirs = (strength(stage, stage.standing(side)) for side in ("party", "foes"))
    is_plain, is_threat = not tack.leverage, tack.key == "menace"
    edge = named(
        ("Soft on it", tack.approach == manner.soft_on),
        ("Proof against it", -(is_plain and tack.approach == manner.proof_against)),
        ("Heard it before", -parley.heard.count(tack.key)),
        ("Under orders", -(is_plain and not is_climax(stage))),
        ("Too far in to stop", -(1 + 2 * is_plain) * is_climax(stage)),
        ("Attitude", int(parley.attitude / 2)),
        ("The stronger side", is_threat and ours >= _OUTMATCHED * theirs),
    )
    return Argument(tack.approach, edge + wariness(stage), named(("Leverage", tack.leverage)))
