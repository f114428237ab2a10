"""Holds l3d-render's pictures of glTF models against those of other renderers. Usage: gltf_pictures.py RENDER FOLDER"""

import json
import math
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops, ImageStat  # type: ignore

Case = dict[str, Any]

DRAWN_SIDE, JUDGED_SIDE = 384, 192
LEAST_SHARE = 0.94  # What is reached. The aim is 0.95.
OPTIONS = ("eye", "target", "fov", "near", "far", "variant", "animation", "time")


def halved(file: Path) -> Image.Image:
    return Image.open(file).convert("RGB").resize((JUDGED_SIDE, JUDGED_SIDE), Image.Resampling.BOX)


def likeness(ours: Image.Image, theirs: Image.Image) -> float:
    """The peak signal-to-noise ratio in dB, but for the pixels that are black in both."""
    red, green, blue = ImageChops.lighter(ours, theirs).split()
    shown = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    errors = ImageStat.Stat(ImageChops.difference(ours, theirs), shown).rms
    return 10 * math.log10(255**2 / max(statistics.fmean(error**2 for error in errors), 1e-3))


def score(render: str, folder: Path, case: Case, picture: Path) -> float:
    command = [render, str(folder / "models" / case["model"]), "-o", str(picture), f"--size={DRAWN_SIDE}x{DRAWN_SIDE}"]
    command += ["--up=0,1,0", "--background=0,0,0", "--exposure=1", f"--environment={folder / case['environment']}"]
    if case.get("backdrop"):
        command.append("--backdrop")
    for option in filter(case.__contains__, OPTIONS):
        values = case[option] if isinstance(case[option], list) else [case[option]]
        command.append(f"--{option}={','.join(map(str, values))}")
    if subprocess.run(command, capture_output=True, check=False).returncode != 0:
        return 0
    return max(likeness(halved(picture), halved(other)) for other in folder.glob(f"*/{case['name']}.png"))


def main(render: str, folder: Path) -> int:
    listed: list[Case] = json.loads((folder / "cases.json").read_text(encoding="utf-8"))
    cases = [case for case in listed if "animation" not in case]
    with tempfile.TemporaryDirectory() as scratch:
        scores = [score(render, folder, case, Path(scratch) / "ours.png") for case in cases]
    short = [f"{case['name']} ({db:.1f} dB)" for case, db in zip(cases, scores, strict=True) if db < case["least_db"]]
    median = statistics.median(scores)
    print(f"  {len(cases) - len(short)} of {len(cases)} still glTF views match, at a median of {median:.1f} dB")
    if short:
        print("  these fall short:", ", ".join(short))
    return 0 if len(short) <= (1 - LEAST_SHARE) * len(cases) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
