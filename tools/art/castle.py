"""Skirmish's stonework, and the scaffolding round whatever is being built."""

from buildings import FOOTING, doorway
from masonry import Plot, banner, battlements, door, flag, posts, slit, turret, yard
from model import TEAM, TEAM_DARK, Model
from palette import BRASS, CREAM, GUNMETAL, STONE, STONE_DARK, WOOD, WOOD_DARK
from solids import box, lathe, rod, slab


def keep() -> Model:
    plot = yard(8.0, 8.0, STONE_DARK)
    plot.add(box(6.2, 3.2, 6.2, taper=0.96), STONE)
    battlements(plot.at(0, 3.2, 0), 6.3, 6.3)
    for index, (side, _) in enumerate(plot.sides(6.1, 6.1)):
        turret(side.at(2.9, 0, -0.15), 0.98, 4.5)
        slit(side.at(2.9, 2.3, 0.68))
        for x in (-1.45, 1.45) if index == 0 else (0.0,):
            banner(side.at(x, 2.8, 0.05), 0.7 if index == 0 else 1.1)
    plot.add(doorway(2.1, 2.6, 0.9).at(0, 0, 3.1), STONE_DARK)
    door(plot.at(0, 0, 3.45), 1.3, 2.1)
    tower = plot.at(0, 3.2, -0.2)
    tower.add(box(3.3, 3.2, 3.3, taper=0.95), STONE)
    for side, _ in tower.sides(3.2, 3.2):
        for x in (-0.7, 0.7):
            slit(side.at(x, 1.6, 0))
    battlements(tower.at(0, 3.2, 0), 3.8, 3.8)
    tower.add(box(2.3, 0.9, 2.3).at(0, 3.5, 0), CREAM)
    tower.add(lathe([(2.1, 4.3), (0.9, 5.2), (0.0, 6.4)], 4), TEAM)
    flag(tower.at(0, 6.2, 0), 1.6, 1.3)
    return plot.model


def tower() -> Model:
    plot = Plot(Model())
    plot.add(box(2.9, FOOTING + 0.7, 2.9, taper=0.9, bevel=0.3).at(0, -FOOTING, 0), STONE_DARK)
    plot.add(box(2.4, 4.2, 2.4, taper=0.85, bevel=0.2).at(0, 0.7, 0), STONE)
    door(plot.at(0, 0.1, 1.25), 0.7, 1.5)
    for side, _ in plot.sides(2.2, 2.2):
        banner(side.at(0, 4.3, 0.02), 0.75, 1.9)
    battlements(plot.at(0, 4.9, 0), 2.9, 2.9)
    posts(plot.at(0, 5.2, 0), 1.6, 1.6, 1.4)
    plot.add(lathe([(1.7, 6.5), (0.7, 7.2), (0.0, 8.1)], 4), TEAM)
    flag(plot.at(0, 7.9, 0), 1.1, 0.8)
    return plot.model


def _block(plot: Plot, height: float) -> None:
    plot.add(box(2.0, FOOTING + 0.5, 2.0).at(0, -FOOTING, 0), STONE_DARK)
    plot.add(box(1.94, height - 0.5, 1.94).at(0, 0.5, 0), STONE)
    plot.add(box(2.0, 0.22, 2.0).at(0, height - 0.45, 0), TEAM_DARK)


def wall() -> Model:
    """The same from every side, so that a line of them joins up whichever way it runs."""
    plot = Plot(Model())
    _block(plot, 2.2)
    plot.add(box(1.5, 0.04, 1.5).at(0, 2.2, 0), STONE_DARK)
    for side, _ in plot.sides(2.0, 2.0):
        side.add(box(0.55, 0.5, 0.55).at(0.725, 2.2, -0.275), STONE)
    return plot.model


def gate() -> Model:
    plot = Plot(Model())
    for x in (2.3, -2.3):
        plot.add(box(1.4, FOOTING + 0.5, 2.0).at(x, -FOOTING, 0), STONE_DARK)
        plot.add(box(1.34, 3.9, 1.94).at(x, 0.5, 0), STONE)
        plot.add(lathe([(1.25, 4.4), (0.5, 5.0), (0.0, 5.9)], 4).stretched(z=1.3).at(x, 0, 0), TEAM)
        for yaw in (0, 180):
            banner(plot.at(0, 0, 0, yaw).at(x, 3.8, 0.98), 0.7)
        plot.add(slab([(0.0, 2.3), (0.0, 3.1), (-0.35, 3.1)], 1.6).stretched(x=x).at(0.71 * x, 0, 0), STONE_DARK)
    plot.add(box(3.3, 0.5, 1.7).at(0, 3.1, 0), STONE)
    battlements(plot.at(0, 3.6, 0), 3.4, 1.9)
    for z in (0.86, -0.86):
        plot.add(lathe([(0.3, -0.06), (0.3, 0.06)], 6).turned(x=90).at(0, 3.3, z), BRASS)
        for index in range(6):  # the teeth of a raised portcullis
            x = 0.5 * index - 1.25
            plot.add(rod((x, 3.1, 0.7 * z), (x, 2.4, 0.7 * z), 0.09, 0.03), GUNMETAL)
    return plot.model


def scaffold() -> Model:
    """Four metres square; the catalog scales it to each building."""
    plot = Plot(Model())
    for index, (side, _) in enumerate(plot.sides(3.9, 3.9)):
        side.add(box(3.9, FOOTING + 0.16, 0.2).at(0, -FOOTING, 0), STONE)
        for x in (0.0, 1.95):
            side.add(rod((x, 0, 0), (x, 2.3 if x else 1.9, 0), 0.07), WOOD_DARK)
        side.add(box(4.2, 0.06, 0.34).at(0, 1.6 - 0.1 * (index % 2), 0), WOOD)
        side.add(rod((-1.95, 0.15, 0), (0, 1.5, 0), 0.05), WOOD)
    plot.add(slab([(0.0, 1.9), (0.7, 2.1), (0.0, 2.3)], 0.04).at(1.95, 0, 1.95), TEAM)
    return plot.model
