"""The interface's signals and a tune, all in D, so that they sound well together."""

import math
from random import Random

from foley import burst, thump, wood
from synth import Samples, hertz, in_hall, low, mixed, pluck, ring, shaped, tone, wrapped


def bell(note: int) -> Samples:
    return ring(hertz(note), [(1, 0.6, 0.22), (2, 0.2, 0.14), (3.01, 0.08, 0.08)])


def blown(note: int, seconds: float, harmonics: list[float]) -> Samples:
    def pitch(time: float) -> float:
        vibrato = 0.004 * min(time / 0.5, 1) * math.sin(math.tau * 5 * time)
        return hertz(note) * (1 + vibrato - 0.02 * math.exp(-time / 0.03))

    return shaped(tone(seconds, pitch, harmonics), lambda time: min(time / 0.05, 1, (seconds - time) / 0.12))


def horns(*notes: tuple[float, int, float]) -> Samples:
    """Each is a start, a note and a length."""
    played = ((start, 1.0, blown(note, seconds, [1, 0.8, 0.55, 0.35, 0.2, 0.1])) for start, note, seconds in notes)
    return in_hall(low(mixed(*played), 1800), 1.0, 0.5)


def click(dice: Random) -> Samples:
    return mixed((0, 1, wood(880, 0.012)), (0, 0.15, burst(dice, 2500, 0.003)))


def select(_: Random) -> Samples:
    return pluck(hertz(69), 0.35)


def order(_: Random) -> Samples:
    return mixed((0, 0.8, pluck(hertz(62), 0.3)), (0.06, 1, pluck(hertz(69), 0.35)))


def attack(dice: Random) -> Samples:
    return mixed((0, 0.7, thump(98, 0.05)), (0.1, 1, thump(73, 0.08)), (0.1, 0.25, burst(dice, 1500, 0.03)),
                 (0.1, 0.6, pluck(hertz(50), 0.5)))


def refuse(_: Random) -> Samples:
    return mixed((0, 1, wood(hertz(57), 0.035)), (0.11, 1, wood(hertz(53), 0.045)))


def ready(_: Random) -> Samples:
    return mixed((0, 0.8, bell(74)), (0.1, 1, bell(81)))


def done(_: Random) -> Samples:
    return mixed(*((0.1 * step, 1, bell(note)) for step, note in enumerate((69, 74, 78, 81))))


def alarm(_: Random) -> Samples:
    return horns((0, 50, 0.28), (0.25, 57, 0.75))


def victory(_: Random) -> Samples:
    return horns((0, 57, 0.2), (0.2, 62, 0.2), (0.4, 66, 0.2), (0.6, 69, 0.45), (1.05, 66, 0.2),
                 *((1.25, note, 1.4) for note in (50, 62, 66, 69)))


def defeat(_: Random) -> Samples:
    return horns((0, 57, 0.55), (0.55, 55, 0.55), (1.1, 53, 0.55), (1.65, 50, 1.5), (1.65, 45, 1.5))


BEAT = 0.62

# A bar has three beats. Each line is a bar's root, whether its chord is minor, and its tune as (note, beats).
BARS: list[tuple[int, bool, list[tuple[int, float]]]] = [
    (50, True, [(69, 2), (74, 1)]), (48, False, [(72, 1.5), (71, 0.5), (67, 1)]),
    (50, True, [(69, 2), (65, 1)]), (45, True, [(64, 3)]),
    (53, False, [(65, 1), (69, 1), (72, 1)]), (55, False, [(74, 1.5), (71, 0.5), (67, 1)]),
    (48, False, [(64, 1), (67, 1), (64, 1)]), (50, True, [(62, 3)]),
    (53, False, [(77, 2), (76, 1)]), (48, False, [(76, 1), (74, 1), (72, 1)]),
    (55, False, [(74, 2), (71, 1)]), (45, True, [(69, 3)]),
    (53, False, [(72, 1.5), (69, 0.5), (65, 1)]), (48, False, [(67, 1), (72, 1), (76, 1)]),
    (45, True, [(76, 1.5), (72, 0.5), (69, 1)]), (50, True, [(74, 3)]),
]


def theme(dice: Random) -> Samples:
    """A lute alone, then with a flute, then with the tune on the lute."""
    strings = {note: pluck(hertz(note), 2.4) for note in range(45, 78)}
    parts = []
    for index, (root, is_minor, tune) in enumerate(BARS * 3):
        time = index * 3 * BEAT
        tenth = 15 if is_minor else 16
        verse = index // len(BARS)
        for step, interval in enumerate((0, 7, 12, tenth, 12, 7) if verse < 2 else (0, 7, tenth)):
            start = time + step * BEAT / (2 if verse < 2 else 1) + dice.uniform(0, 0.012)
            parts.append((start, dice.uniform(0.5, 0.7) if step else 0.9, strings[root + interval]))
        for note, beats in tune if verse > 0 else []:
            parts.append((time, 0.3, blown(note, beats * BEAT, [1, 0.2, 0.08])) if verse == 1
                         else (time, 1.0, strings[note]))
            time += beats * BEAT
    return wrapped(in_hall(mixed(*parts), 1.8, 0.6), (3 * len(BARS) + 2) * 3 * BEAT)
