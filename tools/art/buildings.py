"""Buildings and rocks. Each goes on below its origin, so that it can stand on a slope."""

import math

from model import TEAM, TEAM_DARK, Model
from palette import CREAM, GLASS, RUBBER, STONE, STONE_DARK, WOOD, WOOD_DARK
from solids import Solid, box, lathe, rod, slab

FOOTING = 1.0


def doorway(width: float, height: float, depth: float) -> Solid:
    half = width / 2
    angles = [math.pi * step / 4 for step in range(5)]
    top = [(half * math.cos(angle), height - half + half * math.sin(angle)) for angle in angles]
    return slab([(-half, 0.0), (half, 0.0), *top], depth)


def tower() -> Model:
    model = Model()
    model.add(lathe([(1.5, -FOOTING), (1.5, 0.45), (1.3, 0.8)], 12), STONE_DARK)
    model.add(lathe([(1.3, 0.8), (1.12, 4.0)], 12), STONE)
    model.add(lathe([(1.12, 3.7), (1.48, 4.15), (1.48, 4.5)], 12), STONE_DARK)
    for angle in range(0, 360, 60):
        model.add(box(0.74, 0.42, 0.26).at(0, 4.5, 1.3).turned(y=angle), STONE)
    model.add(lathe([(0.85, 4.5), (0.85, 5.4)], 12), CREAM)
    model.add(lathe([(1.3, 5.3), (0.62, 6.1), (0.0, 7.3)], 12), TEAM)
    model.add(rod((0, 7.1, 0), (0, 8.1, 0), 0.04), WOOD_DARK)
    model.add(slab([(0.0, 7.6), (0.9, 7.85), (0.0, 8.1)], 0.04), TEAM)
    model.add(doorway(1.04, 1.72, 0.5).at(0, 0, 1.24), STONE)
    model.add(doorway(0.74, 1.55, 0.5).at(0, 0, 1.27), WOOD_DARK)
    for angle in (0, 120, 240):
        model.add(doorway(0.24, 0.7, 0.2).at(0, 2.55, 1.1).turned(y=angle), RUBBER)
        banner = slab([(0.0, 2.0), (0.26, 2.3), (0.26, 3.65), (-0.26, 3.65), (-0.26, 2.3)], 0.08)
        model.add(banner.at(0, 0, 1.19).turned(y=angle + 60), TEAM)
    return model


def _add_window(model: Model, x: float, y: float, wall: float, angle: float) -> None:
    model.add(box(0.72, 0.78, 0.1).at(x, y, wall).turned(y=angle), WOOD_DARK)
    model.add(box(0.52, 0.58, 0.1).at(x, y + 0.1, wall + 0.02).turned(y=angle), GLASS)


def house() -> Model:
    wall, eaves, ridge = 1.75, 2.4, 4.1
    model = Model()
    model.add(box(3.8, FOOTING + 0.45, 3.8).at(0, -FOOTING, 0), STONE_DARK)
    model.add(slab([(-wall, 0.45), (wall, 0.45), (wall, eaves), (0.0, ridge), (-wall, eaves)], 2 * wall), CREAM)
    model.add(box(2 * wall + 0.1, 0.16, 2 * wall + 0.1).at(0, eaves - 0.2, 0), WOOD_DARK)
    for angle in (0, 90, 180, 270):
        model.add(box(0.22, eaves - 0.5, 0.22).at(wall - 0.04, 0.45, wall - 0.04).turned(y=angle), WOOD_DARK)
        for x in (0.85,) if angle == 0 else (-0.75, 0.75):
            _add_window(model, x, 1.1, wall, angle)
    slope = (ridge - eaves) / wall
    for side in (1, -1):
        _add_window(model, 0.0, 2.6, wall, 90 - 90 * side)
        for course in range(3):  # each overlaps the one below
            inner, outer = 0.68 * course, 0.68 * course + 0.76
            outline = [(inner, ridge - slope * inner), (outer, ridge - slope * outer),
                       (outer, ridge - slope * outer + 0.26), (inner, ridge - slope * inner + 0.14)]
            model.add(slab(outline, 4.0).stretched(x=side), TEAM)
    model.add(box(0.3, 0.22, 4.1).at(0, ridge + 0.02, 0), TEAM_DARK)
    model.add(box(0.55, 1.7, 0.55).at(-0.95, 2.9, -0.9), STONE)
    model.add(box(0.68, 0.16, 0.68).at(-0.95, 4.6, -0.9), STONE_DARK)
    model.add(doorway(1.1, 1.95, 0.36).at(-0.55, 0.1, wall), WOOD_DARK)
    model.add(doorway(0.84, 1.8, 0.36).at(-0.55, 0.1, wall + 0.03), WOOD)
    return model


def arch() -> Model:
    inner, outer, spring, stones = 1.9, 2.85, 2.4, 9
    model = Model()
    for side in (1, -1):
        x = side * (inner + outer) / 2
        model.add(box(1.25, FOOTING + 0.5, 1.5).at(x, -FOOTING, 0), STONE_DARK)
        model.add(box(outer - inner, spring - 0.75, 1.15).at(x, 0.5, 0), STONE)
        model.add(box(1.1, 0.25, 1.3, taper=1.12).at(x, spring - 0.25, 0), STONE_DARK)
    for stone in range(stones):
        is_key = stone == stones // 2
        start, end = math.pi * stone / stones, math.pi * (stone + 1) / stones
        reach = outer + (0.35 if is_key else 0.1 * (stone % 2))
        outline = [(radius * math.cos(angle), spring + radius * math.sin(angle))
                   for radius, angle in ((inner, start), (reach, start), (reach, end), (inner, end))]
        model.add(slab(outline, 1.45 if is_key else 1.1 + 0.12 * (stone % 2)),
                  TEAM if is_key else STONE_DARK if stone % 2 else STONE)
    return model


def quarry() -> Model:
    model = Model()
    for index, (x, z, size) in enumerate([(0.0, -0.2, 1.0), (0.85, 0.45, 0.62), (-0.8, 0.5, 0.7), (0.1, 1.05, 0.4)]):
        boulder = lathe([(0.9, -FOOTING), (1.1, 0.4), (0.75, 1.3), (0.3, 1.7), (0.0, 1.75)], 5)
        model.add(boulder.stretched(size, size, size).turned(x=7, y=50 * index).at(x, 0, z),
                  STONE_DARK if index % 2 else STONE)
    return model
