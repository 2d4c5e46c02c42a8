"""The SVG shapes of a hex map. Each is drawn about the origin, and then put in its place."""

from html import escape
from math import sqrt

from engine.entries.places import Terrain
from game.colours import GOAL, SOOT, mix

RADIUS = 20
WIDE, HIGH = RADIUS * sqrt(3), RADIUS * 1.5
"""From one hex's centre to the next, across and down."""
CORNERS = (
    (WIDE / 2, RADIUS / 2),
    (WIDE / 2, -RADIUS / 2),
    (0, -RADIUS),
    (-WIDE / 2, -RADIUS / 2),
    (-WIDE / 2, RADIUS / 2),
    (0, RADIUS),
)
"""The edge from each to the next faces the grid's step of the same number."""
DEFINITIONS = '<defs><polygon id="hex" points="{}"/></defs>'.format(
    " ".join(f"{x:.2f},{y:.2f}" for x, y in CORNERS)
)

Point = tuple[float, float]

_TOKENS = (("#14607a", "#bff1ff"), ("#9c231c", "#ffe1db"))


def put(point: Point, *shapes: str) -> str:
    return f'<g transform="translate({point[0]:.1f} {point[1]:.1f})">{"".join(shapes)}</g>'


def text(words: str, size: float, ink: str, point: Point = (0, 0), style: str = "") -> str:
    """It is centred on the point's height, and unless the style says otherwise, across it."""
    safe = escape("".join(filter(str.isprintable, words)))
    place = f'x="{point[0]:.1f}" y="{point[1] + size * 0.35:.1f}"'
    return f'<text {place} font-size="{size}" fill="{ink}"{f" {style}" * bool(style)}>{safe}</text>'


def is_wall(kind: Terrain) -> bool:
    return kind.layer == "ground" and kind.opaque


def terrain(kind: Terrain, *, buried: bool = False) -> str:
    """A wall that is `buried` has only walls around it."""
    paint = kind.paint or SOOT
    if is_wall(kind):
        paint = mix(paint, SOOT, 0.7 if buried else 0.1)
        return f'<use href="#hex" fill="{paint}" stroke="{mix(paint, SOOT, 0.1)}"/>'
    if kind.layer == "ground":
        is_plain = kind.glyph in '·" '
        shape = f'<use href="#hex" fill="{paint}" stroke="{mix(paint, SOOT, 0.4)}"/>'
        return shape + text(kind.glyph, 16, kind.ink) * (not is_plain)
    if kind.layer == "overlay":
        shape = f'<use href="#hex" fill="{kind.paint or kind.ink}" opacity="0.55"/>'
    elif kind.opaque or not kind.cost:
        edge = f'stroke="{kind.ink}" stroke-opacity="0.6" stroke-width="{1 + kind.cover // 2}"'
        shape = f'<rect x="-12" y="-12" width="24" height="24" rx="5" fill="{paint}" {edge}/>'
    else:
        shape = ""
    return shape + text(kind.glyph, 16, kind.ink)


def secret(kind: Terrain) -> str:
    ring = f'fill="#2b1a3d" stroke="{GOAL}" stroke-width="2.5" stroke-dasharray="5 3"'
    return f'<use href="#hex" transform="scale(0.75)" {ring}/>' + text(kind.glyph, 16, GOAL)


def way_out() -> str:
    return '<use href="#hex" fill="#2f6b45" opacity="0.45"/>'


def token(mark: str, side: int, *, leader: bool, arrives: int) -> str:
    """The sides differ in shape as well as colour, for the sake of a grey print."""
    paint, ink = _TOKENS[side]
    style = f'fill="{SOOT if arrives else paint}" stroke="{ink}" stroke-width="2"'
    style += ' stroke-dasharray="4 3"' * bool(arrives)
    diamond = f'<path d="M0,-17 16,0 0,17 -16,0Z" stroke-linejoin="round" {style}/>'
    shapes = diamond if side else f'<circle r="14" {style}/>'
    shapes += text(mark, 16, "#ffffff", (0, -side), 'font-weight="bold"')
    if leader:
        shapes += text("★", 14, "#ffd75e", (-11, -11))
    if arrives:
        shapes += put((11, 10), f'<circle r="7" fill="{ink}"/>', text(str(arrives), 10, SOOT))
    return shapes


def badge(mark: str, paint: str, radius: float) -> str:
    disc = f'<circle r="{radius}" fill="{paint}" stroke="#ffffff" stroke-width="1.5"/>'
    return disc + text(mark, radius * 1.15, "#ffffff", (0, 0), 'font-weight="bold"')


def label(words: str, size: float, ink: str, point: Point, style: str) -> str:
    """Text with a dark edge, which can be read over anything."""
    edge = f'{style} stroke="{SOOT}" stroke-width="3.5" stroke-linejoin="round"'
    return text(words, size, SOOT, point, edge) + text(words, size, ink, point, style)
