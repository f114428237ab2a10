"""Refreshes or checks the listings, figures and links of Markdown pages. Run it from the top of the tree.

<!-- listing: apps/drawdot/drawdot.cc five-steps -->
    The fence that follows holds the lines between `// [five-steps]` and `// [/five-steps]`, or with no name the file.

<!-- figure: drawdot --frames 120 -->
    The image that follows is that program's last frame.
"""

import argparse
import filecmp
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

MARKER = re.compile(r"^<!-- (?:listing|figure):.*", re.M)
LISTING = re.compile(r"^<!-- listing: (\S+)(?: (\S+))? -->\n+```\w*\n(?P<code>(?s:.*?))^```$", re.M)
FIGURE = re.compile(r"^<!-- figure: (.+) -->\n+\[?!\[[^\]]*\]\(([^)\s]+)\)", re.M)
REGION_MARK = re.compile(r"\s*// \[/?[\w-]+\]")
FENCE = re.compile(r"^```.*?^```$", re.M | re.S)
LINK = re.compile(r'\]\(([^)\s]+)\)|(?:src|href)="([^"]+)"')


class Fault(Exception):
    """Something on a page that a person must mend."""


def listing(source: Path, region: str | None) -> str:
    if not source.is_file():
        raise Fault(f"there is no {source}")
    lines = source.read_text(encoding="utf-8").splitlines()
    if region:
        bare = [line.strip() for line in lines]
        try:
            first = bare.index(f"// [{region}]")
            lines = lines[first : bare.index(f"// [/{region}]", first)]
        except ValueError:
            raise Fault(f"{source} has no lines between // [{region}] and // [/{region}]") from None
    code = "\n".join(line for line in lines if not REGION_MARK.fullmatch(line))
    return textwrap.dedent(code).strip("\n") + "\n"


def with_fresh_listings(text: str) -> str:
    def refill(match: re.Match[str]) -> str:
        return text[match.start() : match.start("code")] + listing(Path(match[1]), match[2]) + "```"

    return LISTING.sub(refill, text)


def render(command: str, programs: Path, picture: Path) -> None:
    name, *flags = shlex.split(command)
    if not (programs / name).is_file():
        raise Fault(f"there is no program {name}")
    output = ["-o"] if name == "l3d-render" else ["--screen", "offscreen", "--frames", "1", "--screenshot"]
    done = subprocess.run([str(programs / name), *output, str(picture), *flags], capture_output=True, text=True)
    if done.returncode != 0:
        raise Fault(f"`{command}` failed: {done.stderr.strip()}")


def look_alike(old: Path, new: Path) -> bool:
    """Shading rounds a little differently at each SIMD level, which is no drift."""
    if not old.is_file():
        return False
    if filecmp.cmp(old, new, shallow=False):
        return True
    sizes = subprocess.check_output(["identify", "-format", "%wx%h ", str(old), str(new)]).split()
    compare = ["compare", "-metric", "AE", "-fuzz", "3%", str(old), str(new), "null:"]
    return sizes[0] == sizes[1] and float(subprocess.run(compare, capture_output=True).stderr) <= 8


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text(encoding="utf-8")), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path, text: str) -> Iterator[str]:
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", text))
    for match in LINK.finditer(prose):
        link = unquote(match[1] or match[2])
        if "://" in link:
            continue
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            yield f"the link {link} leads nowhere"


def stray_markers(text: str) -> Iterator[str]:
    examples = [fence.span() for fence in FENCE.finditer(text)]
    for marker in MARKER.finditer(text):
        at = marker.start()
        if not (LISTING.match(text, at) or FIGURE.match(text, at) or any(a < at < b for a, b in examples)):
            yield f"{marker[0]} is not followed by its fence or image"


def drifted(page: Path, programs: Path, refresh: bool) -> Iterator[str]:
    """Names what on the page differs from its source, having renewed it if `refresh` is set."""
    text = page.read_text(encoding="utf-8")
    if (fresh := with_fresh_listings(text)) != text:
        if refresh:
            page.write_text(fresh, encoding="utf-8")
        yield "a listing"
    for command, name in FIGURE.findall(FENCE.sub("", text)):
        figure = page.parent / name
        with tempfile.TemporaryDirectory() as folder:
            picture = Path(folder) / figure.name
            render(command, programs, picture)
            if look_alike(figure, picture):
                continue
            if refresh:
                figure.parent.mkdir(exist_ok=True)
                shutil.copyfile(picture, figure)
            yield name


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--programs", type=Path, default=Path("build/bin"), help="the folder of the built apps")
    parser.add_argument("action", choices=["refresh", "check", "links"], help="links checks only those")
    parser.add_argument("pages", type=Path, nargs="+")
    arguments = parser.parse_args()
    refresh = arguments.action == "refresh"

    faults: list[str] = []
    for page in arguments.pages if arguments.action != "links" else []:
        try:
            for part in drifted(page, arguments.programs, refresh):
                if refresh:
                    print(f"  renew   {page}: {part}")
                else:
                    faults.append(f"{page}: {part} has drifted; `make book` renews it")
        except Fault as fault:
            faults.append(f"{page}: {fault}")
    for page in arguments.pages:
        text = page.read_text(encoding="utf-8")
        faults += [f"{page}: {fault}" for fault in (*stray_markers(text), *broken_links(page, text))]

    for line in faults:
        print(line, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
