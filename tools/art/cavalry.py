"""Skirmish's knight: a rider whose hips hang from the back of a horse."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from figure import Motion, Stance, hold, idling, keyed, person
from model import TEAM, TEAM_DARK, Clip, Model, Move, Node, Pose
from palette import BRASS, CREAM, HIDE, LEATHER, SHADOW, SILVER, STEEL
from solids import Solid, add, box, lathe, rectangle, rod, slab

SADDLE = (0.0, 0.8, -0.08)  # from where the rider would stand

# Where each leg stands, and when in a stride it is furthest forwards.
LEGS = {"left_fore": (0.22, 0.55, 0.0), "right_fore": (-0.22, 0.55, 0.12),
        "left_hind": (0.22, -0.6, 0.5), "right_hind": (-0.22, -0.6, 0.62)}


def _rider() -> Model:
    model = person(SILVER, STEEL)
    model.add(lathe([(0.26, 1.36), (0.275, 1.72), (0.16, 1.86)], 6).at(0, 0, 0.02), SILVER, "head")
    model.add(box(0.3, 0.06, 0.06).at(0, 1.57, 0.24), SHADOW, "head")
    model.add(slab([(-0.5, 1.7), (0.06, 1.84), (0.06, 2.14), (-0.28, 2.16)], 0.13).turned(y=-90), TEAM, "head")
    blade = slab([(-0.07, 0.16), (0.07, 0.16), (0.08, 1.05), (0.0, 1.25), (-0.08, 1.05)], 0.06).turned(y=90)
    hold(model, "right", [(blade, SILVER), (box(0.09, 0.07, 0.42).at(0, 0.1, 0), BRASS)])
    kite = slab([(0.0, -0.52), (0.31, 0.0), (0.28, 0.36), (-0.28, 0.36), (-0.31, 0.0)], 0.07)
    hold(model, "left", [(kite.turned(y=65).at(0.13, 0, 0), TEAM),
                         (box(0.13, 0.7, 0.1).at(0, -0.36, 0).turned(y=65).at(0.13, 0, 0), CREAM)])
    return model


def _mounted(rider: Model) -> Model:
    model = Model(skinned=True)
    model.node("horse", (0.0, 1.1, 0.0))
    for name, node in list(rider.nodes.items())[1:]:
        model.nodes[name] = Node("horse" if node.parent == "body" else node.parent, add(node.position, SADDLE))
    model.triangles = [(is_team, [replace(vertex, position=add(vertex.position, SADDLE)) for vertex in triangle])
                       for is_team, triangle in rider.triangles]
    return model


def _add_horse(model: Model) -> None:
    barrel = lathe([(0.2, -0.95), (0.39, -0.65), (0.36, 0.0), (0.39, 0.55), (0.22, 0.88)], 6, True)
    model.add(barrel.turned(x=90).at(0, 1.1, 0), HIDE, "horse")
    cloth = Solid([rectangle(0.9, 1.56, 0.72, 0.14), rectangle(0.82, 1.5, 1.25, 0.14), rectangle(0.46, 1.3, 1.48, 0.1)])
    model.add(cloth.at(0, 0, -0.12), TEAM, "horse")
    model.add(box(0.93, 0.13, 1.6, bevel=0.14).at(0, 0.66, -0.12), CREAM, "horse")
    neck = model.node("neck", (0.0, 1.25, 0.6), "horse")
    model.add(rod((0, 1.15, 0.55), (0, 1.9, 1.02), 0.3, 0.18, 6), HIDE, neck)
    model.add(rod((0, 1.95, 0.92), (0, 1.58, 1.52), 0.24, 0.15), HIDE, neck)
    model.add(rod((0, 2.07, 1.03), (0, 1.72, 1.53), 0.12, 0.07), TEAM_DARK, neck)
    model.add(slab([(0.32, 1.4), (0.6, 1.4), (0.98, 2.12), (0.72, 2.06)], 0.1).turned(y=-90), LEATHER, neck)
    for x in (0.11, -0.11):
        model.add(rod((x, 2.02, 0.95), (x, 2.28, 0.93), 0.07, 0.0, 3), HIDE, neck)
    tail = model.node("tail", (0.0, 1.3, -0.9), "horse")
    model.add(lathe([(0.0, -0.85), (0.16, -0.4), (0.07, 0.0)], 4).turned(x=28).at(0, 1.33, -0.92), LEATHER, tail)
    for name, (x, z, _) in LEGS.items():
        upper = model.node(name, (x, 0.95, z), "horse")
        lower = model.node(f"{name}_knee", (x, 0.5, z), upper)
        model.add(lathe([(0.09, 0.16), (0.11, 0.5), (0.19, 0.98)], 4, True).at(x, 0, z), HIDE, [lower, lower, upper])
        model.add(box(0.2, 0.2, 0.23, taper=0.7).at(x, 0, z + 0.01), CREAM, lower)


@dataclass(frozen=True)
class Gait:
    stride: float = 0.0  # from 0 standing to 1 at a gallop
    rear: float = 0.0
    fall: float = 0.0
    nod: float = 0.0

    def pose(self, along: float) -> Pose:
        beat = math.tau * along
        pose = {"body": Move((0.0, 0.0, 84 * self.fall), (0.9 * self.fall, 0.42 * self.fall, 0.0)),
                "horse": Move((6 * self.stride * math.cos(beat + 2.4) - self.rear, 0.0, 0.0),
                              (0.0, 0.07 * self.stride * math.sin(2 * beat) + 0.011 * self.rear - 0.002, 0.0)),
                "neck": Move((self.nod + self.stride * (14 + 9 * math.sin(beat)), 0.0, 0.0)),
                "tail": Move((45 * self.stride, 0.0, 14 * math.sin(beat)))}
        for name, (_, z, phase) in LEGS.items():
            step = beat - math.tau * phase
            pawing = 2.2 * self.rear if z > 0 else 0.0
            pose[name] = Move((-42 * self.stride * math.cos(step) + self.rear - 1.5 * pawing, 0.0, 0.0))
            folded = 70 * self.stride * max(-math.sin(step), 0.0)
            pose[f"{name}_knee"] = Move((folded + 1.4 * pawing + 35 * self.fall, 0.0, 0.0))
        return pose


def _clip(seconds: float, rider: Motion, horse: Callable[[float], Gait]) -> Clip:
    return Clip(seconds, lambda along: {**rider(along).pose(), **horse(along).pose(along)})


def _pulse(along: float, length: float) -> float:
    return math.sin(math.pi * min(along / length, 1.0)) ** 2


def knight() -> Model:
    model = _mounted(_rider())
    _add_horse(model)
    seated = Stance(left_thigh=42, right_thigh=42, left_knee=50, right_knee=50, straddle=48, left_arm=15, left_elbow=60,
                    right_arm=15, right_elbow=65, right_out=16, right_tool=18)
    charging = replace(seated, lean=16, right_arm=55, right_elbow=45, right_tool=48)
    raised = replace(seated, lean=-8, twist=-22, right_arm=150, right_elbow=35, right_tool=-60)
    struck = replace(seated, lean=26, twist=8, right_arm=60, right_elbow=8, right_out=22, right_tool=118)
    thrown = replace(seated, lean=-35, left_arm=70, right_arm=110, right_tool=-30, straddle=25)
    model.clips = {
        "idle": _clip(3.0, idling(seated), lambda along: Gait(nod=12 * _pulse(along, 1.0))),
        "walk": _clip(0.6, lambda along: replace(charging, lean=16 + 4 * math.sin(math.tau * along)),
                      lambda _: Gait(stride=1.0)),
        "attack": _clip(1.2, keyed((0.0, seated), (0.22, raised), (0.38, struck), (0.5, struck), (1.0, seated)),
                        lambda along: Gait(rear=17 * _pulse(along, 0.45))),
        "death": _clip(1.3, keyed((0.0, seated), (0.4, thrown), (1.0, thrown)),
                       lambda along: Gait(rear=26 * _pulse(along, 0.65),
                                          fall=min(max(along - 0.3, 0.0) / 0.55, 1.0) ** 2))}
    return model
