"""The shapes of sites along the way: a goods yard, a moving train and open country."""

from itertools import pairwise

from engine.generate.canvas import COLUMNS, ROWS, Box, Canvas, cuts
from engine.hexes.grid import Cell

THICKETS = 13


def yard(canvas: Canvas) -> None:
    """Long lanes between strings of wagons, with sheds on one side and a dock on the other."""
    dice, quay = canvas.dice, ROWS - 5
    for left, right in pairwise(cuts(dice, 1, COLUMNS - 1, 10, 13)):
        canvas.carve(canvas.box(Box(left, 1, right - 1, quay)), canvas.new_area("hall"))
    for left, right in pairwise(cuts(dice, 0, COLUMNS + 2, 9, 12)):
        shed = Box(left, 0, right - 3, 4)
        canvas.fill(canvas.box(shed), "wall")
        canvas.carve(canvas.box(shed.inset()), canvas.new_area("room"))
    for top, bottom in ((7, 8), (11, 11), (14, 15)):
        for left, right in pairwise(cuts(dice, dice.between(3, 6), COLUMNS - 2, 7, 12)):
            if dice.chance(0.85):
                canvas.fill(canvas.box(Box(left, top, right - dice.between(2, 3), bottom)), "wall")
    canvas.fill(canvas.box(Box(1, quay + 1, COLUMNS - 2, ROWS - 2)), "channel")
    piers = canvas.new_area("passage")
    for left in (dice.between(3, 8), dice.between(15, 19), dice.between(26, 31)):
        canvas.carve(canvas.box(Box(left, quay + 1, left + 1, ROWS - 2)), piers)
    canvas.join(extra=1.0)


def train(canvas: Canvas) -> None:
    """Carriages end to end and one flat wagon, with a footboard down each side, over a drop."""
    grid, dice, middle = canvas.grid, canvas.dice, ROWS // 2
    canvas.railed = True
    canvas.fill(grid.cells, "channel")
    frame = Box(0, middle - 5, COLUMNS - 1, middle + 6)
    canvas.fill([cell for cell in canvas.box(frame) if dice.chance(0.8)], "edge")
    canvas.carve(canvas.box(frame.inset()), canvas.new_area("passage"))
    spans = list(pairwise(cuts(dice, 3, COLUMNS - 2, 7, 8)))
    flat = dice.between(1, len(spans) - 2)
    for number, (left, right) in enumerate(spans):
        car = Box(left, middle - 3, right - 2, middle + 3)
        if number == flat:
            canvas.carve(canvas.box(car), canvas.new_area("hall"))
            continue
        canvas.fill(canvas.box(car), "wall")
        canvas.carve(canvas.box(car.inset()), canvas.new_area("room"))
        doors = [grid.cell(car.left, middle), grid.cell(car.right, middle)]
        if dice.chance(0.5):
            doors.append(grid.cell(dice.between(car.left + 2, car.right - 2), car.bottom))
        canvas.fill(doors, "door")


def wilds(canvas: Canvas) -> None:
    """Open glades among thickets, with a track that fords a stream. There are no doors."""
    grid, dice = canvas.grid, canvas.dice
    inside = canvas.box(canvas.whole.inset())
    glades = [
        grid.cell(5 + 8 * x + dice.between(-1, 2), 5 + 12 * y + dice.between(-1, 1))
        for x in range(4)
        for y in range(2)
    ]
    glades = dice.shuffled(glades)
    areas = {c: canvas.new_area("hall" if n < 3 else "room") for n, c in enumerate(glades)}
    distances = {glade: grid.distances(glade) for glade in glades}
    for cell in inside:
        canvas.carve([cell], areas[min(glades, key=lambda glade: distances[glade][cell])])
    between = [cell for cell in grid.cells if all(far[cell] > 3 for far in distances.values())]
    for centre in dice.shuffled(between)[:THICKETS]:
        for lump in (centre, dice.choice(grid.disc(centre, 2))):
            canvas.fill(grid.disc(lump, 1), "wall")
    column = dice.between(12, COLUMNS - 13)
    rows = (1, 6, 11, 16, ROWS - 2)
    stream = _winding(canvas, [(column + dice.between(-2, 2), row) for row in rows])
    canvas.fill(stream, "channel")
    columns = (1, 9, 18, 27, COLUMNS - 2)
    track = _winding(canvas, [(x, ROWS // 2 + dice.between(-2, 2)) for x in columns])
    canvas.carve(track, canvas.new_area("passage"))
    fords = [cell for cell in stream if cell in track] + [stream[3], stream[-4]]
    canvas.fill(fords, "edge")


def _winding(canvas: Canvas, points: list[tuple[int, int]]) -> list[Cell]:
    grid = canvas.grid
    legs = pairwise(grid.cell(*point) for point in points)
    return list(dict.fromkeys(cell for a, b in legs for cell in grid.line(a, b)))
