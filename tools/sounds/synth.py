"""A small synthesiser: oscillators, filters and envelopes over lists of samples."""

import math
import random
from collections.abc import Callable, Sequence

RATE = 32000

Samples = list[float]
Curve = Callable[[float], float]  # of time in seconds


def frames(seconds: float) -> int:
    return round(seconds * RATE)


def hertz(note: float) -> float:
    """Of a MIDI note number."""
    return 440.0 * math.pow(2.0, (note - 69.0) / 12.0)


def noise(seconds: float, dice: random.Random) -> Samples:
    return [dice.uniform(-1.0, 1.0) for _ in range(frames(seconds))]


def shaped(samples: Samples, gain: Curve) -> Samples:
    return [sample * gain(index / RATE) for index, sample in enumerate(samples)]


def struck(attack: float, decay: float) -> Curve:
    return lambda time: min(time / attack, 1.0) * math.exp(-time / decay)


def swell(seconds: float) -> Curve:
    return lambda time: math.sin(math.pi * min(time / seconds, 1.0)) ** 2


def band(samples: Samples, centre: Curve, sharpness: float) -> Samples:
    """A state-variable band-pass filter whose centre may move."""
    first = second = 0.0
    result = []
    for index, sample in enumerate(samples):
        tuning = math.tan(math.pi * centre(index / RATE) / RATE)
        passed = (first + tuning * (sample - second)) / (1.0 + tuning * (tuning + 1.0 / sharpness))
        first = 2.0 * passed - first
        second += 2.0 * tuning * passed
        result.append(passed / sharpness)
    return result


def low(samples: Samples, cutoff: float) -> Samples:
    """Two poles."""
    share = 1.0 - math.exp(-math.tau * cutoff / RATE)
    first = second = 0.0
    result = []
    for sample in samples:
        first += share * (sample - first)
        second += share * (first - second)
        result.append(second)
    return result


def tone(seconds: float, pitch: Curve, harmonics: Sequence[float] = (1.0,)) -> Samples:
    phase = 0.0
    result = []
    for index in range(frames(seconds)):
        phase += math.tau * pitch(index / RATE) / RATE
        result.append(sum(level * math.sin(number * phase) for number, level in enumerate(harmonics, 1)))
    return result


def ring(pitch: float, modes: Sequence[tuple[float, float, float]]) -> Samples:
    """A struck thing. Each mode is a multiple of the pitch, a level and a decay time."""
    length = frames(6.0 * max(decay for _, _, decay in modes))
    result = [0.0] * length
    for multiple, level, decay in modes:
        step = math.tau * pitch * multiple / RATE
        for index in range(min(length, frames(7.0 * decay))):
            result[index] += level * math.sin(step * index) * math.exp(-index / RATE / decay)
    return shaped(result, lambda time: min(time / 0.001, 1.0))


def pluck(pitch: float, seconds: float) -> Samples:
    """A gut string, whose higher partials die sooner."""
    return ring(pitch, [(number, abs(math.sin(number * 0.7)) / number**1.5, seconds / 6.0 / number**0.7)
                        for number in range(1, 8)])


def mixed(*parts: tuple[float, float, Samples]) -> Samples:
    """Each part is a start in seconds, a gain, and samples."""
    result = [0.0] * max(frames(start) + len(samples) for start, _, samples in parts)
    for start, gain, samples in parts:
        for index, sample in enumerate(samples, frames(start)):
            result[index] += gain * sample
    return result


def in_hall(samples: Samples, seconds: float, wet: float) -> Samples:
    """Damped combs side by side, which die away in about that time."""
    dry = samples + [0.0] * frames(seconds)
    result = dry.copy()
    for delay in (0.0297, 0.0371, 0.0411, 0.0437, 0.0533, 0.0613):
        line = [0.0] * frames(delay)
        feedback = math.pow(0.001, delay / seconds)
        damped = 0.0
        for index, sample in enumerate(dry):
            echo = line[index % len(line)]
            damped += 0.5 * (echo - damped)
            line[index % len(line)] = sample + feedback * damped
            result[index] += wet * echo / 6.0
    return result


def wrapped(samples: Samples, seconds: float) -> Samples:
    """A loop of that length, in which what rings on past the end is heard at the start."""
    result = [0.0] * frames(seconds)
    for index, sample in enumerate(samples):
        result[index % len(result)] += sample
    return result


def looped(samples: Samples, overlap: float) -> Samples:
    """A steady noise whose end fades into its start."""
    seconds = len(samples) / RATE
    faded = shaped(samples, lambda time: math.sin(math.pi / 2.0 * min(time, seconds - time, overlap) / overlap))
    return wrapped(faded, seconds - overlap)


def normalised(samples: Samples, peak: float = 0.8) -> Samples:
    gain = peak / max(abs(sample) for sample in samples)
    return [sample * gain for sample in samples]


def closed(samples: Samples) -> Samples:
    """Fades the last moment, so that it ends with no click."""
    seconds = len(samples) / RATE
    return shaped(samples, lambda time: min((seconds - time) / 0.02, 1.0))
