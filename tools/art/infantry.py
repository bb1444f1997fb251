"""Skirmish's people on foot. Each has an outline of its own: a straw hat, a long spear and a shield, a hood and a bow.

An attack lasts as long as its weapon's reload, and lands at the end of its wind-up.
"""

import math
from dataclasses import replace

from figure import Stance, clip, dying, hold, idling, jogging, keyed, person
from model import TEAM, TEAM_DARK, Model
from palette import BRASS, CREAM, GUNMETAL, HAY, HIDE, KHAKI, SILVER, STEEL, WOOD, WOOD_DARK
from solids import box, lathe, rod, slab

BRACED = Stance(bob=-0.06, left_thigh=30, left_knee=28, right_thigh=-16, right_knee=12, straddle=7)


def peasant() -> Model:
    model = person(CREAM, KHAKI)
    hat = lathe([(0.40, 0.0), (0.22, 0.08), (0.17, 0.22), (0.0, 0.27)], 8, True)
    model.add(hat.turned(x=-10).at(0, 1.62, 0), HAY, "head")
    model.add(lathe([(0.235, 0.07), (0.205, 0.16)], 8, True).turned(x=-10).at(0, 1.62, 0), TEAM, "head")
    model.add(lathe([(0.17, 0.86), (0.25, 1.3)], 6).stretched(z=0.8).at(0, 0, -0.38), WOOD, "chest")
    head = slab([(-0.08, 0.66), (0.3, 0.54), (0.34, 0.72), (0.3, 0.9), (-0.08, 0.8)], 0.07).turned(y=-90)
    hold(model, "right", [(rod((0, -0.16, 0), (0, 0.86, 0), 0.045), WOOD_DARK), (head, SILVER)])

    rest = Stance(right_arm=10, right_elbow=60, right_tool=35)
    raised = replace(BRACED, lean=-10, twist=-16, right_arm=135, right_elbow=50, right_tool=-70, left_arm=110,
                     left_elbow=50, left_out=-20)
    struck = replace(BRACED, lean=26, twist=14, right_arm=62, right_elbow=12, right_tool=98, left_arm=50, left_out=-20)
    model.clips = {
        "idle": clip(3.0, idling(rest)), "walk": clip(0.7, jogging(rest)),
        "work": clip(1.0, keyed((0.0, struck), (0.6, raised), (0.78, struck), (1.0, struck))),
        "attack": clip(1.2, keyed((0.0, rest), (0.2, raised), (0.35, struck), (0.5, struck), (1.0, rest))),
        "death": clip(1.0, dying(rest))}
    return model


def spearman() -> Model:
    model = person(TEAM_DARK, GUNMETAL)
    model.add(lathe([(0.33, 1.58), (0.25, 1.65), (0.2, 1.8), (0.0, 1.95)], 8, True).at(0, 0, 0.01), STEEL, "head")
    model.add(slab([(-0.3, 1.66), (0.14, 1.84), (0.1, 2.06), (-0.2, 2.02)], 0.09).turned(y=-90), TEAM, "head")
    blade = lathe([(0.03, 1.5), (0.11, 1.64), (0.0, 2.05)], 4)
    hold(model, "right", [(rod((0, -0.8, 0), (0, 1.52, 0), 0.042), WOOD), (blade, SILVER)])
    shield = [(lathe([(0.44, 0.0), (0.44, 0.05)], 8), STEEL), (lathe([(0.38, 0.05), (0.0, 0.14)], 8, True), TEAM),
              (lathe([(0.13, 0.1), (0.0, 0.21)], 4), BRASS)]
    hold(model, "left", [(solid.turned(x=90, y=28).at(0.03, 0.02, 0.1), paint) for solid, paint in shield])

    rest = Stance(right_arm=8, right_elbow=68, right_tool=4, left_arm=8, left_elbow=62)
    ready = replace(BRACED, lean=8, left_arm=35, left_elbow=60, right_arm=-5, right_elbow=75, right_tool=82)
    drawn = replace(ready, twist=-18, lunge=-0.08, right_arm=-45, right_elbow=95)
    thrust = replace(ready, twist=16, lean=20, lunge=0.2, right_arm=72, right_elbow=14, right_tool=90, left_arm=5)
    model.clips = {
        "idle": clip(3.0, idling(rest)), "walk": clip(0.7, jogging(replace(rest, right_tool=28))),
        "attack": clip(1.1, keyed((0.0, ready), (0.18, drawn), (0.32, thrust), (0.45, thrust), (1.0, ready))),
        "death": clip(1.0, dying(rest))}
    return model


def archer() -> Model:
    model = person(TEAM_DARK, KHAKI, HIDE)
    hood = lathe([(0.27, 0.0), (0.33, 0.28), (0.22, 0.5), (0.0, 0.78)], 6, True)
    model.add(hood.turned(x=-20).at(0, 1.34, -0.06), TEAM, "head")
    model.add(lathe([(0.27, 1.63), (0.26, 1.72), (0.12, 1.86)], 6, True).at(0, 0, 0.02), TEAM, "head")
    model.add(lathe([(0.47, 1.1), (0.38, 1.33), (0.15, 1.44)], 6, True).turned(y=30).stretched(z=0.76), TEAM, "chest")
    cloak = slab([(-0.38, 0.5), (0.38, 0.5), (0.27, 1.25), (-0.27, 1.25)], 0.05)
    model.add(cloak.turned(x=9).at(0, 0, -0.44), TEAM, "chest")
    model.add(rod((0.16, 0.85, -0.42), (-0.2, 1.45, -0.38), 0.1, 0.12), WOOD_DARK, "chest")
    model.add(rod((-0.2, 1.45, -0.38), (-0.33, 1.68, -0.37), 0.07, 0.14), CREAM, "chest")
    curve = [(0.0, 0.8 * math.sin(angle), 0.5 * (math.cos(angle) - 1)) for angle in (-1.2, -0.65, 0.0, 0.65, 1.2)]
    hold(model, "left", [*((rod(start, end, 0.055), WOOD) for start, end in zip(curve, curve[1:])),
                         (rod(curve[0], curve[-1], 0.016, sides=3), CREAM)])

    rest = Stance(left_arm=14, left_elbow=50, left_tool=22, left_out=14)
    aimed = replace(BRACED, twist=-20, lean=-4, left_arm=92, left_elbow=4, left_out=0, left_tool=-8, right_arm=82,
                    right_elbow=24, right_out=-35)
    drawn = replace(aimed, twist=-32, right_arm=35, right_elbow=130, right_out=30)
    loosed = replace(drawn, lean=-9, right_arm=0, right_elbow=120, right_out=50, left_tool=6)
    model.clips = {
        "idle": clip(3.0, idling(rest)), "walk": clip(0.7, jogging(replace(rest, right_elbow=60))),
        "attack": clip(1.5, keyed((0.0, aimed), (0.3, drawn), (0.38, drawn), (0.45, loosed),
                                  (0.6, loosed), (1.0, aimed))),
        "death": clip(1.0, dying(rest))}
    return model


def arrow() -> Model:
    """Far thicker than a real one, or it would not be seen."""
    model = Model()
    model.add(rod((0, 0, -0.6), (0, 0, 0.35), 0.035, sides=3), CREAM)
    model.add(rod((0, 0, 0.3), (0, 0, 0.6), 0.085, 0.0, sides=3), SILVER)
    model.add(box(0.17, 0.3, 0.17, taper=0.2).turned(x=90).at(0, 0, -0.62), TEAM)
    return model
