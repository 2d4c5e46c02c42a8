"""What can be made out from where, through walls, smoke, gloom and haze."""

from functools import cached_property, lru_cache

from engine.hexes.grid import Cell, Grid
from engine.hexes.sight import Sight
from engine.hexes.zones import EVERYWHERE, Zone, cells_in, room_for, zone_with

GLOOM_REACH = (5, 9)
"""How far an unlit hex can be made out, in the dark and in dim light."""
WALL, SMOKE = 1, 2
"""The two ways to be opaque."""


class Optics:
    """For one unchanging map. `opaque` holds WALL or SMOKE, and `glow` how far each cell shines."""

    def __init__(self, grid: Grid, opaque: bytes, glow: bytes, light: int, haze: int) -> None:
        self._grid, self._glow, self._light, self._haze = grid, glow, light, haze
        self.sight = lru_cache(room_for(grid.size))(Sight(grid, opaque))
        self._smoke = zone_with(opaque, range(SMOKE, SMOKE + 1))
        self._clear = zone_with(opaque, range(1))
        self.view = lru_cache(room_for(grid.size))(self._view)
        self.seen_from = lru_cache(room_for(grid.size))(self._seen_from)

    @cached_property
    def lamplight(self) -> dict[Cell, float]:
        """The cells that lamps and fires reach, with a brightness from 0 to 1."""
        light: dict[Cell, float] = {}
        for lamp, reach in self._lamps():
            for cell in cells_in(self.sight(lamp) & self._grid.around(lamp, reach)):
                bright = 1 - self._grid.distance(lamp, cell) / (reach + 1)
                light[cell] = max(light.get(cell, 0.0), bright)
        return light

    @cached_property
    def lit(self) -> Zone:
        if self._light >= 2:
            return EVERYWHERE
        zone = 0
        for lamp, reach in self._lamps():
            zone |= self.sight(lamp) & self._grid.around(lamp, reach)
        return zone

    def _view(self, origin: Cell, night_vision: bool) -> Zone:
        """Every cell that can be made out from one."""
        view = self._clear_of_haze(origin)
        # Whoever stands in smoke that is only partly seen could not see back.
        for cell in cells_in(view & self._smoke) if self._smoke else ():
            if not self.sight(cell) >> origin & 1:
                view ^= 1 << cell
        return view if night_vision else view & (self.lit | self._through_gloom(origin))

    def _seen_from(self, cell: Cell, night_vision: bool) -> Zone:
        """The cells from which one can be made out. A shut door may be seen and not see back."""
        zone = self._clear_of_haze(cell) & self._clear
        return zone if night_vision or self.lit >> cell & 1 else zone & self._through_gloom(cell)

    def _clear_of_haze(self, cell: Cell) -> Zone:
        grid = self._grid
        return self.sight(cell) & (grid.around(cell, self._haze) if self._haze else grid.zone)

    def _through_gloom(self, cell: Cell) -> Zone:
        return self._grid.around(cell, GLOOM_REACH[self._light]) if self._light < 2 else EVERYWHERE

    def _lamps(self) -> list[tuple[Cell, int]]:
        return [(lamp, self._glow[lamp]) for lamp in cells_in(zone_with(self._glow, range(1, 256)))]
