"""What each key means. Help, the palette and the key bar are all made from this."""

from typing import NamedTuple

from engine.world.state import Options


class Key(NamedTuple):
    intent: str
    keys: tuple[str, ...]
    """Textual's names. The first is the one that is shown."""
    name: str
    about: str = ""


STEPS = (
    Key("step:3", ("left", "h", "4"), "West"),
    Key("step:0", ("right", "l", "6"), "East"),
    Key("step:up", ("up", "k", "8"), "North"),
    Key("step:down", ("down", "j", "2"), "South"),
    Key("step:2", ("y", "7", "home"), "North-west"),
    Key("step:1", ("u", "9", "pageup"), "North-east"),
    Key("step:4", ("b", "1", "end"), "South-west"),
    Key("step:5", ("n", "3", "pagedown"), "South-east"),
)

_ACTING = (
    Key("fire", ("f",), "Attack", "Attack the target with your best weapon"),
    Key("next", ("tab",), "Next target"),
    Key("previous", ("shift+tab",), "Previous target"),
    Key("actions", ("enter", "a"), "Actions", "All that you can do, with costs and odds"),
    Key("do:wait", ("space", "full_stop", "5"), "End turn", "End your turn, or wait a moment"),
    Key("do:use", ("e",), "Use", "Use something beside you"),
    Key("first:reload", ("r",), "Reload"),
    Key("first:escape", ("w",), "Shake off", "Stand up, tear free, or beat out flames"),
    Key("do:search", ("S",), "Search", "Search for traps and hidden ways"),
)
_STORY = (
    Key("go", ("g", "greater_than_sign"), "Go", "Go to the objective or out; or choose a lead"),
    Key("approach", ("t",), "Talk or trick", "Ways past the guards without a fight"),
    Key("explore", ("o",), "Explore", "Walk to the nearest loot or unseen place"),
    Key("finish", ("z",), "Finish", "Play out a fight that is as good as won"),
    Key("do:sneak", ("s",), "Sneak", "Start or stop sneaking"),
    Key("do:breather", ("R",), "Breather", "Clear wounds, for a tick of every clock"),
    Key("retreat", ("less_than_sign",), "Leave", "Go out by the nearest exit, done or not"),
    Key("do:order:follow", ("F",), "Follow", "Order: follow me"),
    Key("do:order:hold", ("H",), "Hold", "Order: hold here"),
    Key("order-attack", ("A",), "Attack that", "Order: attack my target"),
    Key("do:order:fall-back", ("B",), "Fall back", "Order: fall back"),
)
_STORY_PAGES = (
    Key("situation", ("q",), "Quest", "The goal, the scene, the clocks and the leads"),
    Key("oracle", ("O",), "Oracle", "Ask a question, try something, or write a note"),
    Key("journal", ("J",), "Journal", "The story so far, its threads and its people"),
    Key("director", ("D",), "Director", "The tension curve, and the reason for each move"),
)
EDITS = (
    Key("edit:put", ("M",), "Move", "Move any creature to any hex"),
    Key("edit:wound", ("W",), "Wound", "Wound any creature"),
    Key("edit:heal", ("H",), "Heal", "Heal any creature"),
    Key("edit:remove", ("X", "delete"), "Remove", "Remove any creature from the fight"),
)
_FIGHT = (
    Key("sides", ("t",), "Sides", "Run either side, or hand both to the minds"),
    Key("finish", ("z",), "Play out", "Let the minds fight it out; any key stops them"),
    *EDITS,
    Key("situation", ("q",), "Line-up", "Both sides, and what each creature is about"),
)
_LOOKING = (
    Key("look", ("x",), "Look", "Move a cursor to look, or to travel"),
    Key("zoom:1", ("plus", "equals_sign"), "Zoom in"),
    Key("zoom:-1", ("minus",), "Zoom out"),
    Key("palette", ("ctrl+p", "colon"), "Palette", "Find any command by name"),
    Key("menu", ("escape",), "Menu", "Choose when to be asked, or leave the game"),
)
_PAGES = (
    Key("undo", ("U",), "Undo", "Take back your last command or journey"),
    Key("inventory", ("i",), "Inventory"),
    Key("sheet", ("c",), "Sheet", "Your whole sheet, with reasons"),
    Key("history", ("m",), "Log", "The whole log, with named modifiers"),
    Key("compendium", ("C",), "Compendium", "Look up any creature, item, condition or terrain"),
    Key("help", ("question_mark", "f1"), "Help"),
    Key("game-menu", ("Q",), "Game menu", "The menu, even where Esc means going back"),
)

ANYTIME = (*_STORY_PAGES, *_PAGES)
"""These work while a dilemma waits, too."""
COMMANDS = (*_ACTING, *_STORY, *ANYTIME, *_LOOKING)
FIGHT_COMMANDS = (*_FIGHT, *_ACTING, *_PAGES, *_LOOKING)
INDOORS = (
    "fire", "first:reload", "first:escape", "do:search", "approach", "finish", "do:sneak",
    "retreat", "order-attack", "do:order:follow", "do:order:hold", "do:order:fall-back",
)  # fmt: skip
"""The intents that mean nothing in the region."""
BY_INTENT = {key.intent: key for key in (*STEPS, *FIGHT_COMMANDS, *COMMANDS)}

_SHOWN = {
    "left": "←", "right": "→", "up": "↑", "down": "↓", "full_stop": ".", "plus": "+", "minus": "-",
    "equals_sign": "=", "greater_than_sign": ">", "less_than_sign": "<", "question_mark": "?",
    "colon": ":", "escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn",
    "left_square_bracket": "[", "right_square_bracket": "]",
}  # fmt: skip


def commands_for(options: Options) -> tuple[Key, ...]:
    return FIGHT_COMMANDS if options.encounter else COMMANDS


def intents_for(options: Options) -> dict[str, str]:
    return {name: key.intent for key in (*STEPS, *commands_for(options)) for name in key.keys}


def shown(name: str) -> str:
    return _SHOWN.get(name) or (name if len(name) == 1 else name.title())


def key_for(intent: str) -> str:
    return shown(BY_INTENT[intent].keys[0])
