import json
import re
import shutil
from pathlib import Path

from support import ROOT, SMALL, Case, contents


class Pack(Case):
    def test_a_pack_runs_on_its_own_files(self):
        name = "L'été $(touch x) `y`; %s"
        game = self.new_game(name)
        for leftover in ["types.json.bak", "rules.lua~", "maps/valley/.draft"]:
            (game / leftover).write_text("old")
        (self.work / "diary.txt").write_text("private")
        (game / "diary.txt").symlink_to(self.work / "diary.txt")
        (game / "maps/valley/loop").symlink_to(game)
        (game / "art").symlink_to("models")
        self.assertIn("diary.txt: is a link", self.muster("pack", ".", "-o", "first", cwd=game).stderr)
        self.muster("pack", game, "-o", "second")
        self.assertEqual(contents(game / "first").keys(), contents(self.work / "second").keys())
        shutil.rmtree(game)
        pack = (self.work / "second").rename(self.work / "moved: $here; é")
        paths = list(pack.rglob("*"))
        self.assertEqual([path for path in paths if path.is_symlink() or re.search(
            r"^\.|\.bak$|~$|^diary|^loop$|^schemas$|^starter$|^skirmish$", path.name)], [])
        self.assertTrue((pack / "share/muster/games" / name / "art/keep.glb").is_file())

        shutil.rmtree(self.home, ignore_errors=True)
        before = contents(pack)
        result = self.run_program(pack / name, "--frames", "2", *SMALL, "--json", cwd="/", LD_DEBUG="libs",
                                  MUSTER_DATA=str(ROOT))
        self.assertEqual(json.loads(result.stdout)["screen"], "screens.menu")
        loaded = {Path(path) for path in re.findall(r"calling init: (.*)", result.stderr)}
        bundled = set((pack / "share/muster/lib").iterdir())
        self.assertEqual({path for path in loaded if path.name in {own.name for own in bundled}}, bundled)
        names = " ".join(path.name for path in bundled)
        for needed in ["libSDL2", "libassimp", "liblua", "libopenal", "libvorbis"]:
            self.assertIn(needed, names)
        self.assertNotRegex(names, r"libc\.|libGL|libEGL|libX|libwayland|libpulse|libasound|libstdc")

        index = (pack / "licences/README.txt").read_text()
        for file in [*bundled, *(pack / "share/muster/fonts").iterdir(), Path("Muster")]:
            notice = pack / "licences" / re.search(rf"^{re.escape(file.name)} +(.*)", index, re.MULTILINE)[1]
            self.assertRegex(notice.read_text(), "(?i)copyright")
            for cited in re.findall(r"/usr/share/(common-licenses/[\w.+-]*\w)", notice.read_text()):
                self.assertEqual((pack / "licences" / cited).exists(), Path("/usr/share", cited).exists())

        (self.work / "save.json").write_text('{"events": [{"frame": 1, "tap": "F5"}]}')
        self.run_program(pack / name, "--skip-menu", "--frames", "3", *SMALL, "--input", "save.json")
        self.assertTrue(list((self.home / ".local/share/muster-games" / name).rglob("*.save")))
        self.assertEqual(list(self.home.rglob("muster")), [])
        self.assertEqual(contents(pack), before)
        self.assertIn("join ADDR:PORT", self.run_program(pack / name, "join", "--help").stdout)

        # It has no other game or Muster to fall back on.
        shutil.rmtree(pack / "share/muster/games")
        self.run_program(pack / name, "--frames", "1", status=1)

    def test_what_is_refused_changes_nothing(self):
        game = self.new_game()
        (self.work / "mine").mkdir()
        (self.work / "mine/game").write_text("mine")
        self.assertIn("not empty", self.muster("pack", game, "-o", "mine", status=1).stderr)
        self.assertEqual(contents(self.work / "mine"), {Path("game"): b"mine"})

        catalog = game / "catalog.json"
        catalog.write_text(catalog.read_text().replace("models/keep.glb", "models/.keep.glb"))
        self.assertIn("so it is not packed", self.muster("pack", game, "-o", "out", status=1).stderr)
        (game / "models/keep.glb").rename(game / "models/.keep.glb")
        self.assertIn("without its hidden files", self.muster("pack", game, "-o", "out", status=1).stderr)
        self.assertFalse((self.work / "out").exists())
