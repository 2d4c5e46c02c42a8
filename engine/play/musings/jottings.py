"""What goes straight into the journal: inspiration, notes, threads and people."""

from engine.director import oracle
from engine.generate.cast import invent
from engine.play.musings.commands import CLOSE, FEELINGS, INSPIRE, NOTE, PERSON, THREAD
from engine.rules.stage import Stage
from engine.story.prose import relate
from engine.world.commands import Command
from engine.world.story import Thread

MOST_THREADS = MOST_PEOPLE = 20
MOST_NAME_LETTERS = 40
_REGARDS = {1: ", who wishes you well", -1: ", who bears you a grudge", 0: ""}


def open_threads[S](stage: Stage[S]) -> list[Thread]:
    return [thread for thread in stage.world.story.threads if thread.is_open]


def objection[S](stage: Stage[S], command: Command, text: str) -> str:
    action, threads = command.action, open_threads(stage)
    if action == CLOSE:
        return "" if 1 <= command.amount <= len(threads) else "There is no such open thread"
    if action not in (NOTE, THREAD, PERSON):
        return "" if action == INSPIRE else "You cannot do that now"
    if not text:
        return "Write something first"
    if action == THREAD and any(oracle.gist(one.text) == oracle.gist(text) for one in threads):
        return "That thread is open already"
    if action == THREAD and len(threads) >= MOST_THREADS:
        return f"At most {MOST_THREADS} threads can be open"
    return _objection_to_person(stage, text, command.amount) if action == PERSON else ""


def jot[S](stage: Stage[S], command: Command, text: str) -> None:
    if command.action == INSPIRE:
        drawn = oracle.inspire(stage.library, stage.dice)
        relate(stage, f"You look for a sign, and draw {drawn}", journal="oracle")
    elif command.action == NOTE:
        relate(stage, text, "plain", "note")
    elif command.action == THREAD:
        stage.world.story.threads.append(Thread(text=text))
        relate(stage, f"A new thread to follow: “{text}”", journal="note")
    elif command.action == CLOSE:
        thread = open_threads(stage)[command.amount - 1]
        thread.is_open = False
        relate(stage, f"A thread is tied off: “{thread.text}” {text}".strip(), journal="note")
    else:
        _add_person(stage, text, command.amount)


def _introduction(text: str) -> tuple[str, str]:
    name, _, about = text.partition(",")
    return name.strip(), about.strip().rstrip(".")


def _objection_to_person[S](stage: Stage[S], text: str, feeling: int) -> str:
    people, name = stage.world.story.people, _introduction(text)[0]
    taken = [*people, *(hero.name for hero in stage.library.heroes.values())]
    if feeling not in FEELINGS.values():
        return "A person is friendly, hostile or neither"
    if not oracle.words_of(name) or len(name) > MOST_NAME_LETTERS:
        return f"Give a name of up to {MOST_NAME_LETTERS} characters, a comma, and who they are"
    if oracle.gist(name) in map(oracle.gist, taken):
        return f"There is a {name} in this story already"
    is_full = sum(one.part == "own" for one in people.values()) >= MOST_PEOPLE
    return f"You can add at most {MOST_PEOPLE} people" * is_full


def _add_person[S](stage: Stage[S], text: str, feeling: int) -> None:
    """An enemy can fight, so that the director can send them with a patrol."""
    (name, about), library = _introduction(text), stage.library
    kind = library.setting.tough if feeling < 0 else ""
    person = invent(library, stage.world.story.people, stage.dice, "own", name, kind)
    person.about, person.is_known, person.regard = about or "known to you of old", True, feeling
    told = f"Someone comes into the story: {name}, {person.about}{_REGARDS[feeling]}."
    relate(stage, told, journal="note")
