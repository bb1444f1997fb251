import json
import re
import shutil

from jsonschema import Draft7Validator
from support import ROOT, Case, contents, read_json

# The readers of what data/schemas/outline.json describes.
READERS = ["world/scene/game.c", "world/scene/level.c", "world/scene/preset.c", "world/scene/catalog.c",
           "world/scene/bases.c", "world/scene/declared.c", "world/sim/players.c", "play/bot/settings.c",
           "client/stage/climate.c", "client/stage/sound_catalog.c"]


def faults(path):
    document = read_json(path)
    schema = read_json(path.parent / document["$schema"])
    return [f"{fault.json_path}: {fault.message[:200]}" for fault in Draft7Validator(schema).iter_errors(document)]


def key_sets(value):
    if isinstance(value, dict) and "properties" in value:
        yield frozenset(value["properties"])
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else []:
        yield from key_sets(inner)


class Schemas(Case):
    def test_every_shipped_game_is_valid(self):
        games = [file.parent for top in ("games", "examples", "data") for file in (ROOT / top).glob("*/game.json")]
        self.assertGreater(len(games), 5)
        for source in games:
            game = shutil.copytree(source, self.work / source.name)
            self.muster("annotate", game)
            for file in [*game.glob("game.json"), *game.glob("types.json"), *game.glob("catalog.json"),
                         *game.glob("maps/*/level.json")]:
                self.assertEqual(faults(file), [], file)
        for schema in (game / ".muster/schemas").iterdir():
            Draft7Validator.check_schema(read_json(schema))

    def test_the_schemas_and_the_engine_agree_on_what_is_wrong(self):
        game = self.new_game()
        level = "maps/valley/level.json"
        wrong = [
            ("types.json", '"speed": 3.5', '"sped": 3.5'),
            ("types.json", '"speed": 3.5', '"speed": -1'),
            ("types.json", '"health": 50', '"helth": 50'),
            ("types.json", '"health": 50', '"health": "lots"'),
            ("types.json", '"homing"', '"hoping"'),
            ("types.json", '"size": [8, 8]', '"size": [8, 8, 8]'),
            ("types.json", '{"gold": 70}', '{"gold": "70"}'),
            ("types.json", '"bounty": {"gold": 10}', '"bounty": {"gold": 1.5}'),
            ("types.json", '{"sound": "bow"}', '{"sond": "bow"}'),
            (level, '"start": 1', '"strat": 1'),
            (level, '"start": 1', '"start": 1, "bounty": -1'),
            ("game.json", '"explored"', '"exploded"'),
            ("game.json", '"units"', '"unit"'),
            ("game.json", '"int"', '"integer"'),
            ("catalog.json", '"volume": 0.5', '"volume": 5'),
            ("catalog.json", '"models/keep.glb"', '{"file": "models/keep.glb", "up": "sideways"}'),
        ]
        right = [
            ("types.json", '"health": 50', '"health": {"most": 50, "_why": "frail"}, "bounty": null, "$note": 1'),
            ("types.json", '"size": [8, 8]', '"size": 8'),
        ]
        for change in wrong + right:
            name, old, new = change
            with self.subTest(new):
                text = (game / name).read_text()
                self.assertIn(old, text)
                (game / name).write_text(text.replace(old, new, 1))
                found = faults(game / name)
                self.muster("check", game, status=int(change in wrong))
                (game / name).write_text(text)
                self.assertEqual(bool(found), change in wrong, found)

    def test_the_outline_has_the_readers_keys(self):
        lists = r'(?:(?:keys|cover_names)\[[^]]*\] = |const\[\]\))\{((?:\s*"\w+",)+)\s*NULL'
        read = {frozenset(re.findall(r"\w+", keys)) for reader in READERS
                for keys in re.findall(lists, (ROOT / "src" / reader).read_text())}
        outline = read_json(ROOT / "data/schemas/outline.json")
        del outline["types"]["properties"]  # any other key there is a type
        self.assertEqual(set(key_sets(outline)), read)

    def test_annotating_adds_one_line_and_follows_the_game(self):
        game = self.work / "old"
        (game / "units").mkdir(parents=True)
        before = b'\xef\xbb\xbf// mine {\r\n/* { */ {\r\n  "orc": {"rage": 3}, // caf\xc3\xa9\r\n}\r\n'
        (game / "units/orcs.json").write_bytes(before)
        (game / "game.json").write_text('{"types": "units/orcs.json"}')
        (game / "catalog.json").write_text("{}")
        (game / ".luarc.json").write_text('{"mine": 1}')
        self.assertIn("workspace.library", self.muster("annotate", game).stderr)
        line = b'\r\n  "$schema": "../.muster/schemas/types.json",'
        self.assertEqual((game / "units/orcs.json").read_bytes(), before.replace(b"*/ {", b"*/ {" + line))
        self.assertEqual(faults(game / "catalog.json"), [])
        self.assertEqual((game / ".luarc.json").read_text(), '{"mine": 1}')
        self.assertNotEqual(faults(game / "units/orcs.json"), [])

        rules = read_json(game / "game.json") | {"components": {"rage": {"level": "int"}}}
        (game / "game.json").write_text(json.dumps(rules))
        (game / ".muster/lua/outdated.lua").write_text("")
        self.muster("annotate", game)
        self.assertEqual(faults(game / "units/orcs.json"), [])
        self.assertEqual(contents(game / ".muster/lua"), contents(ROOT / "data/lua"))
        once = contents(game)
        self.muster("annotate", game)
        self.assertEqual(contents(game), once)
