from engine.world.events import Acted, Attacked, Dropped, Harmed, Moved, Roll, Who
from game.narration import narrate

YOU = Who(0, "Ada", True, "you")
THUG = Who(1, "thug", False, "foe")
ROLLS = (
    Roll("attack", "[+][+][−][−]", (("Pistols", 3), ("Hurt", -1)), 2),
    Roll("dodge", "[−][−][−][+]", (("Dodge", 1),), -1),
)


def told(*events, detail="words"):
    return [line.plain for line in narrate(events, detail)]


def test_an_attack_and_what_comes_of_it_share_a_line():
    events = (
        Attacked(YOU, "shoot", THUG, ROLLS, "hit"),
        Harmed(THUG, "6", stopped="armour stops 1"),
        Dropped(THUG, "go down"),
    )
    assert told(*events) == [
        "You shoot the thug: a hit for 6 (armour stops 1). The thug goes down."
    ]


def test_dice_are_shown_with_their_total_or_their_named_modifiers():
    miss = Attacked(THUG, "slash at", YOU, ROLLS, "miss")
    assert told(miss, detail="dice")[0].endswith("[+][+][−][−]+2=2 v dodge [−][−][−][+]+1=−1")
    assert "(Pistols +3, Hurt −1)" in told(miss, detail="modifiers")[0]


def test_one_creatures_deeds_are_joined_and_agree_with_it():
    events = Moved(THUG, (1, 2, 3), "east"), Attacked(THUG, "slash at", YOU, (), "miss")
    assert told(*events) == ["The thug moves 2 hexes east, then slashes at you: a miss."]
    assert told(Acted(YOU, "be Prone"), Acted(THUG, "hurry")) == [
        "You are Prone.",
        "The thug hurries.",
    ]


def test_a_name_that_looks_like_markup_stays_text():
    zoe = Who(2, "[red]Zoë[/]", True, "friend")
    assert told(Acted(zoe, "patch up $target", YOU)) == ["[red]Zoë[/] patches up you."]
