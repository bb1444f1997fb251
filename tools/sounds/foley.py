"""The sounds of work, war and weather. Each takes dice, so that one recipe gives several variations."""

import math
from random import Random

from synth import Samples, band, looped, low, mixed, noise, normalised, ring, shaped, struck, swell, tone, wrapped


def burst(dice: Random, centre: float, decay: float, sharpness: float = 1.0) -> Samples:
    return normalised(shaped(band(noise(6 * decay, dice), lambda _: centre, sharpness), struck(0.001, decay)))


def wood(pitch: float, decay: float) -> Samples:
    return ring(pitch, [(1, 0.6, decay), (2.31, 0.35, decay * 0.6), (3.87, 0.15, decay * 0.4)])


def metal(pitch: float, decay: float) -> Samples:
    return ring(pitch, [(1, 0.4, decay), (1.47, 0.3, decay * 0.8), (2.09, 0.2, decay * 0.6), (2.83, 0.1, decay * 0.4)])


def thump(pitch: float, decay: float) -> Samples:
    return shaped(tone(6 * decay, lambda time: pitch * (1 + math.exp(-time / 0.02))), struck(0.002, decay))


def whoosh(dice: Random, seconds: float, first: float, last: float) -> Samples:
    swept = band(noise(seconds, dice), lambda time: first + (last - first) * time / seconds, 2.0)
    return normalised(shaped(swept, swell(seconds)))


def chop(dice: Random) -> Samples:
    return mixed((0, 1, wood(dice.uniform(290, 380), 0.035)), (0, 0.5, burst(dice, 1800, 0.012)),
                 (0, 0.4, thump(120, 0.03)))


def pick(dice: Random) -> Samples:
    return mixed((0, 0.6, metal(dice.uniform(1500, 1900), 0.05)), (0, 0.6, burst(dice, 1100, 0.02)),
                 (0.08, 0.1, burst(dice, 2500, 0.03)))


def hammer(dice: Random) -> Samples:
    return mixed((0, 1, wood(dice.uniform(480, 600), 0.025)), (0, 0.4, burst(dice, 2400, 0.006)))


def work(dice: Random) -> Samples:
    """Blows on wood and stone, as a loop."""
    blows = [chop, hammer, chop, pick, chop, hammer]
    return wrapped(mixed(*((0.8 * beat + dice.uniform(0.3, 0.45), dice.uniform(0.6, 1), blow(dice))
                           for beat, blow in enumerate(blows))), 0.8 * len(blows))


def sword(dice: Random) -> Samples:
    return mixed((0, 0.25, whoosh(dice, 0.09, 900, 2200)), (0.06, 0.9, metal(dice.uniform(1150, 1600), 0.09)),
                 (0.06, 0.5, burst(dice, 3200, 0.012)), (0.06, 0.3, thump(150, 0.03)))


def spear(dice: Random) -> Samples:
    return mixed((0, 0.3, whoosh(dice, 0.1, 600, 1500)), (0.07, 0.9, wood(dice.uniform(190, 260), 0.04)),
                 (0.07, 0.25, metal(dice.uniform(1700, 2100), 0.03)), (0.07, 0.4, burst(dice, 900, 0.02)))


def bow(dice: Random) -> Samples:
    pitch = dice.uniform(150, 190)
    string = tone(0.3, lambda time: pitch * (1 + 0.3 * math.exp(-time / 0.015)), (1, 0.6, 0.4, 0.2))
    return mixed((0, 0.4, shaped(string, struck(0.002, 0.045))), (0.01, 0.35, whoosh(dice, 0.28, 3000, 1400)))


def arrow_hit(dice: Random) -> Samples:
    return mixed((0, 0.8, wood(dice.uniform(220, 300), 0.018)), (0, 0.5, burst(dice, 1400, 0.008)))


def catapult(dice: Random) -> Samples:
    creak = shaped(tone(0.2, lambda time: 70 + 260 * time, [1 / number for number in range(1, 12)]), swell(0.2))
    return mixed((0, 0.2, band(creak, lambda _: 600, 2)), (0.1, 1, wood(105, 0.09)), (0.1, 0.8, thump(60, 0.08)),
                 (0.1, 0.35, whoosh(dice, 0.6, 700, 280)))


def rubble(dice: Random, seconds: float, pieces: int) -> Samples:
    rumble = normalised(shaped(low(noise(seconds, dice), 260), struck(0.01, seconds / 4.5)))
    times = [seconds * 0.7 * dice.random() ** 1.6 for _ in range(pieces)]
    return mixed((0, 1, rumble), (0, 0.8, thump(52, 0.12)),
                 *((time, 0.45 * (1 - time / seconds) ** 3, burst(dice, dice.uniform(300, 1700), 0.025, 3))
                   for time in times))


def crash(dice: Random) -> Samples:
    return rubble(dice, 0.9, 12)


def collapse(dice: Random) -> Samples:
    return mixed((0, 1, rubble(dice, 2.6, 60)), (0.35, 0.7, rubble(dice, 1.2, 10)), (0.1, 0.5, wood(130, 0.08)))


def fall(dice: Random) -> Samples:
    return mixed((0, 0.15, whoosh(dice, 0.2, 900, 400)), (0.16, 0.9, thump(dice.uniform(70, 95), 0.05)),
                 (0.16, 0.4, burst(dice, 500, 0.04)), (0.27, 0.12, metal(dice.uniform(900, 1300), 0.04)))


def placed(dice: Random) -> Samples:
    return mixed((0, 1, thump(75, 0.07)), (0, 0.6, wood(170, 0.05)), (0.16, 0.4, hammer(dice)), (0.32, 0.3, hammer(dice)))


def hooves(dice: Random) -> Samples:
    return wrapped(mixed(*((0.5 * stride + beat + dice.uniform(0, 0.015), level,
                            mixed((0, 0.5, wood(dice.uniform(330, 460), 0.012)), (0, 0.8, thump(95, 0.02))))
                           for stride in range(4) for beat, level in ((0.05, 0.6), (0.15, 0.7), (0.26, 1)))), 2)


def fire(dice: Random) -> Samples:
    roar = normalised(looped(low(noise(5, dice), 380), 1), 0.35)
    cracks = ((dice.uniform(0, 4), dice.random() ** 3, burst(dice, dice.uniform(1200, 4200), 0.003)) for _ in range(90))
    return wrapped(mixed((0, 1, roar), *cracks), 4)


def wind(dice: Random) -> Samples:
    def gust(time: float) -> float:
        return 0.55 + 0.3 * math.sin(math.tau * time / 12) + 0.15 * math.sin(math.tau * time / 4 + 1)

    air = band(low(noise(14, dice), 1500), lambda time: 200 + 380 * gust(time), 1.6)
    return looped(shaped(air, lambda time: 0.25 + gust(time)), 2)


def rain(dice: Random) -> Samples:
    hiss = normalised(looped(low(band(noise(7, dice), lambda _: 2200, 0.45), 5000), 1), 0.5)
    drops = ((dice.uniform(0, 6), 0.3 * dice.random() ** 2, burst(dice, dice.uniform(1400, 5000), 0.003, 4))
             for _ in range(500))
    return wrapped(mixed((0, 1, hiss), *drops), 6)


def bubble(pitch: float) -> Samples:
    return shaped(tone(0.09, lambda time: pitch * (1 + 7 * time)), struck(0.003, 0.015))


def water(dice: Random) -> Samples:
    waves = ((2.5 * index + dice.uniform(0, 0.6), dice.uniform(0.5, 0.9), low(whoosh(dice, 4, 380, 1000), 1800))
             for index in range(4))
    bubbles = ((dice.uniform(0, 10), 0.1 * dice.random() ** 2, bubble(dice.uniform(450, 1300))) for _ in range(110))
    return wrapped(mixed(*waves, *bubbles), 10)


def chirp(first: float, last: float, seconds: float) -> Samples:
    return shaped(tone(seconds, lambda time: first + (last - first) * time / seconds), swell(seconds))


def birds(dice: Random) -> Samples:
    calls = []
    for start in (0.7, 4.1, 5.6, 10.2, 14.9, 19.3):
        pitch, level, gap = dice.uniform(2300, 3600), dice.uniform(0.3, 1), dice.uniform(0.11, 0.19)
        calls += [(start + gap * note, level, chirp(pitch * dice.uniform(0.9, 1.25), pitch * dice.uniform(0.8, 1.1), 0.08))
                  for note in range(dice.randint(2, 6))]
    return wrapped(mixed(*calls), 23)


def crickets(dice: Random) -> Samples:
    return wrapped(mixed(*((period * call + 0.035 * pulse + dice.uniform(0, 0.004), level, chirp(pitch, pitch, 0.025))
                           for pitch, period, level in ((3900, 0.75, 1), (4300, 1.2, 0.5))
                           for call in range(round(6 / period)) for pulse in range(4))), 6)
