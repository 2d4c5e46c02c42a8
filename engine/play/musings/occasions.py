"""The circumstances within which an answer stands, and a try cannot be repeated."""

from zlib import crc32

from engine.director.oracle import gist
from engine.director.oracle.facts import is_inside
from engine.rules.stage import Stage


def key_for[S](stage: Stage[S], what: str) -> str:
    story = stage.world.story
    return f"site {story.chapter} {what}" if is_inside(stage) else f"day {story.day} {what}"


def key_of_words[S](stage: Stage[S], verb: str, text: str) -> str:
    return key_for(stage, f"{verb} {crc32(gist(text).encode(errors='replace')):x}")


def here_or_today[S](stage: Stage[S]) -> str:
    return "here" if is_inside(stage) else "today"
