"""A whole scenario for a game master: Markdown, maps, and an encounter for each site."""

from collections.abc import Iterator

from content.encounters import encounter_text
from engine.entries.encounters import Troop
from engine.entries.library import Library
from engine.play.gazetteer import Gazetteer, SitePlan, gazetteer
from engine.rules.registry import SYSTEMS
from engine.story.prose import span
from engine.world.state import Options
from game.handouts.markdown import conditions, stat_blocks
from game.handouts.region_map import region_map
from game.handouts.site_key import SiteKey
from game.handouts.site_pages import cited, facts, site_pages, stem_of
from game.handouts.stat_blocks import escaped
from game.handouts.svg import hex_map
from game.handouts.terrain_notes import notes
from game.wording import capital, listed, number_of

BOOKLET, REGION = "booklet.md", "region.svg"
_APPROACHES = {"sway": "reason", "bluff": "a good tale", "menace": "threats"}


def booklet_files(library: Library, options: Options) -> dict[str, str]:
    """The text of each file, by its name."""
    book = gazetteer(library, options)
    files = {REGION: region_map(library, book)}
    parts = [*_plot(library, options, book), *_region(library, book), *_clocks(library, book)]
    parts += [*_factions(library, book), *_people(library, book), *_clues(book), "## Sites"]
    for site in book.sites:
        key, stem = SiteKey(library, site), stem_of(site)
        parts += site_pages(library, book, site, key)
        files[f"{stem}.svg"] = hex_map(library, site.encounter, secrets=True, pins=key.pins())
        files[f"{stem}.toml"] = encounter_text(site.encounter)
    parts += _reference(library, options, book)
    parts += conditions(library, " ".join(parts))
    return {BOOKLET: "\n\n".join(filter(None, parts)) + "\n"} | files


def _plot(library: Library, options: Options, book: Gazetteer) -> Iterator[str]:
    plot, words = library.plots[book.story.plot], book.finale.words
    heroes = (troop.creature for troop in book.finale.encounter.sides[0].troops)
    party = listed([library.heroes[name].name for name in heroes if name in library.heroes])
    about = SYSTEMS[options.system][0], f"seed {options.seed}", f"{options.mode} mode", party
    yield f"# {escaped(book.story.title)}"
    yield f"*{escaped(' · '.join(about))}*"
    yield "## The plot"
    yield f"> {escaped(words(plot.opening))}"
    yield facts(
        ("The goal", words(plot.goal)),
        ("It begins", f"at {cited(book.sites[0])}, and ends at {cited(book.finale)}."),
        ("If the party wins", words(plot.finale.success)),
        ("If the villain is talked down", words(plot.parley)),
        ("If the party loses", words(plot.finale.failure)),
        ("If the clock fills", words(plot.too_late)),
    )


def _region(library: Library, book: Gazetteer) -> Iterator[str]:
    yield f"## {escaped(capital(book.region.name))}"
    yield f"![The region]({REGION})"
    rows = []
    for town in book.region.towns:
        wares = listed([library.gear[item].name for item in town.stock])
        quirk = book.finale.words(town.quirk.replace("$town", town.name))
        rows.append((town.name, quirk + f" For sale: {wares}." * bool(wares)))
    yield facts(*rows)


def _clocks(library: Library, book: Gazetteer) -> Iterator[str]:
    story, plot, words = book.story, library.plots[book.story.plot], book.finale.words
    size, count = story.clock_size, len(plot.portents)
    yield "## Clocks"
    yield (
        f"Every clock ticks once in {span(story.tick_hours)}, whatever the party does."
        " A setback adds a tick to the villain's."
    )
    yield f"### {escaped(words(plot.clock))} {'□' * size}"
    ticks = (-(-number * size // (count + 1)) for number in range(1, count + 1))
    portents = zip(ticks, plot.portents, strict=True)
    yield facts(*((f"At {n}", words(t)) for n, t in portents), (f"At {size}", "It is too late."))
    for plan in story.plans:
        scheme, site = library.schemes[plan.scheme], book.site_of(plan.chapter)
        yield f"### {escaped(site.words(scheme.name))} {'□' * plan.size}"
        yield escaped(f"{site.words(scheme.text)} It can be stopped at {cited(site)}.")
        yield facts(
            (f"At {plan.size}", site.words(scheme.news)),
            ("In the epilogue, if stopped", site.words(scheme.if_stopped)),
            ("If it came to pass", site.words(scheme.if_not)),
        )


def _factions(library: Library, book: Gazetteer) -> Iterator[str]:
    story = book.story
    heads = {story.faction: story.villain} | {plan.faction: plan.chief for plan in story.plans}
    rows = []
    for name in dict.fromkeys([*heads, *(site.chapter.faction for site in book.sites)]):
        faction = library.factions[name]
        held = listed([cited(site) for site in book.sites if site.chapter.faction == name])
        led = f"Led by {heads[name]}. " if name in heads else ""
        rows.append((capital(faction.name), f"{faction.text} {led}Found at {held}."))
    yield "## Factions"
    yield facts(*rows)


def _people(library: Library, book: Gazetteer) -> Iterator[str]:
    yield "## People"
    yield "A want or a secret, once the party has learnt it, is leverage in talk."
    for person, want, secret in book.people:
        manner = library.manners[person.manner]
        soft, proof = _APPROACHES[manner.soft_on], _APPROACHES[manner.proof_against]
        kind = library.creatures[person.kind].name
        yield f"### {escaped(person.name)}"
        yield f"*{escaped(capital(person.about))}.* Stat block: {escaped(kind)}."
        yield facts(
            ("Wants", f"{want}."),
            ("Secret", f"{secret}."),
            ("Manner", f"{manner.text}. Open to {soft}, and proof against {proof}."),
        )


def _clues(book: Gazetteer) -> Iterator[str]:
    def leads(site: SitePlan) -> list[SitePlan]:
        return [book.site_of(number) for number in site.chapter.clues]

    rows = [["Site", "What leads to it", "Where it leads"], ["---"] * 3]
    for site in book.sites:
        sources = [cited(one) for one in book.sites if any(to is site for to in leads(one))]
        sources += _other_ways(book, site)
        cells = cited(site), "; ".join(sources), "; ".join(map(cited, leads(site))) or "nowhere"
        rows.append([escaped(capital(cell)) for cell in cells])
    yield "## The web of clues"
    yield (
        "A success gives all of a site's clues, and a failure only the first. Rumours and prisoners"
        " can tell of any site but the finale, and the party finds any of those that it passes."
    )
    yield "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _other_ways(book: Gazetteer, site: SitePlan) -> list[str]:
    kind, needs = site.chapter.kind, site.chapter.needs
    if site is book.sites[0]:
        return ["the opening"]
    if kind == "finale":
        return [f"it takes {number_of(needs, 'clue')}" if needs else "it is known from the start"]
    return {"scheme": ["news, as its clock ticks"], "road": ["trouble on the road"]}.get(kind, [])


def _reference(library: Library, options: Options, book: Gazetteer) -> Iterator[str]:
    """The foes come first, and nobody is given twice."""
    kinds = [troop.creature for site in book.sites for troop in site.encounter.sides[1].troops]
    kinds += [name for site in book.sites for name in site.scene.reserve]
    kinds += [one.person.kind for one in book.people]
    kinds += [troop.creature for site in book.sites for troop in site.encounter.sides[0].troops]
    yield "## Stat blocks"
    yield "These numbers leave out a scene's effects."
    yield stat_blocks(library, options.system, [Troop(creature=kind) for kind in kinds])
    maps = (site.scene.map for site in book.sites)
    names = {name for plan in maps for name in (*plan.palette, *plan.hidden.values()) if name}
    used = sorted((library.terrain[name] for name in names), key=lambda kind: (kind.name, kind.id))
    yield "## Terrain"
    yield facts(*dict.fromkeys((capital(kind.name), notes(library, kind)) for kind in used))
