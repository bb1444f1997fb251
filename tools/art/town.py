"""Skirmish's town. Each building shows its trade in its yard, on the side that the camera starts on."""

from masonry import (Plot, banner, barrel, battlements, chimney, door, fence, flag, hall, logs, posts, roof, sack, slit,
                     window, yard)
from model import TEAM, Model, Paint
from palette import (BRASS, CREAM, EMBER, GOLD, GUNMETAL, HAY, HIDE, LEAF, LEATHER, SHADOW, SILVER, SLATE, STEEL, STONE,
                     STONE_DARK, WOOD, WOOD_DARK)
from solids import Solid, box, lathe, rod, slab


def _nugget(size: float) -> Solid:
    return lathe([(0.7, -0.3), (1.0, 0.45), (0.45, 1.15), (0.0, 1.3)], 5).stretched(size, size, size)


def _disc(radius: float, thickness: float, sides: int = 8) -> Solid:
    """Faces +Z."""
    return lathe([(radius, 0.0), (radius, thickness)], sides).turned(x=90)


def house() -> Model:
    plot = yard(3.9, 3.9)
    home = plot.at(0, 0, -0.2)
    hall(home, 2.9, 2.9, 2.0, 1.5)
    for index, (side, _) in enumerate(home.sides(2.9, 2.9)):
        window(side.at(0.7 if index == 0 else 0.0, 0.95, 0))
    door(home.at(-0.55, 0, 1.45), 0.75, 1.55)
    chimney(home.at(0.85, 2.2, -0.7), 1.5, 0.45)
    plot.add(box(0.9, 0.25, 0.35).at(0.75, 0, 1.55), WOOD_DARK)
    plot.add(box(0.8, 0.25, 0.3, taper=0.7).at(0.75, 0.25, 1.55), LEAF)
    return plot.model


def storehouse() -> Model:
    plot = yard(3.9, 3.9)
    shed = plot.at(0, 0, -0.85)
    hall(shed.at(0, 0, 0, 90), 1.8, 3.2, 1.9, 0.9, WOOD, HAY)
    door(shed.at(0, 0, 0.9), 1.1, 1.5, SHADOW)
    plot.add(box(1.7, 0.07, 1.0).turned(x=16).at(0, 1.75, 0.65), TEAM)
    logs(plot.at(-1.2, 0, 1.05), 1.4)
    plot.add(box(0.95, 0.5, 0.8).at(1.2, 0, 1.3), WOOD_DARK)
    for x, z in ((1.02, 1.25), (1.38, 1.38)):
        plot.add(_nugget(0.28).at(x, 0.5, z), GOLD)
    sack(plot.at(0.3, 0, 1.45))
    barrel(plot.at(1.4, 0, 0.5))
    flag(shed.at(-1.4, 2.8, 0), 1.1, 0.7)
    return plot.model


def barracks() -> Model:
    plot = yard(5.9, 5.9)
    hall(plot.at(0.5, 0, -1.25, 90), 2.8, 4.2, 2.5, 1.5, STONE)
    door(plot.at(0.8, 0, 0.15), 1.1, 1.9)
    for x in (-0.3, 1.9):
        plot.add(_disc(0.38, 0.1).at(x, 1.5, 0.15), TEAM)
        plot.add(_disc(0.12, 0.16, 5).at(x, 1.5, 0.15), BRASS)
        window(plot.at(x, 1.2, -2.65, 180))
    tower = plot.at(-1.8, 0, -0.5)
    tower.add(box(1.9, 4.2, 1.9, taper=0.92), STONE)
    battlements(tower.at(0, 4.2, 0), 2.2, 2.2)
    banner(tower.at(0, 3.6, 0.92), 0.9, 2.1)
    slit(tower.at(-0.9, 2.4, 0, 90))
    flag(tower.at(0, 4.5, 0))
    rack = plot.at(-1.7, 0, 2.0)
    fence(rack.at(-0.8, 0, 0), 1.6)
    for x in (-0.5, -0.17, 0.17, 0.5):
        rack.add(rod((x, 0, 0.4), (x, 1.6, -0.2), 0.045), WOOD)
        rack.add(rod((x, 1.55, -0.18), (x, 2.0, -0.35), 0.11, 0.0), SILVER)
    target = plot.at(2.0, 0, 1.9, -20)
    target.add(rod((0, 0, -0.5), (0, 1.0, -0.1), 0.08), WOOD_DARK)
    for ring, paint in enumerate((HAY, TEAM, CREAM, TEAM)):
        target.add(_disc(0.7 - 0.17 * ring, 0.14 + 0.02 * ring, 10).turned(x=-28).at(0, 0.7, 0), paint)
    return plot.model


def _horse(plot: Plot, coat: Paint) -> None:
    plot.add(lathe([(0.2, -0.8), (0.35, -0.5), (0.35, 0.45), (0.2, 0.75)], 6, True).turned(x=90).at(0, 1.0, 0), coat)
    plot.add(rod((0, 1.05, 0.5), (0, 1.7, 0.9), 0.26, 0.16, 6), coat)
    plot.add(rod((0, 1.75, 0.8), (0, 1.42, 1.35), 0.21, 0.13), coat)
    plot.add(slab([(0.3, 1.3), (0.55, 1.3), (0.88, 1.92), (0.62, 1.86)], 0.1).turned(y=-90), LEATHER)
    plot.add(rod((0, 1.15, -0.75), (0, 0.5, -1.0), 0.07, 0.13), LEATHER)
    for side, length in plot.sides(0.4, 1.0):
        side.add(rod((length / 2, 0, 0), (length / 2, 0.9, 0), 0.09, 0.14), coat)


def stable() -> Model:
    plot = yard(5.9, 5.9)
    hall(plot.at(0, 0, -1.5, 90), 2.4, 5.0, 2.1, 1.2, WOOD)
    for x in (-1.6, 0.0, 1.6):
        door(plot.at(x, 0, -0.3), 0.95, 1.6, SHADOW)
        plot.add(box(0.95, 0.75, 0.4).at(x, 0, -0.3), WOOD)
    loft = plot.at(0, 2.4, -1.0)
    loft.add(slab([(-0.7, 0.0), (0.7, 0.0), (0.7, 0.8), (0.0, 1.45), (-0.7, 0.8)], 1.5), CREAM)
    loft.add(box(0.6, 0.6, 0.1).at(0, 0.25, 0.75), HAY)
    roof(loft.at(0, 0.8, 0), 1.4, 1.3, 0.65)
    fence(plot.at(-2.7, 0, 2.7), 3.3)
    for x in (-2.7, 2.7):
        fence(plot.at(x, 0, 2.7, 90), 2.8)
    _horse(plot.at(-1.1, 0, 1.45, 80), CREAM)
    plot.add(lathe([(0.7, 0.0), (0.72, 0.5), (0.4, 1.05), (0.0, 1.3)], 7).at(1.85, 0, 1.6), HAY)
    return plot.model


def forge() -> Model:
    plot = yard(4.9, 4.9, STONE_DARK)
    hall(plot.at(-0.95, 0, -0.55), 2.4, 3.2, 2.1, 1.3, STONE)
    door(plot.at(-0.95, 0, 1.05), 0.85, 1.6)
    window(plot.at(-2.15, 1.0, -0.5, 270))
    furnace = plot.at(1.3, 0, -0.6)
    furnace.add(box(2.0, 1.7, 2.2, taper=0.85, bevel=0.25), SLATE)
    furnace.add(box(1.7, 1.0, 1.87, taper=0.55, bevel=0.2).at(0, 1.7, 0), SLATE)
    chimney(furnace.at(0, 2.6, 0), 2.2, 0.8)
    door(furnace.at(0, 0.2, 1.02), 0.95, 1.05, EMBER)
    furnace.add(box(1.2, 0.3, 0.55).at(0, 0, 1.3), EMBER)
    anvil = plot.at(0.7, 0, 1.75)
    anvil.add(lathe([(0.42, 0.0), (0.36, 0.4)], 7), WOOD)
    anvil.add(box(0.5, 0.28, 0.36, taper=0.55).at(0, 0.4, 0), GUNMETAL)
    anvil.add(slab([(-0.35, 0.66), (0.25, 0.66), (0.7, 0.92), (-0.45, 0.92)], 0.36), STEEL)
    barrel(plot.at(1.9, 0, 1.8))
    return plot.model


def workshop() -> Model:
    plot = yard(5.9, 5.9)
    barn = plot.at(-0.9, 0, -0.7)
    hall(barn, 3.4, 3.8, 2.7, 1.5, WOOD)
    door(barn.at(0, 0, 1.9), 2.2, 2.45, SHADOW)
    barn.add(_disc(0.45, 0.14).at(0, 3.2, 1.9), STEEL)
    for angle in (0, 45, 90, 135):  # a cog
        barn.add(box(0.2, 1.2, 0.14).at(0, -0.6, 0).turned(z=angle).at(0, 3.2, 1.96), STEEL)
    crane = plot.at(2.0, 0, -1.2)
    crane.add(box(0.34, 5.2, 0.34), WOOD_DARK)
    crane.add(rod((0, 4.6, -1.1), (0, 5.3, 2.7), 0.17), WOOD)
    crane.add(rod((0, 3.0, 0), (0, 5.0, 1.5), 0.11), WOOD)
    crane.add(box(0.7, 0.7, 0.7).at(0, 4.0, -1.0), TEAM)
    crane.add(rod((0, 5.2, 2.5), (0, 3.1, 2.5), 0.04), CREAM)
    crane.add(_nugget(0.45).at(0, 2.6, 2.5), SLATE)
    crane.add(_disc(1.05, 0.4, 10).turned(y=90).at(0.25, 1.1, 0), WOOD)
    logs(plot.at(1.7, 0, 2.0, 90), 2.0)
    for x, y, z in ((-2.3, 0.1, 2.2), (-1.7, 0.1, 2.35), (-2.0, 0.1, 1.8), (-2.0, 0.5, 2.1)):
        plot.add(_nugget(0.34).at(x, y, z), SLATE)
    return plot.model


def _stall(plot: Plot, goods: tuple[Paint, Paint, Paint], width: float) -> None:
    posts(plot, width - 0.2, 1.2, 1.9)
    plot.add(box(width - 0.2, 0.7, 0.7).at(0, 0, 0.55), WOOD)
    for index, paint in enumerate(goods):
        plot.add(_nugget(0.26).at(0.28 * width * (index - 1), 0.72, 0.65), paint)
    stripes = 2 * round(width) + 1
    for index in range(stripes):
        canvas = slab([(-0.75, 1.85), (0.75, 1.85), (0.75, 2.0), (0.0, 2.5), (-0.75, 2.0)], width / stripes)
        plot.add(canvas.turned(y=90).at(width * ((index + 0.5) / stripes - 0.5), 0, 0), CREAM if index % 2 else TEAM)


def market() -> Model:
    plot = yard(4.9, 4.9, STONE)
    _stall(plot.at(0.3, 0, -1.55), (GOLD, LEAF, EMBER), 3.6)
    _stall(plot.at(-1.6, 0, 1.0, 90), (EMBER, HIDE, LEAF), 2.2)
    plot.add(box(1.0, 0.55, 0.7).at(1.3, 0, 1.4), WOOD_DARK)
    plot.add(box(0.85, 0.3, 0.55, taper=0.4).at(1.3, 0.55, 1.4), GOLD)
    barrel(plot.at(1.85, 0, 0.4))
    sack(plot.at(0.3, 0, 1.8))
    flag(plot.at(2.1, 0, 2.1), 3.2, 0.8)
    return plot.model


def gold_mine() -> Model:
    plot = Plot(Model())
    for index, (x, z, size) in enumerate([(0.0, -0.45, 1.55), (1.15, 0.2, 0.95), (-1.2, 0.1, 1.05), (0.3, -1.3, 0.8)]):
        rock = lathe([(1.0, -0.8), (1.05, 0.4), (0.72, 1.2), (0.3, 1.6), (0.0, 1.65)], 6).stretched(size, size, size)
        plot.add(rock.turned(x=5, y=40 * index).at(x, 0, z), STONE_DARK if index % 2 else SLATE)
    for x, y, z, size in ((0.1, 2.25, -0.4, 0.55), (1.25, 1.2, 0.3, 0.5), (-1.3, 1.35, 0.15, 0.52),
                          (-0.75, 1.5, -1.15, 0.45), (0.95, 1.3, -1.05, 0.48), (1.5, 0.0, 1.15, 0.42),
                          (-1.35, 0.0, 1.2, 0.46), (-1.5, 0.1, -1.0, 0.5), (0.3, 0.5, -1.9, 0.42),
                          (1.75, 0.1, -0.7, 0.42)):
        plot.add(_nugget(size).turned(x=22 * z, z=-22 * x).at(x, y, z), GOLD)
    plot.add(box(1.1, 1.4, 0.9).at(0, 0, 0.85), SHADOW)
    for x in (0.62, -0.62):
        plot.add(box(0.24, 1.5, 1.0).at(x, -0.1, 0.9), WOOD_DARK)
    plot.add(box(1.7, 0.24, 1.15).at(0, 1.4, 0.9), WOOD)
    return plot.model
