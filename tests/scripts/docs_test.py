"""Runs what the manual shows.

A `sh` block is run from a copy of the project's root, with the page's earlier blocks' files still there. In a `console`
block, what follows each `$ command` must be what it prints; a line of `...` stands for any lines. A block that comes
under a line such as "`ai/guard.json`:" is written to that file. Commands that build, install or wait for a person are
in `shell` blocks, which are not run. A `sh` block that ends with `&& cd FOLDER` leaves the rest of its page there.
"""

import base64
import os
import re
import shutil
import subprocess
import unittest
import zlib
from pathlib import Path

from support import ADDONS, BIN, SOURCE, InSandbox

PAGES = [SOURCE / "README.md", SOURCE / "CHANGELOG.md", *sorted(SOURCE.glob("docs/**/*.md"))]
BLOCK = re.compile(r"(?:^`([\w./-]+)`:\n\n)?^```(\w+)\n(.*?)^```", re.M | re.S)
LIBRARIES = str(BIN.parent / "lib")
os.environ.update(CPATH=str(SOURCE / "lib"), LIBRARY_PATH=LIBRARIES, LD_LIBRARY_PATH=LIBRARIES)
os.environ["LUA_PATH"] = f"{SOURCE}/lib/bindings/lua/?.lua;;"


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def unpacked(svg: Path) -> list[str | bytes]:
    """Its markup, and the rows of each PNG in it, which another zlib may pack otherwise."""
    parts: list[str | bytes] = []
    for markup, data in re.findall(r'(.*?)(?:base64,([^"]*)|\Z)', svg.read_text(), re.S):
        chunks, rows = base64.b64decode(data)[8:], b""
        while chunks:
            size = int.from_bytes(chunks[:4], "big")
            if chunks[4:8] == b"IDAT":
                rows += chunks[8 : 8 + size]
            chunks = chunks[12 + size :]
        parts += [markup, rows and zlib.decompress(rows)]
    return parts


class Manual(InSandbox):
    def check_console(self, text):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
            printed = subprocess.run(f"exec 2>&1; {command}", shell=True, capture_output=True, text=True).stdout
            pattern = "".join(r"(?:.*\n)*?" if line == "..." else re.escape(line) + "\n" for line in shown.splitlines())
            self.assertTrue(re.fullmatch(pattern, printed), f"$ {command}\n{printed}")

    def test_the_commands_do_what_the_pages_say(self):
        for page in PAGES:
            with self.subTest(page.relative_to(SOURCE)):
                self.setUp()
                shutil.copytree(ADDONS, "addons")
                for name, language, text in BLOCK.findall(page.read_text()):
                    if name:
                        Path(name).parent.mkdir(parents=True, exist_ok=True)
                        Path(name).write_text(text)
                    elif language == "sh":
                        self.shell(text)
                        if folder := re.search(r"&& cd (\w+)\n\Z", text):
                            os.chdir(folder[1])
                    elif language == "console":
                        self.check_console(text)

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text())):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                if anchor:
                    self.assertIn(anchor, anchors_in(target), f"{page.name}: {path}")

    def test_the_pictures_are_what_is_drawn(self):
        self.check_console(next(text for _, _, text in BLOCK.findall((SOURCE / "README.md").read_text())))
        self.shell("mazekit-map draw samples/platformer --solution -o platformer.svg")
        for name in ("broken-jump.svg", "platformer.svg"):
            self.assertTrue(unpacked(Path(name)) == unpacked(SOURCE / "docs/images" / name), name)

    def test_every_rule_is_in_the_manual(self):
        manual = "".join(page.read_text() for page in PAGES)
        code = "".join(path.read_text() for path in SOURCE.glob("lib/mazekit/**/*pp"))
        rules = re.findall(r'Rule \w+\{\s*"([\w-]+)"', code)
        self.assertGreater(len(rules), 50)
        self.assertEqual([rule for rule in rules if f"`{rule}`" not in manual], [])


if __name__ == "__main__":
    unittest.main()
