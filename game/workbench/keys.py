"""What each key means in the lab. Help, the menu and the key bar are all made from this."""

from rich.text import Text

from game.tui.keys import STEPS, Key, shown
from game.tui.panels import button_row
from game.workbench.tools import Brush, Hand, Lifted, Stamp

GROUPS = {
    "Creatures": (
        Key("add:1", ("a",), "Add foe", "Choose a creature to place among the foes"),
        Key("add:0", ("A",), "Add friend", "Choose someone to place in the party"),
        Key("edit", ("e",), "Edit", "Its name, stats, templates, gear and orders"),
        Key("lift", ("m",), "Move", "Lift a creature, to put it elsewhere"),
        Key("duplicate", ("d",), "Duplicate", "Another like it, in the nearest free hex"),
        Key("remove", ("x", "delete"), "Remove", "The creature, or else the topmost terrain"),
        Key("sheet", ("I",), "Inspect", "Its whole sheet, or all that the terrain does"),
        Key("cycle:1", ("tab",), "Next creature"),
        Key("cycle:-1", ("shift+tab",), "Previous creature"),
        Key("sides", ("s",), "Sides", "Each side's tactics, morale, surprise and aim"),
        Key("party", ("p",), "Party", "Swap in a saved party, or the ready heroes"),
    ),
    "The map": (
        Key("terrain", ("t",), "Terrain", "Choose terrain, a trap or a secret to paint"),
        Key("use", ("space", "5"), "Use", "Paint, place, lift or drop at the cursor"),
        Key("pen", ("v",), "Pen", "Paint wherever the cursor goes, or stop"),
        Key("widen:1", ("right_square_bracket",), "Larger brush"),
        Key("widen:-1", ("left_square_bracket",), "Smaller brush"),
        Key("sample", ("i",), "Pick up", "Take what is here, to paint or place more"),
        Key("scene", ("c",), "Scene", "Name, kind and size of map, light, distance"),
        Key("templates", ("T",), "Templates", "Switch on Dark, Ablaze, Flooded and the like"),
        Key("zoom:1", ("plus", "equals_sign"), "Zoom in"),
        Key("zoom:-1", ("minus",), "Zoom out"),
    ),
    "The fight": (
        Key("reroll", ("r",), "Reroll", "Map, foes, one creature, places or templates"),
        Key("fit", ("f",), "Fit", "Tune the foes to a difficulty"),
        Key("report", ("o",), "Odds", "The whole report, as `sim` gives it"),
        Key("heat", ("H",), "Heat map", "Show where heroes fall"),
        Key("watch", ("w",), "Watch", "Watch one of the fights; another each time"),
        Key("example", ("W",), "Watch which", "Watch the typical, best or worst fight"),
        Key("play", ("g",), "Run", "Run either side yourself"),
    ),
    "Your work": (
        Key("undo", ("U", "ctrl+z"), "Undo"),
        Key("redo", ("R", "ctrl+y"), "Redo"),
        Key("save", ("ctrl+s",), "Save", "Your comments in the file are kept"),
        Key("save-as", ("S",), "Save as"),
        Key("open", ("O", "ctrl+o"), "Open"),
        Key("new", ("N",), "New", "A new encounter, in any rule system"),
        Key("export", ("E",), "Export", "Handouts in Markdown and maps in SVG"),
        Key("here", ("enter",), "Here", "Use what is held, or list what can be done"),
        Key("menu", ("escape", "colon", "ctrl+p"), "Menu", "Esc first puts down what is held"),
        Key("help", ("question_mark", "f1"), "Help"),
        Key("leave", ("q",), "Leave"),
    ),
}
BY_INTENT = {key.intent: key for keys in GROUPS.values() for key in keys}
INTENTS = {name: key.intent for key in (*STEPS, *BY_INTENT.values()) for name in key.keys}

_ON_GROUND = ("add:1", "terrain", "reroll", "fit", "watch", "play", "heat", "undo", "save")
_ON_CREATURE = ("edit", "lift", "remove", "add:1", "terrain", "reroll", "fit", "watch", "heat")


def key_for(intent: str) -> str:
    return shown(BY_INTENT[intent].keys[0])


def key_bar(hand: Hand, width: int) -> Text:
    def usual(*intents: str) -> dict[str, str]:
        return {intent: BY_INTENT[intent].name for intent in intents}

    match hand.tool:
        case Brush():
            labels = {"use": "Paint", "pen": "Pen up" if hand.is_down else "Pen down"}
            labels |= {"widen:1": "Larger", "widen:-1": "Smaller"}
            labels |= usual("terrain", "sample", "remove", "undo") | {"menu": "Done"}
        case Stamp():
            labels = {"use": "Place"} | usual("add:1", "add:0", "edit", "remove", "undo")
            labels |= {"menu": "Done"}
        case Lifted():
            labels = {"use": "Drop it here", "menu": "Put it back"}
        case None:
            labels = usual(*(_ON_CREATURE if hand.piece else _ON_GROUND), "menu")
    labels |= usual("help")
    return button_row([(key_for(intent), name, intent) for intent, name in labels.items()], width)
