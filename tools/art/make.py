#!/usr/bin/env python3
"""Makes the art of the games that come with Muster. The files are committed; run this after changing a model."""

import argparse
from collections.abc import Callable
from pathlib import Path

import buildings
import castle
import cavalry
import defence
import glb
import grain
import infantry
import people
import siege
import strait
import terrain
import town
import valley
import vehicles
import war
from model import Model

GAMES: dict[str, list[Callable[[], Model]]] = {
    "games/skirmish": [infantry.peasant, infantry.spearman, infantry.archer, infantry.arrow, cavalry.knight,
                       siege.catapult, siege.boulder, castle.keep, castle.tower, castle.wall, castle.gate,
                       castle.scaffold, town.house, town.storehouse, town.barracks, town.stable, town.forge,
                       town.workshop, town.market, town.gold_mine],
    "games/sandbox": [people.soldier, vehicles.tank, vehicles.boat, vehicles.plane, buildings.tower, buildings.house,
                      buildings.arch],
    "data/starter": [infantry.peasant, infantry.spearman, infantry.arrow, castle.keep, castle.tower, town.house,
                     town.gold_mine],
    "examples/village": [people.peasant, buildings.house, buildings.tower, buildings.quarry],
    "examples/towers": [defence.wall, defence.crossbow, defence.ballista, defence.frost, defence.glacier, defence.imp,
                        defence.den, buildings.tower],
    "examples/fronts": [vehicles.tank, vehicles.boat, vehicles.plane, war.launcher, war.howitzer, war.lander, war.bomber,
                        war.headquarters, war.factory, war.airfield, war.shipyard, war.pillbox, war.shell, war.missile],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parents[2],
                        help="the folder that holds games/ and examples/")
    root: Path = parser.parse_args().root
    for game, makers in GAMES.items():
        folder = root / game / "models"
        folder.mkdir(parents=True, exist_ok=True)
        for make in makers:
            model = make()
            (folder / f"{make.__name__}.glb").write_bytes(glb.encode(model))
            print(f"{game}/models/{make.__name__}.glb: {len(model.triangles)} triangles")
    terrain.write(root / "examples/towers/maps/valley", valley.LAYERS, valley.WIDTH, valley.DEPTH)
    terrain.write(root / "examples/fronts/maps/strait", strait.LAYERS, strait.WIDTH, strait.DEPTH)
    terrain.write(root / "data/interface/hud", {"grain": grain.brightness}, grain.WIDTH, grain.HEIGHT)


if __name__ == "__main__":
    main()
