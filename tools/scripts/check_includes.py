"""Checks that the library's includes point one way, and that third-party headers stay where they belong."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

LIBRARY = Path("lib/l3d")

# A folder may include those before it. The first is lib/l3d itself.
LAYERS = ["", "math", "geometry", "image", "spatial", "raster", "scene", "platform", "app", "io"]

# The only folders that may include each of these.
HOMES = {"X11/": "platform/x11/", "draco/": "io/"}

# Each of these would slow the compiling of every app. <l3d/standard.h> has the parts of the first two that are needed.
HEAVY = {"chrono", "functional", "future", "iostream", "print", "random", "ranges", "regex", "thread"}

ABOUT_THE_COMPILER = {"compiler.h", "standard.h"}


def layer(header: str) -> int:
    folder, slash, _ = header.partition("/")
    return LAYERS.index(folder if slash else "")


def is_public(name: str) -> bool:
    return name.endswith(".h") and name.count("/") <= 1


def faults_of(name: str, included: str) -> Iterator[str]:
    if ours := re.fullmatch(r"(?:lib/)?l3d/(.*)", included):
        if ours[1] == "l3d.h":
            yield "it is for apps"
        if name != "l3d.h" and layer(ours[1]) > layer(name):
            yield "it is of a later folder"
        if is_public(name) and not is_public(ours[1]):
            yield "it is not installed"
    elif is_public(name) and included in HEAVY:
        yield "it is too slow to compile for a public header"
    elif is_public(name) and name not in ABOUT_THE_COMPILER and not re.fullmatch(r"\w+", included):
        yield "a public header takes only <l3d/...> and the standard library"
    for prefix, home in HOMES.items():
        if included.startswith(prefix) and not name.startswith(home):
            yield f"it belongs in {home}"


def main() -> int:
    faults = [
        f"{file} must not include {included}: {fault}"
        for file in sorted([*LIBRARY.rglob("*.h"), *LIBRARY.rglob("*.cc")])
        for included in re.findall(r'^#include [<"](.+?)[>"]', file.read_text(encoding="utf-8"), re.M)
        for fault in faults_of(file.relative_to(LIBRARY).as_posix(), included)
    ]
    for line in faults:
        print(line, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
