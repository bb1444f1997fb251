#!/usr/bin/env python3
"""Holds src/ to the module table in docs/architecture.md, and the simulation to exact arithmetic."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Where each library's headers may be included.
LIBRARY_HOMES: dict[str, str | tuple[str, ...]] = {
    r"epoxy/|GL/": "device/gfx/gl/",
    r"SDL": "device/platform/",
    r"AL/|sndfile": "device/audio/",
    r"imgui": "client/ui/bridge",
    r"assimp/|meshoptimizer": "client/model/",
    r"cglm/": ("client/", "editor/"),
    r"ft2build|freetype/": "client/canvas/",
    r"enet/": "play/net/",
}

# What gives different results on different machines, and the folders that a match's state depends on.
INEXACT = re.compile(
    r"\b(?:(?:a?(?:sin|cos|tan)h?|atan2|exp2?|log(?:2|10)?|pow|cbrt|hypot|fma)f?"
    r"|rand|time|clock|setlocale|strto[df]|mst_os_(?:thread_)?seconds|_mm\d*_(?:rcp|rsqrt|fn?m(?:add|sub))\w+)\s*\("
)
EXACT_FOLDERS = ("world/", "core/ecs/", "core/lua/")
# Its clock only ever halts a match whose script has hung; no result depends on it.
WATCHDOG = ("core/lua/sandbox.c", "mst_os_thread_seconds(")
COMMENT_OR_TEXT = re.compile(r'"(?:\\.|[^"\\])*"|//.*')


def read_table(document: Path) -> dict[str, set[str]]:
    """For each module, every module that it may include: those of its row, and theirs in turn."""
    rows = dict(re.findall(r"^\| `(\w+/\w+|cli)` \|.*\|(.*)\|$", document.read_text(), re.MULTILINE))
    by_name = {module.split("/")[-1]: module for module in rows}

    def reachable(module: str) -> set[str]:
        names = re.findall(r"\w+", rows[module])
        return set(rows) if names == ["any"] else {module}.union(*(reachable(by_name[name]) for name in names))

    return {module: reachable(module) for module in rows}


def module_of(path: str) -> str:
    return "cli" if path.startswith("cli/") else "/".join(path.split("/")[:2])


def faults_in(path: str, line: str, allowed: set[str]) -> Iterator[str]:
    if include := re.match(r'\s*#\s*include\s*(["<])(.+?)[">]', line):
        header = include[2]
        if include[1] == '"' and "/" in header and module_of(header) not in allowed:
            yield f"{module_of(path)} may not include {header}"
        for pattern, home in LIBRARY_HOMES.items():
            if re.match(pattern, header) and not path.startswith(home):
                yield f"{header} may be included only in {home if isinstance(home, str) else ' and '.join(home)}"
    elif path.startswith(EXACT_FOLDERS) and (call := INEXACT.search(COMMENT_OR_TEXT.sub("", line))):
        if (path, call[0]) != WATCHDOG:
            yield f"{call[0].rstrip('( ')} is not the same on every machine"


def check(root: Path) -> list[str]:
    table = read_table(root / "docs/architecture.md")
    faults = []
    for file in sorted(file for file in (root / "src").rglob("*") if file.suffix in (".c", ".h", ".cpp")):
        path = file.relative_to(root / "src").as_posix()
        if module_of(path) not in table:
            faults.append(f"src/{path}: {module_of(path)} is not in the module table")
            continue
        for number, line in enumerate(file.read_text().splitlines(), 1):
            faults += [f"src/{path}:{number}: {fault}" for fault in faults_in(path, line, table[module_of(path)])]
    return faults


if __name__ == "__main__":
    found = check(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent)
    print("\n".join(found) if found else "Every module keeps to its row.")
    sys.exit(1 if found else 0)
