"""A jointed person with two free hands, and the stances that pose one. Tools are modelled upright in the hand."""

import math
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass, replace

from model import TEAM, Clip, Model, Move, Paint, Pose
from palette import LEATHER, SHADOW, SKIN
from solids import Solid, Vector, box, lathe, rectangle, rod

SIDES = {"left": 1.0, "right": -1.0}
HIP_HEIGHT = 0.72
SHOULDER_HEIGHT = 1.26
HAND_HEIGHT = 0.72
ARM_SPREAD = 0.37


@dataclass(frozen=True)
class Stance:
    """Degrees and metres. Limbs swing forwards. A tool tips forwards from upright, whatever the arm does."""

    bob: float = 0.0
    lunge: float = 0.0
    lean: float = 0.0
    twist: float = 0.0
    look: float = 0.0
    fall: float = 0.0  # from 0 standing to 1 on its back
    left_arm: float = 0.0
    left_elbow: float = 20.0
    left_out: float = 6.0
    left_tool: float = 0.0
    right_arm: float = 0.0
    right_elbow: float = 20.0
    right_out: float = 6.0
    right_tool: float = 0.0
    left_thigh: float = 6.0
    left_knee: float = 6.0
    right_thigh: float = -4.0
    right_knee: float = 3.0
    straddle: float = 3.0

    def pose(self) -> Pose:
        pose = {"body": Move((-86 * self.fall, 0.0, 0.0), (0.0, 0.2 * self.fall, 0.45 * self.fall)),
                "hips": Move(shift=(0.0, self.bob - 0.004, self.lunge)), "chest": Move((self.lean, self.twist, 0.0)),
                "head": Move((-0.6 * self.lean, self.look - self.twist, 0.0))}
        for name, side in SIDES.items():
            arm, elbow, out, tool, thigh, knee = (getattr(self, f"{name}_{joint}")
                                                  for joint in ("arm", "elbow", "out", "tool", "thigh", "knee"))
            pose[f"{name}_arm"] = Move((-arm, 0.0, out * side))
            pose[f"{name}_forearm"] = Move((-elbow, 0.0, 0.0))
            pose[f"{name}_hand"] = Move((tool + arm + elbow - self.lean, 0.0, 0.0))
            pose[f"{name}_thigh"] = Move((-thigh, 0.0, self.straddle * side))
            pose[f"{name}_shin"] = Move((knee, 0.0, 0.0))
        return pose


Motion = Callable[[float], Stance]


def keyed(*keys: tuple[float, Stance]) -> Motion:
    """Eases from each stance to the next. The times run from 0 to 1."""
    def at(along: float) -> Stance:
        (start, first), (end, second) = next(pair for pair in zip(keys, keys[1:]) if along <= pair[1][0])
        share = (1 - math.cos(math.pi * (along - start) / (end - start))) / 2
        return Stance(*(a + (b - a) * share for a, b in zip(astuple(first), astuple(second))))
    return at


def clip(seconds: float, motion: Motion) -> Clip:
    return Clip(seconds, lambda along: motion(along).pose())


def idling(rest: Stance) -> Motion:
    def at(along: float) -> Stance:
        breath = math.sin(math.tau * along)
        return replace(rest, lean=rest.lean + 2 * breath, look=22 * math.cos(math.tau * along),
                       right_elbow=rest.right_elbow + 3 * breath)
    return at


def jogging(rest: Stance) -> Motion:
    def at(along: float) -> Stance:
        swing, lift = math.sin(math.tau * along), math.cos(math.tau * along)
        return replace(rest, bob=-0.07 * swing**2, lean=10, twist=9 * swing, left_arm=rest.left_arm - 22 * swing,
                       right_arm=rest.right_arm + 16 * swing, left_thigh=8 + 40 * swing, right_thigh=8 - 40 * swing,
                       left_knee=10 + 70 * max(lift, 0), right_knee=10 + 70 * max(-lift, 0))
    return at


def dying(rest: Stance) -> Motion:
    reeling = replace(rest, fall=0.12, bob=-0.1, lean=-18, left_arm=70, right_arm=80, left_out=35, right_out=35,
                      left_thigh=34, left_knee=55, right_thigh=14, right_knee=36)
    lying = Stance(fall=1.0, look=45, left_out=65, right_out=50, left_elbow=8, right_elbow=8, left_thigh=16,
                   left_knee=30, straddle=12)
    return keyed((0.0, rest), (0.3, reeling), (0.66, lying), (0.8, replace(lying, fall=0.93)), (1.0, lying))


def hand(side: str) -> Vector:
    return ARM_SPREAD * SIDES[side], HAND_HEIGHT, 0.0


def hold(model: Model, side: str, parts: Sequence[tuple[Solid, Paint]]) -> None:
    """The parts' origin is the grip."""
    for solid, paint in parts:
        model.add(solid.at(*hand(side)), paint, f"{side}_hand")


def person(sleeves: Paint, trousers: Paint, tunic: Paint = TEAM) -> Model:
    """Bareheaded and empty-handed. The head and hands are oversized, so that they read from far above."""
    model = Model(skinned=True)
    hips = model.node("hips", (0.0, HIP_HEIGHT, 0.0))
    chest = model.node("chest", (0.0, 0.90, 0.0), hips)
    head = model.node("head", (0.0, 1.36, 0.0), chest)
    body = lathe([(0.37, 0.58), (0.275, 0.90), (0.35, 1.27), (0.14, 1.39)], 6, True).turned(y=30).stretched(z=0.74)
    model.add(body, tunic, [hips, hips, chest, chest])
    model.add(lathe([(0.325, 0.82), (0.30, 0.92)], 6, True).turned(y=30).stretched(z=0.76), LEATHER, hips)
    model.add(lathe([(0.14, 1.33), (0.225, 1.45), (0.225, 1.68)], 6, True).at(0, 0, 0.02), SKIN, head)
    for name, side in SIDES.items():
        model.add(box(0.05, 0.08, 0.02).at(0.08 * side, 1.5, 0.215), SHADOW, head)
        x = 0.145 * side
        thigh = model.node(f"{name}_thigh", (x, HIP_HEIGHT, 0.0), hips)
        shin = model.node(f"{name}_shin", (x, 0.41, 0.0), thigh)
        leg = lathe([(0.11, 0.20), (0.135, 0.41), (0.12, 0.74)], 4, True)
        model.add(leg.at(x, 0, 0), trousers, [shin, shin, thigh])
        model.add(Solid([rectangle(0.2, 0.35, 0.0, z=0.05), rectangle(0.19, 0.19, 0.25)]).at(x, 0, 0), LEATHER, shin)
        x = ARM_SPREAD * side
        arm = model.node(f"{name}_arm", (x, SHOULDER_HEIGHT, 0.0), chest)
        forearm = model.node(f"{name}_forearm", (x, 0.99, 0.0), arm)
        model.node(f"{name}_hand", hand(name), forearm)
        model.add(rod((x - 0.03 * side, 1.35, 0.0), (x, 0.96, 0.0), 0.145, 0.11), sleeves, arm)
        model.add(rod((x, 1.02, 0.0), (x, HAND_HEIGHT - 0.07, 0.0), 0.085, 0.105), SKIN, forearm)
    return model
