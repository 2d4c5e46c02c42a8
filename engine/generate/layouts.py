"""The shapes of sites. Each draws floors and channels; doors, bridges and exits follow."""

from collections.abc import Callable, Mapping
from itertools import pairwise

from engine.dice.stream import Dice
from engine.entries.places import Layout
from engine.generate.canvas import COLUMNS, ROWS, Box, Canvas, cuts
from engine.generate.outdoors import train, wilds, yard
from engine.hexes.grid import Cell


def draw(layout: Layout, dice: Dice) -> Canvas:
    """Draws until there is a loop, which the first try nearly always has."""
    while True:
        canvas = Canvas(dice)
        _LAYOUTS[layout](canvas)
        canvas.finish()
        if canvas.has_loop():
            return canvas


def streets(canvas: Canvas) -> None:
    """Blocks of buildings between lanes, with a square or two and a canal."""
    dice = canvas.dice
    canvas.carve(canvas.box(canvas.whole), canvas.new_area("passage"))
    columns, rows = cuts(dice, 0, COLUMNS + 1, 8, 10), cuts(dice, 0, ROWS + 1, 7, 9)
    blocks = [
        Box(left, top, right - 3, bottom - 3)
        for left, right in pairwise(columns)
        for top, bottom in pairwise(rows)
    ]
    for index, block in enumerate(dice.shuffled(blocks)):
        block = block._replace(
            right=COLUMNS - 1 if block.right >= COLUMNS - 3 else block.right,
            bottom=ROWS - 1 if block.bottom >= ROWS - 3 else block.bottom,
        )
        if index < 3:
            canvas.carve(canvas.box(block), canvas.new_area("hall"))
            continue
        canvas.fill(canvas.box(block), "wall")
        if index % 4:
            canvas.carve(canvas.box(block.inset()), canvas.new_area("room"))
    canal = dice.choice(columns[2:-1] or columns[1:]) - 1
    canvas.fill(canvas.box(Box(canal, 1, canal, ROWS - 2)), "channel")
    for row in rows[1:-1]:
        canvas.fill(canvas.box(Box(canal, row - 2, canal, row - 1)), "edge")
    canvas.join(extra=0.5)


def works(canvas: Canvas) -> None:
    """Great halls crossed by channels, between two ranges of workshops."""
    dice = canvas.dice
    top, bottom = dice.between(4, 6), ROWS - 1 - dice.between(4, 6)
    for first, last in ((0, top), (bottom, ROWS - 1)):
        for left, right in pairwise(cuts(dice, 0, COLUMNS - 1, 5, 9)):
            if dice.chance(0.85):
                room = Box(left, first, right, last).inset()
                canvas.carve(canvas.box(room), canvas.new_area("room"))
    for left, right in pairwise(cuts(dice, 0, COLUMNS - 1, 11, 17)):
        hall = Box(left, top, right, bottom).inset()
        canvas.carve(canvas.box(hall), canvas.new_area("hall"))
        if dice.chance(0.7):
            row = dice.between(hall.top + 3, hall.bottom - 3)
            canvas.fill(canvas.box(Box(hall.left + 2, row, hall.right - 2, row)), "channel")
            middle = dice.between(hall.left + 4, hall.right - 4)
            canvas.fill(canvas.box(Box(middle, row, middle + 1, row)), "edge")
    canvas.join(extra=0.7)


def house(canvas: Canvas) -> None:
    """Two wings of rooms along corridors, either side of a great hall, behind a garden."""
    dice = canvas.dice
    front = ROWS - 1 - dice.between(4, 5)
    garden = Box(1, front + 1, COLUMNS - 2, ROWS - 2)
    canvas.carve(canvas.box(garden), canvas.new_area("hall"))
    pond = canvas.grid.cell(dice.choice((7, COLUMNS - 8)), front + 3)
    canvas.fill([pond - 1, pond, pond + 1], "channel")
    left = dice.between(12, 15)
    right = left + dice.between(8, 9)
    back = dice.between(4, 6)
    canvas.carve(canvas.box(Box(left, back, right, front).inset()), canvas.new_area("hall"))
    canvas.carve(canvas.box(Box(left, 0, right, back).inset()), canvas.new_area("room"))
    for start, end in ((0, left), (right, COLUMNS - 1)):
        row = dice.between(7, front - 8)
        corridor = Box(start + 1, row, end - 1, row + 1)
        canvas.carve(canvas.box(corridor), canvas.new_area("passage"))
        for first, last in ((0, row - 1), (row + 2, front)):
            for a, b in pairwise(cuts(dice, start, end, 5, 8)):
                canvas.carve(canvas.box(Box(a, first, b, last).inset()), canvas.new_area("room"))
    canvas.join(extra=0.55)


def tunnels(canvas: Canvas) -> None:
    """Six-sided chambers joined by culverts, most with a channel between two ledges."""
    grid, dice = canvas.grid, canvas.dice
    centres, links = _web(canvas, jitter=1)
    passage = canvas.new_area("passage")
    for a, b in links:
        line = grid.line(a, b)
        wide = dice.chance(0.7)
        canvas.carve((c for cell in line for c in grid.disc(cell, wide)), passage, over=False)
        canvas.fill(line if wide else (), "channel")
    for centre in centres:
        radius = dice.between(2, 3)
        canvas.carve(grid.disc(centre, radius), canvas.new_area("hall" if radius > 2 else "room"))
    canvas.join(extra=0.3)


def caves(canvas: Canvas) -> None:
    """Lumpy caverns joined by winding ways, with chasms in the largest."""
    grid, dice = canvas.grid, canvas.dice
    centres, links = _web(canvas, jitter=2)
    for centre in centres:
        lumps = dice.between(2, 6)
        area = canvas.new_area("hall" if lumps > 3 else "room")
        for _ in range(lumps):
            canvas.carve(grid.disc(dice.choice(grid.disc(centre, 2)), dice.between(1, 2)), area)
        canvas.carve(grid.disc(centre, 1), area)
    passage = canvas.new_area("passage")
    for a, b in links:
        bend = dice.choice(grid.disc(grid.line(a, b)[grid.distance(a, b) // 2], 2))
        for cell in (*grid.line(a, bend), *grid.line(bend, b)):
            canvas.carve((cell, cell + dice.choice(grid.steps)), passage, over=False)
    for centre in dice.shuffled(centres)[:4]:
        crack = [centre, centre + dice.choice(grid.steps)]
        if all(canvas.stuff.get(c) == "floor" for cell in crack for c in grid.neighbours(cell)):
            canvas.fill(crack, "channel")
    canvas.join(extra=0.0)


def deck(canvas: Canvas) -> None:
    """A hull in the open air, pointed at the bow, with cabins astern and amidships."""
    grid, dice = canvas.grid, canvas.dice
    canvas.railed = True
    canvas.fill(grid.cells, "channel")
    middle, beam = ROWS // 2, dice.between(7, 8)
    decks = [canvas.new_area("hall") for _ in range(3)]
    for cell in grid.cells:
        x, y = grid.position(cell)
        off = abs(y - middle)
        across = 2 * x + y % 2
        if off <= beam and 4 + max(0, off - 4) <= across <= 2 * COLUMNS - 5 - off * off * 2 // 5:
            canvas.carve([cell], decks[min(2, x // 12)])
    hull = [cell for cell in grid.cells if canvas.stuff[cell] == "floor"]
    rim = [c for c in hull if any(canvas.stuff.get(n) == "channel" for n in grid.neighbours(c))]
    canvas.fill([cell for cell in rim if dice.chance(0.88)], "edge")
    houses = [Box(5, middle - 4, 11, middle + 4)]
    left = dice.between(15, 17)
    houses.append(Box(left, middle - dice.between(2, 3), left + 6, middle + dice.between(2, 3)))
    for cabin in houses:
        canvas.fill(canvas.box(cabin), "wall")
    stern = houses[0]
    for cabin in (stern._replace(bottom=middle), stern._replace(top=middle), houses[1]):
        canvas.carve(canvas.box(cabin.inset()), canvas.new_area("room"))
    canvas.join(extra=1.0)


def _web(canvas: Canvas, jitter: int) -> tuple[list[Cell], list[tuple[Cell, Cell]]]:
    """Twelve places on a loose grid. A ring joins the outer ones, so there is always a loop."""
    dice = canvas.dice
    centres = [
        canvas.grid.cell(4 + 9 * x + dice.between(-jitter, jitter), 4 + 7 * y + dice.between(-1, 1))
        for y in range(3)
        for x in range(4)
    ]
    ring = (0, 1, 2, 3, 7, 11, 10, 9, 8, 4, 0)
    links = dice.shuffled(list(pairwise(ring)))[1:]
    links += [(4, 5), (5, 6), (6, 7), dice.choice(((1, 5), (2, 6))), dice.choice(((5, 9), (6, 10)))]
    return centres, [(centres[a], centres[b]) for a, b in links]


_LAYOUTS: Mapping[Layout, Callable[[Canvas], None]] = {
    "streets": streets,
    "works": works,
    "house": house,
    "tunnels": tunnels,
    "caves": caves,
    "deck": deck,
    "yard": yard,
    "train": train,
    "wilds": wilds,
}
