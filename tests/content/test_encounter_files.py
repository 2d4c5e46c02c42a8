import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from content.encounters import checked, encounter_text, read_encounter, write_encounter
from content.encounters.reading import parse_encounter
from content.store import load_library
from engine.entries.encounters import Encounter, Ground, Team, Troop
from engine.errors import BrasshexError
from engine.generate.battlefields import drawn
from engine.generate.creatures import creature_of
from engine.generate.parties import default_party
from engine.rules.registry import SYSTEMS

CELLAR = """\
# For Tuesday.
format = 1
name = "The cellar"
system = "xaos"
seed = 7
templates = [
  "dim",  # the lamp is low
]

[[party]]
creature = "ada-quill"
mark = "A"

# They come from the drain.
[[foes]]
creature = "giant-rat"  # hungry
mark = "r"
on = "~"

# The boss.
[[foes]]
creature = "thug"
name = "Knuckles"
mark = "x"
# He has been training.
attributes.strength = 3
attacks.club.damage = 4

[sides.foes]
courage = 0.25

[map]
drawing = '''
# # # # # # # #
 > A . 8 . r ~ #
# . . s x ~ r #
 # # # # # # # #
'''
legend.s = "statue"  # of the founder
# The end.
"""
FOES = '[[foes]]\ncreature = "thug"\n'


@pytest.fixture
def read(tmp_path):
    def saved_and_read(text):
        (tmp_path / "fight.toml").write_bytes(text.encode() if isinstance(text, str) else text)
        return read_encounter(tmp_path / "fight.toml")

    return saved_and_read


def test_letters_place_creatures_and_stats_are_adjusted_in_place(read):
    encounter = read(CELLAR)
    rats, boss = encounter.sides[1].troops
    assert (rats.count, rats.at) == (2, ((5, 1), (6, 2)))
    assert encounter.map.rows[1:3] == (">..8.~~#", "#..s.~~#")
    assert (encounter.seed, encounter.sides[1].courage) == ("7", 0.25)
    made = creature_of(load_library("xaos"), boss)
    assert (made.attributes.strength, made.attacks[0].damage) == (3, 4)
    assert made.attacks[0].id == "club"


def test_foes_alone_make_a_fight(read):
    assert read(FOES).sides[0].troops == default_party(load_library("xaos"))


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n ", "\n"),
        lambda text: text.replace(" > A . 8 . r ~ #", "\n\t>A.8.r~#  \n"),
        lambda text: text.replace("giant-rat", "Giant Rat").replace("ada-quill", "ADA"),
        lambda text: text.replace("[[foes]]", "[[Foes]]").replace("creature", "Creature"),
        lambda text: text.replace("s.strength", "s.Strength").replace("xaos", "Xaos"),
        lambda text: text.replace('mark = "x"', "at = [4, 2]").replace("s x", "s ."),
    ],
)
def test_a_file_reads_the_same_however_it_was_typed_and_saved(read, change):
    assert change(CELLAR) != CELLAR
    assert read(change(CELLAR)) == read(CELLAR)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("giant-rat", "giant-rot", r"foes 1 \(giant-rot\): .* Did you mean 'giant-rat'"),
        ("s.strength", "s.strenth", r"foes 2 \(Knuckles\): attributes: .* mean 'strength'"),
        ("strength = 3", 'strength = "3"', "strength: This must be a whole number .* no quotes"),
        ("strength = 3", "strength = 3000000000", "from -100 to 100"),
        ("attacks.club", "attacks.clubb", "no attack called 'clubb'. Did you mean 'club'"),
        ("club.damage = 4", 'club.ammunition = "arows"', "ammunition: .* mean 'arrows'"),
        ('on = "~"', "cuont = 2", "Did you mean 'count'"),
        ('on = "~"', "count = 1", "2 places, but its count is 1"),
        ('on = "~"', 'on = "#"', "no place to stand"),
        ('on = "~"', "count = 500", "at most 500 combatants"),
        ('mark = "A"', 'mark = "a"', "There is no 'a' in the map's drawing. There is a 'A'"),
        ('mark = "x"', 'mark = "r"', "already stands for something else"),
        ('mark = "A"', "arrives = 2", "party: A side needs someone who is there at the start"),
        ("s x ~ r #", "s x r #", r"Row 2 \(the top is 0\) has 7 hexes, and others have 8"),
        ("A . 8", "A q 8", r"'q' at \[2, 1\] is not in the legend"),
        ('"statue"', '["statue", "crate"]', "at most one ground, one feature"),
        ('"dim"', '"dimm"', "templates: .* Did you mean 'dim'"),
        ("courage = 0.25", "courage = nan", "sides.foes: courage: .* from 0 to 1"),
        ("courage = 0.25", 'aim = "leader"', "no troop with leader = true"),
        ("courage = 0.25", 'aim = "survive"', "how many rounds"),
        ("format = 1", "format = 2\nnovelty = 1", "Upgrade Brasshex"),
        ("seed = 7", "seed = seven", "not valid TOML.*line 5"),
        ("Knuckles", "Knuck\\u001bles", "cannot be printed"),
        ('creature = "thug"\nname', "name", "Name a `creature`, or give .* role"),
    ],
)
def test_a_fault_is_named_with_its_file_and_place(read, old, new, message):
    assert old in CELLAR
    with pytest.raises(BrasshexError, match=f"fight.toml: .*{message}"):
        read(CELLAR.replace(old, new))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"#" * 20_000_001, "at most 20 MB"),
        (lambda: FOES + "[map]\ndrawing = '''\n" + "." * 501 + "'''", "at most 500×500"),
        (lambda: FOES + "[map]\ndrawing = '''\n" + ".\n" * 501 + "'''", "at most 500×500"),
        (lambda: FOES * 501, "at most 500 combatants"),
        (lambda: "a = " + "[" * 5000, "nested too deeply"),
        (lambda: CELLAR.encode("utf-16"), "Save it again as UTF-8"),
        (lambda: "", "There are no foes"),
    ],
)
def test_what_is_past_a_limit_or_is_no_encounter_is_refused(read, make, message):
    with pytest.raises(BrasshexError, match=message):
        read(make())


def test_saving_over_a_file_keeps_its_comments_and_letters(read, tmp_path):
    encounter, file = read(CELLAR), tmp_path / "fight.toml"
    boss = encounter.sides[1].troops[1]
    foes = replace(encounter.sides[1], troops=(Troop(creature="wolf"), boss))
    changed = replace(encounter, sides=(encounter.sides[0], foes))
    with pytest.raises(BrasshexError, match="That name is taken"):
        write_encounter(changed, file)
    assert file.read_text() == CELLAR
    write_encounter(changed, file, replace=True)
    text = file.read_text()
    assert read_encounter(file) == changed
    assert text.startswith("# For Tuesday.\nformat = 1\n")
    assert '# The boss.\n[[foes]]\ncreature = "thug"\nname = "Knuckles"\nmark = "x"\n' in text
    assert "# He has been training.\nattributes.strength = 3\n" in text
    assert '"s" = "statue"  # of the founder\n' in text
    assert "# the lamp is low\ntemplates" in text
    assert text.endswith("\n# They come from the drain.\n# hungry\n# The end.\n")
    assert encounter_text(changed, over=text) == text
    assert [one.name for one in tmp_path.iterdir()] == ["fight.toml"]


@st.composite
def encounters(draw):
    system = draw(st.sampled_from(list(SYSTEMS)))
    library = load_library(system)
    words = st.text(st.characters(exclude_categories=("Cc", "Cs")), max_size=8)
    stats = {"courage": st.floats(0, 1), "name": words, "looks": st.lists(words, max_size=2)}
    troops = st.builds(
        Troop,
        creature=st.sampled_from(list(library.creatures)),
        count=st.integers(1, 6),
        name=words,
        leader=st.booleans(),
        templates=st.lists(st.sampled_from(list(library.traits)), max_size=2).map(tuple),
        gear=st.dictionaries(st.sampled_from(list(library.gear)), st.integers(0, 3), max_size=2),
        stats=st.fixed_dictionaries({}, optional=stats),
    )
    waves = st.lists(troops.map(lambda troop: replace(troop, arrives=2)), max_size=1)
    teams = st.builds(
        Team,
        troops=st.builds(lambda a, b: (*a, *b), st.lists(troops, min_size=1, max_size=2), waves),
        name=words,
        tactics=st.sampled_from(["full", "charge"]),
        courage=st.none() | st.floats(0, 1),
        surprised=st.booleans(),
    )
    encounter = Encounter(
        name=draw(words),
        system=system,
        seed=str(draw(st.integers(0, 99))),
        sides=(draw(teams), draw(teams)),
        map=Ground(
            kind=draw(st.sampled_from(["", "open", *library.sites])),
            light=draw(st.none() | st.integers(0, 3)),
        ),
        templates=tuple(draw(st.lists(st.sampled_from(list(library.templates)), max_size=4))),
        distance=draw(st.integers(1, 15)),
        quarter=draw(st.booleans()),
    )
    encounter = checked(library, encounter)
    return drawn(library, encounter) if draw(st.booleans()) else encounter


@given(encounters())
def test_what_is_written_reads_back_the_same(encounter):
    assert parse_encounter(encounter_text(encounter)) == encounter
