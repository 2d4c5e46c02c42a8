"""A scenario's region as a picture, with nothing under fog."""

from collections.abc import Iterator
from itertools import product

from engine.entries.library import Library
from engine.hexes.grid import NOWHERE, Cell
from engine.play.gazetteer import Gazetteer, SitePlan
from engine.world.country import Countryside
from engine.world.region import MILES, Town
from game.colours import PAPER, SOOT, mix
from game.handouts import hex_art as art
from game.handouts.hex_art import HIGH, WIDE, Point, put, text
from game.handouts.svg import KeyEntry, Section, centre_of, sheet
from game.wording import capital

SITE_KINDS = {
    "plot": ("#8a45b8", "a site of the plot"),
    "scheme": ("#1f7f78", "a scheme can be stopped here"),
    "finale": ("#cf2f24", "the finale"),
}
_TOWN = "#ffc94d"
_STROKES = {
    "road": (
        f'stroke="{SOOT}" stroke-width="6" opacity="0.5"',
        'stroke="#e8cf94" stroke-width="3"',
    ),
    "rail": (
        f'stroke="{SOOT}" stroke-width="6"',
        'stroke="#f0ead8" stroke-width="2.5" stroke-dasharray="6 6"',
    ),
}
_LETTER = 0.6
"""A letter's width, as a share of its height."""

Box = tuple[float, float, float, float]


def region_map(library: Library, book: Gazetteer) -> str:
    country, region = Countryside(library, book.region), book.region
    grid = country.grid
    sites = [site for site in book.sites if site.chapter.cell != NOWHERE]
    board = [put(centre_of(grid, cell), _ground(country, cell)) for cell in grid.cells]
    board += [_way(part, "".join(_links(country, part))) for part in _STROKES]
    board += [put(centre_of(grid, town.cell), _town(region.towns, town)) for town in region.towns]
    board += [put(centre_of(grid, site.chapter.cell), _site(site)) for site in sites]
    board += _labels(country, sites)
    facts = book.story.title, f"A hex is {MILES} miles", "For the GM only"
    return sheet(capital(region.name), facts, grid, board, _key(country, sites))


def _ground(country: Countryside, cell: Cell) -> str:
    land = country.ground(cell)
    paint = land.paint or SOOT
    shape = f'<use href="#hex" fill="{paint}" stroke="{mix(paint, SOOT, 0.25)}"/>'
    return shape + text(land.glyph, 15, mix(land.ink, paint, 0.45))


def _way(part: str, path: str) -> str:
    strokes = _STROKES[part]
    return "".join(f'<path d="{path}" fill="none" stroke-linejoin="round" {s}/>' for s in strokes)


def _links(country: Countryside, part: str) -> Iterator[str]:
    """From each hex of a way to the next, without the little triangles that a bend would make."""
    grid, towns = country.grid, country.region.towns
    parts = {c: kind.part for c in grid.cells if (kind := country.kinds[country.map.overlays[c]])}
    own = {cell for cell in parts if parts[cell] == part}
    shared = {cell for cell in parts if parts[cell] == "bridge"}
    shared |= {town.cell for town in towns if town.has_station or part == "road"}
    if part == "road":
        # A hex holds one way, so a road that ends beside the railway goes on along or over it.
        ends = (c for c in own | shared if len((own | shared).intersection(grid.neighbours(c))) < 2)
        shared |= {n for end in ends if end in own for n in grid.neighbours(end) if n in parts}
    linked: dict[Cell, set[Cell]] = {cell: set() for cell in own | shared}
    for cell in sorted(own) + sorted(shared):
        for near in grid.neighbours(cell):
            is_way = near in linked and (cell in own or bool(linked[cell] and linked[near]))
            if is_way and near not in linked[cell] and linked[cell].isdisjoint(linked[near]):
                linked[cell].add(near)
                linked[near].add(cell)
                (x1, y1), (x2, y2) = centre_of(grid, cell), centre_of(grid, near)
                yield f"M{x1:.1f},{y1:.1f} {x2:.1f},{y2:.1f}"


def _town(towns: list[Town], town: Town) -> str:
    half = 13 if town is towns[0] else 10
    box = f'x="-{half}" y="-{half}" width="{2 * half}" height="{2 * half}" rx="3"'
    square = f'<rect {box} fill="{_TOWN}" stroke="{SOOT}" stroke-width="2"/>'
    return square + text("⌂", 1.5 * half, SOOT, (0, -1))


def _site(site: SitePlan) -> str:
    return art.badge(str(site.number), SITE_KINDS[site.chapter.kind][0], 13)


def _labels(country: Countryside, sites: list[SitePlan]) -> Iterator[str]:
    """Places are named wherever there is most room. A tract with no room goes unnamed."""
    grid, plan = country.grid, country.map
    places = [(town.cell, town.name, _TOWN) for town in country.region.towns]
    places += [(site.chapter.cell, capital(site.chapter.name), "#ffffff") for site in sites]
    taken = [_box(centre_of(grid, cell), 28, 28) for cell, _, _ in places]
    right, bottom = (grid.columns - 0.5) * WIDE + WIDE / 2, (grid.rows - 1) * HIGH + HIGH

    def crowding(box: Box) -> float:
        is_off = box[0] < -WIDE or box[2] > right + WIDE / 2 or box[1] < -HIGH or box[3] > bottom
        return sum(_overlap(box, other) for other in taken) + 1e6 * is_off

    def fit(words: str, size: int, spots: list[Point]) -> tuple[Point, Box]:
        boxes = ((spot, _box(spot, _LETTER * size * len(words), size + 4)) for spot in spots)
        return min(boxes, key=lambda one: crowding(one[1]))

    for cell, name, ink in places:
        (x, y), reach = centre_of(grid, cell), _LETTER * 6 * len(name)
        spots = [(x + across, y + down) for across, down in product((0, reach, -reach), (24, -24))]
        spot, box = fit(name, 12, [*spots, (x + reach + 18, y), (x - reach - 18, y)])
        taken.append(box)
        yield art.label(name, 12, ink, spot, 'font-weight="bold"')
    for area, name in enumerate(plan.area_names):
        cells = [cell for cell in grid.cells if name and plan.areas[cell] == area]
        spots = [centre_of(grid, cell) for cell in cells]
        if spots and name != country.ground(cells[0]).name:
            x, y = (sum(axis) / len(spots) for axis in zip(*spots, strict=True))
            spots.sort(key=lambda spot: (spot[0] - x) ** 2 + (spot[1] - y) ** 2)
            spot, box = fit(name, 11, spots)
            if not crowding(box):
                taken.append(box)
                yield art.label(capital(name), 11, PAPER, spot, 'font-style="italic"')


def _box(centre: Point, width: float, height: float) -> Box:
    x, y = centre
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def _overlap(a: Box, b: Box) -> float:
    return max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0, min(a[3], b[3]) - max(a[1], b[1]))


def _key(country: Countryside, sites: list[SitePlan]) -> list[Section]:
    towns, lands = country.region.towns, {kind.part: kind for kind in country.kinds if kind}
    samples = {country.ground(cell).name: cell for cell in country.grid.cells}
    going: list[KeyEntry] = [
        (_ground(country, cell), name, _pace(country.ground(cell).slowness))
        for name, cell in sorted(samples.items())
    ]
    ways = (land for part, land in lands.items() if part in _STROKES)
    going += [(_way(land.part, "M-16,0 16,0"), land.name, _pace(land.slowness)) for land in ways]
    return [
        ("Sites", [(_site(s), s.chapter.name, SITE_KINDS[s.chapter.kind][1]) for s in sites]),
        (
            "Settlements",
            [(_town(towns, t), t.name, "has a station" * t.has_station) for t in towns],
        ),
        ("Going", going),
    ]


def _pace(slowness: float) -> str:
    return f"time ×{slowness:g}" if slowness else "cannot be crossed"
