"""Skirmish's catapult, and what it throws."""

import math

from model import TEAM, TEAM_DARK, Clip, Model, Move, Pose
from palette import GUNMETAL, KHAKI, SLATE, STEEL, WOOD, WOOD_DARK
from solids import Solid, box, lathe, rod, slab

WHEEL_RADIUS = 0.44
PIVOT = (0.0, 0.7, 0.25)


def _stone(radius: float) -> Solid:
    return lathe([(0.45, -0.9), (1.0, -0.25), (0.9, 0.45), (0.35, 0.95)], 5).stretched(radius, radius, radius)


def boulder() -> Model:
    model = Model()
    model.add(_stone(0.4), SLATE)
    return model


def _pose(throw: float = 0.0, rock: float = 0.0, wave: float = 0.0, wreck: float = 0.0, spent: float = 0.0) -> Pose:
    """The arm is cocked at a `throw` of 0, and against its stop at 1. A spent shot hides inside the bowl."""
    return {"body": Move((rock + 7 * wreck, 0.0, 20 * wreck), (0.0, 0.02 * abs(rock) - 0.22 * wreck, 0.0)),
            "arm": Move((68 * throw - 16 * wreck, 35 * wreck, 0.0)), "flag": Move((0.0, 25 * wave, 0.0)),
            "shot": Move(shift=(0.0, -0.24 * spent - 0.002, -0.05 * spent)),
            "frame": Move((62 * wreck, 0.0, -14 * wreck))}


def _attack(along: float) -> Pose:
    """Lets fly at a tenth of the way, and is wound back by the end."""
    throw = min(max(along - 0.06, 0.0) / 0.04, 1.0) ** 2 * min(max(0.95 - along, 0.0) / 0.65, 1.0)
    since = max(along - 0.1, 0.0)
    return _pose(throw, 9 * math.sin(55 * since) * math.exp(-18 * since), math.sin(2 * math.tau * along),
                 spent=float(0.1 < along < 0.9))


def _death(along: float) -> Pose:
    return _pose(throw=0.5 * math.sin(math.pi * along), wreck=min(along / 0.7, 1.0) ** 2)


def catapult() -> Model:
    model = Model()
    arm, frame = model.node("arm", PIVOT), model.node("frame", (0.0, 0.6, 0.55))
    for side in (1, -1):
        model.add(box(0.22, 0.26, 2.5).at(0.55 * side, 0.42, 0), WOOD)
        model.add(box(0.2, 1.2, 0.2).at(0.55 * side, 0.6, 0.55), WOOD, frame)
        brace = slab([(0.6, 0.68), (1.2, 0.68), (0.6, 1.6)], 0.12)
        model.add(brace.turned(y=-90).at(0.55 * side, 0, 0), TEAM_DARK, frame)
    for z in (-1.1, 1.1):
        model.add(box(1.3, 0.2, 0.22).at(0, 0.44, z), WOOD_DARK)
    model.add(rod((-0.75, 1.72, 0.55), (0.75, 1.72, 0.55), 0.17, sides=6), TEAM, frame)
    model.add(box(1.05, 1.2, 0.07).turned(x=-31).at(0, 0.62, 1.24), TEAM, frame)
    model.add(rod((-0.5, 0.68, 0.25), (0.5, 0.68, 0.25), 0.2, sides=6), KHAKI)
    model.add(rod((-0.7, 0.7, -0.75), (0.7, 0.7, -0.75), 0.11, sides=6), WOOD_DARK)
    model.add(rod(PIVOT, (0.0, 1.08, -1.3), 0.13, 0.1), WOOD, arm)
    model.add(lathe([(0.24, -0.26), (0.4, 0.22)], 6).turned(x=14).at(0, 1.14, -1.45), GUNMETAL, arm)
    model.add(_stone(0.24).at(0, 1.36, -1.4), SLATE, model.node("shot", (0.0, 1.36, -1.4), arm))
    model.add(rod((0.55, 1.7, 0.55), (0.55, 2.7, 0.55), 0.035), WOOD_DARK, frame)
    flag = model.node("flag", (0.55, 2.4, 0.55), frame)
    model.add(slab([(0.0, 2.25), (0.8, 2.48), (0.0, 2.7)], 0.04).turned(y=90).at(0.55, 0, 0.55), TEAM, flag)
    for name, z in (("front_wheels", 0.8), ("back_wheels", -0.8)):
        axle = model.node(name, (0.0, WHEEL_RADIUS, z))
        for side in (1, -1):
            for solid, paint in ((lathe([(WHEEL_RADIUS, 0.68), (WHEEL_RADIUS, 0.86)], 8), WOOD_DARK),
                                 (box(0.74, 0.04, 0.14).at(0, 0.85, 0), WOOD),
                                 (lathe([(0.14, 0.86), (0.08, 0.97)], 4), STEEL)):
                model.add(solid.turned(z=90 * side).at(0, WHEEL_RADIUS, z), paint, axle)
    model.clips = {
        "idle": Clip(2.0, lambda along: _pose(wave=math.sin(math.tau * along))),
        "walk": Clip(0.75, lambda along: _pose(0.03 * math.sin(math.pi * along) ** 2, 1.2 * math.sin(math.tau * along),
                                               0.5 * math.sin(math.tau * along))),
        "attack": Clip(5.0, _attack), "death": Clip(0.9, _death)}
    return model
