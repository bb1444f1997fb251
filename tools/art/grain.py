"""The grey grain of weathered slate, which the HUD's panels and ring are tinted over."""

import math

WIDTH, HEIGHT = 384, 160


def _corner(column: int, row: int) -> float:
    return math.sin(column * 127.1 + row * 311.7) * 43758.5453 % 1.0


def _noise(x: float, y: float) -> float:
    column, row = math.floor(x), math.floor(y)
    across, down = (part * part * (3 - 2 * part) for part in (x - column, y - row))
    upper = _corner(column, row) * (1 - across) + _corner(column + 1, row) * across
    lower = _corner(column, row + 1) * (1 - across) + _corner(column + 1, row + 1) * across
    return upper * (1 - down) + lower * down


def brightness(x: float, y: float) -> float:
    streaks = _noise(x / 37, y / 2.5 + 3 * _noise(x / 60, y / 30))
    return 0.66 + 0.13 * _noise(x / 23, y / 17) + 0.13 * streaks + 0.08 * _noise(x / 1.7, y / 1.7)
