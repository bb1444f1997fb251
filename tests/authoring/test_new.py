import json
import os

from support import Case, contents, read_json


class New(Case):
    def test_a_game_takes_its_folders_name_and_has_no_problems(self):
        for name in ['L\'été "2" \\ %s $(touch x);', "戦争", "a\nb"]:
            self.assertEqual(read_json(self.new_game(name) / "game.json")["name"], name)
        self.muster("check", "戦争")
        self.assertEqual(read_json(self.new_game(os.fsdecode(b"caf\xe9")) / "game.json")["name"], "café")
        (self.work / "here").mkdir()
        self.muster("new", ".", cwd=self.work / "here")
        self.assertEqual(read_json(self.work / "here/game.json")["name"], "here")

    def test_nothing_of_anyones_is_touched(self):
        (self.work / "mine").mkdir()
        (self.work / "mine/.notes").write_text("mine")
        before = contents(self.work)
        for folder, cause in [("mine", "not empty"), ("mine/.notes", "is a file"), ("mine/gone/..", "not empty")]:
            self.assertIn(cause, self.muster("new", folder, status=1).stderr)
        self.assertEqual(contents(self.work), before)

    def test_a_failure_leaves_nothing(self):
        self.muster("new", "game", status=1, MUSTER_DATA=str(self.work / "nowhere"))
        self.assertFalse((self.work / "game").exists())

    def test_the_better_bot_wins_from_either_side(self):
        self.new_game()
        for levels, winner in [("normal,easy", 1), ("easy,normal", 2)]:
            result = self.muster("sim", "game", "--ticks", "20000", "--bots", levels, "--threads", "1", "--json")
            self.assertEqual(json.loads(result.stdout)["winner"], winner)
            self.assertNotIn(".lua", result.stderr)
