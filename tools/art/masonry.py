"""The parts that Skirmish's buildings are put together from."""

import math
from dataclasses import dataclass, replace

from buildings import FOOTING, doorway
from model import TEAM, TEAM_DARK, Clip, Model, Move, Paint, Pose
from palette import BRASS, CREAM, EARTH, GUNMETAL, KHAKI, SHADOW, STONE, STONE_DARK, WOOD, WOOD_DARK
from solids import ORIGIN, Solid, Vector, add, box, lathe, rod, rotate, slab


@dataclass(frozen=True)
class Plot:
    """A place on a model, with an origin and a front of its own."""

    model: Model
    origin: Vector = ORIGIN
    yaw: float = 0.0

    def at(self, x: float, y: float, z: float, yaw: float = 0.0) -> "Plot":
        return Plot(self.model, add(self.origin, rotate((x, y, z), (0.0, self.yaw, 0.0))), self.yaw + yaw)

    def add(self, solid: Solid, paint: Paint, node: str = "body") -> None:
        self.model.add(solid.turned(y=self.yaw).at(*self.origin), paint, node)

    def sides(self, width: float, depth: float) -> list[tuple["Plot", float]]:
        """The middle of each face of a box, from the front, with its length."""
        return [(self.at(0, 0, depth / 2), width), (self.at(width / 2, 0, 0, 90), depth),
                (self.at(0, 0, -depth / 2, 180), width), (self.at(-width / 2, 0, 0, 270), depth)]


def yard(width: float, depth: float, paint: Paint = EARTH) -> Plot:
    """A new model, on trodden ground that shows its footprint."""
    plot = Plot(Model())
    plot.add(box(width, FOOTING + 0.1, depth, bevel=0.35).at(0, -FOOTING, 0), paint)
    return plot.at(0, 0.1, 0)


def roof(plot: Plot, width: float, depth: float, rise: float, paint: Paint = TEAM) -> None:
    """Its ridge runs along Z. Courses of tiles overlap, in two shades."""
    half, courses = width / 2 + 0.3, 4
    slope = rise / (width / 2)
    for course in range(courses):
        inner, outer = half * course / courses, half * (course + 1) / courses + 0.04
        outline = [(inner, rise - slope * inner), (outer, rise - slope * outer),
                   (outer, rise - slope * outer + 0.22), (inner, rise - slope * inner + 0.12)]
        shade = replace(paint, srgb=paint.srgb - 0x1A1A1A * (course % 2))
        for side in (1, -1):
            plot.add(slab(outline, depth + 0.5).stretched(x=side), shade)
    plot.add(box(0.26, 0.2, depth + 0.7).at(0, rise + 0.04, 0), WOOD_DARK)


def hall(plot: Plot, width: float, depth: float, eaves: float, rise: float, walls: Paint = CREAM,
         tiles: Paint = TEAM) -> None:
    """Timber-framed on a stone base, with a gable to the front."""
    half = width / 2
    plot.add(box(width + 0.16, 0.5, depth + 0.16), STONE_DARK)
    plot.add(slab([(-half, 0.5), (half, 0.5), (half, eaves), (0.0, eaves + rise), (-half, eaves)], depth), walls)
    plot.add(box(width + 0.1, 0.16, depth + 0.1).at(0, eaves - 0.16, 0), WOOD_DARK)
    for index, (side, length) in enumerate(plot.sides(width, depth)):
        side.add(box(0.22, eaves - 0.5, 0.22).at(length / 2 - 0.05, 0.5, -0.05), WOOD_DARK)
        if index % 2 == 0:
            side.add(box(0.14, rise - 0.1, 0.1).at(0, eaves, 0), WOOD_DARK)
    roof(plot.at(0, eaves, 0), width, depth, rise, tiles)


def door(plot: Plot, width: float = 0.9, height: float = 1.7, paint: Paint = WOOD) -> None:
    plot.add(doorway(width + 0.3, height + 0.15, 0.26), WOOD_DARK)
    plot.add(doorway(width, height, 0.32), paint)


def window(plot: Plot) -> None:
    plot.add(box(0.42, 0.56, 0.1), SHADOW)
    for x in (0.32, -0.32):
        plot.add(box(0.22, 0.62, 0.14).at(x, -0.03, 0), TEAM_DARK)


def slit(plot: Plot) -> None:
    plot.add(box(0.22, 0.75, 0.14), SHADOW)


def banner(plot: Plot, width: float = 0.8, drop: float = 1.8) -> None:
    """Hangs from the plot."""
    half = width / 2
    plot.add(slab([(0.0, -drop), (half, half - drop), (half, 0.0), (-half, 0.0), (-half, half - drop)], 0.14), TEAM)
    badge = slab([(0.0, -0.7), (0.5, 0.0), (0.0, 0.7), (-0.5, 0.0)], 0.2)
    plot.add(badge.stretched(half, half).at(0, -0.45 * drop, 0), BRASS)


def flag(plot: Plot, height: float = 1.8, size: float = 1.0) -> None:
    """Waves in the model's idle clip."""
    model = plot.model
    plot.add(rod(ORIGIN, (0, height, 0), 0.055), WOOD_DARK)
    top = Plot(model, plot.at(0, height, 0).origin)
    hoist = model.node(f"flag_{len(model.nodes)}", top.origin)
    fly = model.node(f"{hoist}_fly", top.at(0.6 * size, 0, 0).origin, hoist)
    top.add(slab([(0.0, -0.7), (0.62, -0.62), (0.62, -0.08), (0.0, 0.0)], 0.05).stretched(size, size), TEAM, hoist)
    top.add(slab([(0.58, -0.62), (1.45, -0.35), (0.58, -0.08)], 0.05).stretched(size, size), TEAM, fly)

    def wave(along: float) -> Pose:
        return {name: Move((0.0, (30 if name.endswith("fly") else 14) * math.sin(math.tau * along - 1.5 * index), 0.0))
                for index, name in enumerate(model.nodes) if name.startswith("flag")}
    model.clips["idle"] = Clip(1.5, wave)


def battlements(plot: Plot, width: float, depth: float, spacing: float = 1.0) -> None:
    """A floor that juts out, with merlons round it."""
    plot.add(box(width - 0.4, 0.35, depth - 0.4, taper=width / (width - 0.4)).at(0, -0.35, 0), STONE_DARK)
    plot.add(box(width, 0.3, depth), STONE)
    plot.add(box(width - 0.6, 0.04, depth - 0.6).at(0, 0.3, 0), STONE_DARK)
    for side, length in plot.sides(width, depth):
        count = round(length / spacing)
        for index in range(count):
            side.add(box(0.45, 0.45, 0.45).at((length - 0.45) * (index / count - 0.5), 0.3, -0.225), STONE)


def turret(plot: Plot, radius: float, height: float) -> None:
    plot.add(lathe([(radius + 0.15, -FOOTING), (radius + 0.15, 0.6), (radius, 0.9)], 8), STONE_DARK)
    plot.add(lathe([(radius, 0.9), (radius - 0.08, height - 0.6)], 8), STONE)
    collar = lathe([(radius - 0.08, height - 0.8), (radius + 0.14, height - 0.45), (radius + 0.14, height)], 8)
    plot.add(collar, STONE_DARK)
    plot.add(lathe([(radius + 0.32, height), (0.5 * radius, height + radius), (0.0, height + 2.2 * radius)], 8), TEAM)


def chimney(plot: Plot, height: float, width: float = 0.55) -> None:
    plot.add(box(width * 1.25, height, width * 1.25, taper=0.8), STONE)
    plot.add(box(width + 0.16, 0.18, width + 0.16).at(0, height, 0), STONE_DARK)
    plot.add(box(width - 0.14, 0.03, width - 0.14).at(0, height + 0.18, 0), SHADOW)


def posts(plot: Plot, width: float, depth: float, height: float) -> None:
    for side, length in plot.sides(width, depth):
        side.add(box(0.2, height, 0.2).at(length / 2, 0, 0), WOOD_DARK)


def fence(plot: Plot, length: float) -> None:
    """Along X, from the plot's origin."""
    count = round(length / 1.1)
    for index in range(count + 1):
        plot.add(box(0.14, 0.95, 0.14).at(length * index / count, 0, 0), WOOD_DARK)
    for y in (0.35, 0.7):
        plot.add(box(length, 0.11, 0.08).at(length / 2, y, 0), WOOD)


def barrel(plot: Plot) -> None:
    plot.add(lathe([(0.26, 0.0), (0.34, 0.38), (0.26, 0.76)], 7), WOOD)
    plot.add(lathe([(0.345, 0.33), (0.345, 0.43)], 7), GUNMETAL)


def sack(plot: Plot) -> None:
    plot.add(lathe([(0.25, 0.0), (0.33, 0.25), (0.09, 0.56), (0.16, 0.68)], 6, True), KHAKI)


def logs(plot: Plot, length: float, rows: int = 3) -> None:
    for row in range(rows):
        for index in range(rows - row):
            bark = WOOD if (index + row) % 2 else WOOD_DARK
            x, y = 0.42 * (index - (rows - row - 1) / 2), 0.2 + 0.35 * row
            plot.add(rod((x, y, -length / 2), (x, y, length / 2), 0.22, sides=6), bark)
            plot.add(rod((x, y, -length / 2 - 0.02), (x, y, length / 2 + 0.02), 0.15, sides=5), KHAKI)
