#!/usr/bin/env python3
"""Makes the sounds that come with Muster. The files are committed; run this after changing a recipe."""

import ctypes
import ctypes.util
from collections.abc import Callable
from pathlib import Path
from random import Random

import foley
import music
from synth import RATE, Samples, closed, normalised

Recipe = Callable[[Random], Samples]

# How many variations of each, by folder.
SHOTS: dict[str, dict[Recipe, int]] = {
    "data/sounds": dict.fromkeys([music.click, music.select, music.order, music.attack, music.refuse, music.ready,
                                  music.done, music.alarm, music.victory, music.defeat], 1),
    "data/starter/sounds": {foley.spear: 2, foley.bow: 2, foley.collapse: 1},
    "games/skirmish/sounds": {foley.chop: 2, foley.sword: 3, foley.spear: 3, foley.bow: 3, foley.arrow_hit: 2,
                              foley.catapult: 1, foley.crash: 2, foley.collapse: 1, foley.fall: 2, foley.placed: 1},
}
LOOPS: list[Recipe] = [foley.work, foley.hooves, foley.fire, foley.wind, foley.rain, foley.water, foley.birds,
                       foley.crickets, music.theme]

WRITE = 0x20
OGG_VORBIS = 0x200060
BLOCK = 4096  # libvorbis keeps what it is given on the stack


class Format(ctypes.Structure):
    _fields_ = [("frames", ctypes.c_int64), *((name, ctypes.c_int) for name in
                                              ("rate", "channels", "format", "sections", "seekable"))]


def write(path: Path, samples: Samples) -> None:
    library = ctypes.CDLL(ctypes.util.find_library("sndfile"))
    library.sf_open.restype = ctypes.c_void_p
    path.parent.mkdir(parents=True, exist_ok=True)
    file = ctypes.c_void_p(library.sf_open(bytes(path), WRITE, ctypes.byref(Format(0, RATE, 1, OGG_VORBIS))))
    if not file:
        raise OSError(f"{path}: cannot write")
    for start in range(0, len(samples), BLOCK):
        block = samples[start:start + BLOCK]
        library.sf_write_float(file, (ctypes.c_float * len(block))(*block), ctypes.c_int64(len(block)))
    library.sf_close(file)
    print(f"{path.name}: {len(samples) / RATE:.1f} s")


def main() -> None:
    root = Path(__file__).resolve().parents[2]
    for folder, recipes in SHOTS.items():
        for recipe, count in recipes.items():
            for number in range(1, count + 1):
                name = recipe.__name__ + (str(number) if count > 1 else "")
                write(root / folder / f"{name}.ogg", closed(normalised(recipe(Random(name)))))
    for recipe in LOOPS:
        write(root / "games/skirmish/sounds" / f"{recipe.__name__}.ogg", normalised(recipe(Random(recipe.__name__))))


if __name__ == "__main__":
    main()
