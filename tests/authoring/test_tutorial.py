"""Takes the steps from docs/tutorial.md itself, and then plays the game that they make."""

import array
import json
import re
import shlex
import shutil
import subprocess
import wave

from support import PROGRAM, ROOT, SMALL, Case, read_json

WATCHER = """
game.define_timer("watch", function()
    for _, unit in ipairs(game.find({type = "soldier"})) do
        game.say(("%d %s %d %.1f"):format(game.tick // 20, unit.type, unit.owner, unit.mover.speed))
    end
end)
game.on("start", function() game.every(1, "watch") end)
"""


def samples(path):
    with wave.open(str(path)) as sound:
        return array.array("h", sound.readframes(sound.getnframes())), sound.getframerate() * sound.getnchannels()


class Tutorial(Case):
    def edit(self, diff):
        header, *lines = diff.splitlines()
        path = self.folder / header.removeprefix("--- ")
        old, new = ("".join(f"{line[1:]}\n" for line in lines if line[0] != left_out) for left_out in "+-")
        self.assertEqual(path.read_text().count(old), 1, diff)
        path.write_text(path.read_text().replace(old, new))

    def start_peer(self, *words):
        peer = self.enterContext(subprocess.Popen(
            [PROGRAM, *words, "--headless", "--bot", "--json", "--threads", "1"], cwd=self.folder,
            env=self.environment, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE))
        self.addCleanup(peer.kill)
        return peer

    def command(self, line):
        """What would open a window runs offscreen for a moment, and the network's peers are bots on loopback."""
        program, *words = [word.replace("$MUSTER", str(ROOT)) for word in shlex.split(line)]
        if program == "cd":
            self.folder /= words[0]
        elif program == "cp":
            shutil.copy(self.folder / words[0], self.folder / words[1])
        elif program != "muster":
            result = self.run_program(self.folder / program, *words, "--frames", "1", *SMALL, "--json")
            self.packed_screen = json.loads(result.stdout)["screen"]
        elif words[0] == "host":
            self.host = self.start_peer(*words, "--listen", "127.0.0.1:0", "--ticks", "60")
        elif words[0] == "join":
            waiting = next(line for line in self.host.stderr if "Waiting for players" in line)
            address = re.search(r"127\.0\.0\.1:\d+", waiting)[0]
            self.assertIn("127.0.0.1", words)
            guest = self.start_peer(*(address if word == "127.0.0.1" else word for word in words))
            self.peers = [json.loads(peer.communicate(timeout=300)[0]) for peer in (guest, self.host)]
        else:
            offscreen = ["--frames", "1", *SMALL] if words[0] in ("play", "model") else []
            self.assertNotIn("warning", self.muster(*words, *offscreen, cwd=self.folder).stderr)

    def check_the_horn_hurries_friends(self):
        game = shutil.copytree(self.folder, self.work / "watched")
        (game / "rules.lua").write_text((game / "rules.lua").read_text() + WATCHER)
        orders = [{"tick": 0, "player": 1, "order": "train", "type": "keep", "name": "knight"},
                  {"tick": 170, "player": 1, "order": "horn", "type": "knight"}]
        (self.work / "orders.json").write_text(json.dumps({"orders": orders}))
        (game / "bot.lua").write_text("")
        said = self.muster("sim", game, "--ticks", "400", "--orders", "orders.json").stderr
        speeds = {tuple(words[:3]): float(words[3]) for words in re.findall(r"(\d+) (\w+) (\d) ([\d.]+)", said)}
        self.assertNotIn(("5", "knight", "1"), speeds)
        for who, factor in [(("knight", "1"), 2), (("spearman", "1"), 2), (("spearman", "2"), 1)]:
            self.assertEqual(speeds["10", *who], speeds["8", *who] * factor)
            self.assertEqual(speeds["18", *who], speeds["8", *who])

    def play_by_the_keys(self):
        """Trains a knight and blows his horn as the page says, at a frame a second."""
        events = [{"frame": 1, "at": [160, 85], "tap": "Mouse Left"}, {"frame": 2, "tap": "V"},
                  {"frame": 9, "at": [100, 30], "press": "Mouse Left"},
                  {"frame": 10, "at": [220, 130], "release": "Mouse Left"}, {"frame": 11, "tap": "Z"}]
        (self.work / "input.json").write_text(json.dumps({"events": events}))
        result = self.muster("play", self.folder, "--skip-menu", "--frames", "15", "--frame-rate", "1", *SMALL,
                             "--input", "input.json", "--record-sound", "heard.wav", "--json")
        self.assertEqual([unit["type"] for unit in json.loads(result.stdout)["selected"]], ["knight"])
        return samples(self.work / "heard.wav")

    def check_the_horn_is_heard(self):
        rules = read_json(self.folder / "game.json")
        rules["defaults"]["player"]["units"] = {"keep": 1}  # so that a box selects the knight alone
        (self.folder / "game.json").write_text(json.dumps(rules))
        heard, rate = self.play_by_the_keys()
        catalog = read_json(self.folder / "catalog.json")
        catalog["sounds"]["horn"]["volume"] = 0
        (self.folder / "catalog.json").write_text(json.dumps(catalog))
        without, _ = self.play_by_the_keys()
        self.assertEqual(heard[:11 * rate], without[:11 * rate])
        self.assertGreater(max(abs(a - b) for a, b in zip(heard[11 * rate:], without[11 * rate:])), 1000)

    def test_the_page(self):
        self.folder = self.work
        page = (ROOT / "docs/tutorial.md").read_text()
        for lead_in, language, block in re.findall(r"(.*)\n\n```(\w+)\n([\s\S]*?)```", page):
            if language == "sh":
                for line in block.splitlines():
                    self.command(line)
            elif language == "diff":
                self.edit(block)
            elif language == "lua":
                with (self.folder / re.search(r"to the end of `(.*)`", lead_in)[1]).open("a") as script:
                    script.write(block)
        self.assertEqual(self.packed_screen, "screens.menu")
        self.assertEqual([(peer["tick"], peer["player"]) for peer in self.peers], [(60, 2), (60, 1)])
        self.assertEqual(self.peers[0]["hash"], self.peers[1]["hash"])
        self.check_the_horn_hurries_friends()
        self.check_the_horn_is_heard()
