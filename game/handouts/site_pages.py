"""A booklet's pages on one site."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.entries.library import Library
from engine.entries.stories import Situation
from engine.play.gazetteer import Gazetteer, SitePlan
from game.handouts.site_key import SiteKey, letter_of
from game.handouts.stat_blocks import escaped
from game.lab.cast import counted, side_name
from game.wording import capital, listed, with_article


def stem_of(site: SitePlan) -> str:
    return f"site-{site.number:02}"


def cited(site: SitePlan) -> str:
    return f"{site.chapter.name} ({site.number})"


def facts(*rows: tuple[str, str]) -> str:
    """A list of headed facts, without those that are empty."""
    return "\n".join(f"- **{escaped(name)}:** {escaped(text)}" for name, text in rows if text)


def site_pages(library: Library, book: Gazetteer, site: SitePlan, key: SiteKey) -> Iterator[str]:
    chapter, words, stem = site.chapter, site.words, stem_of(site)
    situation, is_finale = library.situations[chapter.situation], site is book.finale
    templates = [library.templates[name] for name in site.scene.templates]
    part = {"road": "roadside scene", "finale": "finale"}.get(chapter.kind, f"{chapter.kind} site")
    yield f"### {site.number}. {escaped(capital(chapter.name))}"
    about = capital(part), library.sites[chapter.site].name, situation.name, chapter.difficulty
    yield f"*{escaped(' · '.join(map(capital, about)))}* · [Encounter]({stem}.toml)"
    yield "> " + escaped(" ".join([words(site.telling.brief), *(one.mood for one in templates)]))
    steps = [
        words(step.text) + f" ({letter_of(n)})" * bool(site.scene.objective.marks[n])
        for n, step in enumerate(situation.steps)
    ]
    reserve = [library.creatures[name].name for name in site.scene.reserve]
    waiting = [_some(name, reserve.count(name)) for name in dict.fromkeys(reserve)]
    find = library.gear.get(chapter.find)
    yield facts(
        ("Objective", f"{'. '.join(steps)}.{_pressures(situation)}"),
        ("Without a fight", _ways(library, site, is_finale=is_finale)),
        ("Held by", f"{_foes(library, site)}."),
        ("In reserve", f"{listed(waiting)}." * bool(waiting)),
        *((one.name, one.text) for one in templates),
        ("Success", words(site.telling.success) * (not is_finale)),
        ("Failure", words(site.telling.failure) * (not is_finale)),
        ("Find", f"{find.name}. {find.tactic.rstrip('.')}." if find else ""),
    )
    if prize := site.prize:
        yield f"**The prize.** {escaped(words(prize.text))}"
        yield facts(
            ("When it is won", words(prize.won)),
            ("At the finale, if won", words(prize.at_finale)),
            ("At the finale, if not", words(prize.missed)),
            ("In the epilogue", words(prize.epilogue)),
        )
    if is_finale:
        yield (
            "This is the finale for a party that has won no prize, with the clock at 0. Each tick"
            " and each alliance swells the guard, and old enemies and friends may join in."
        )
    yield f"![{escaped(capital(chapter.name))}]({stem}.svg)"
    yield "\n".join(
        f"{room.number}. **{escaped(capital(room.name))}.**"
        + "".join(f" *{name}:* {escaped(text)}." for name, text in key.contents(room))
        for room in key.rooms
    )


def _some(name: str, count: int) -> str:
    return counted(name, count) if count > 1 else with_article(name)


def _pressures(situation: Situation) -> str:
    siege = next((step.count for step in situation.steps if step.do == "survive"), 0)
    return (
        f" The party must last {siege} rounds." * bool(siege)
        + f" It fails after {situation.deadline} rounds." * bool(situation.deadline)
        + " The foes are hunting the party from the start." * situation.ambush
    )


def _ways(library: Library, site: SitePlan, *, is_finale: bool) -> str:
    chapter = site.chapter
    has_warden = any(troop.name == chapter.quarry for troop in site.encounter.sides[1].troops)
    talk = f"talk with {chapter.quarry}" + ", given their want or secret" * is_finale
    ways = [
        talk if way == "talk" else way
        for way in library.situations[chapter.situation].ways
        if (has_warden if way == "talk" else not is_finale)
    ]
    return f"{'; '.join(ways) or 'no way'}."


def _foes(library: Library, site: SitePlan) -> str:
    party, foes = site.encounter.sides
    unnamed = replace(site.encounter, sides=(party, replace(foes, name="")))
    return f"{library.factions[site.chapter.faction].name} ({side_name(library, unnamed, 1)})"
