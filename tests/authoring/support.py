"""Runs the built program, which MUSTER_PROGRAM names, in a folder of each test's own."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("MUSTER_PROGRAM", ROOT / "build/muster")).resolve()
SMALL = ["--size", "320x180", "--quality", "low"]


def read_json(path):
    """As Muster does: with comments and trailing commas."""
    text = path.read_text("utf-8-sig")
    for dropped in (r"//.*|/\*[\s\S]*?\*/", r",(?=\s*[]}])"):
        text = re.sub(r'("(?:\\.|[^"\\])*")|' + dropped, lambda found: found[1] or "", text)
    return json.loads(text)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Case(unittest.TestCase):
    def setUp(self):
        self.work = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.home = self.work / "home"
        self.environment = {name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")}
        self.environment |= {"HOME": str(self.home), "MESA_SHADER_CACHE_DIR": f"{PROGRAM}-shader-cache"}

    def run_program(self, *words, status=0, cwd=None, **variables):
        result = subprocess.run(words, cwd=cwd or self.work, env=self.environment | variables, capture_output=True,
                                encoding="utf-8", errors="replace", timeout=300)
        self.assertEqual(result.returncode, status, f"{words}: {result.stderr[-3000:]}")
        return result

    def muster(self, *words, **options):
        return self.run_program(PROGRAM, *words, **options)

    def new_game(self, name="game"):
        self.muster("new", name)
        return self.work / name
