"""The file that `mazekit-fsm why -o` writes, and --follow while a game and a person change what it reads."""

import json
import os
import re
import signal
import subprocess
import time
import unittest
from pathlib import Path
from typing import Any, Callable

from duel import recording
from support import InSandbox

RECORDING, PAGE, MACHINE = Path("a.recording"), Path("a.html"), Path("enemy.fsm.json")


def shown() -> dict[str, Any]:
    """The page's data. Every look also checks that the page is whole."""
    page = PAGE.read_text()
    assert page.rstrip().endswith("</html>")
    data = re.search(r'id="data">(.*?)</script>', page)
    return json.loads(data[1]) if data else {"frames": [], "notes": []}


class Follow(InSandbox):
    def setUp(self) -> None:
        super().setUp()
        os.chdir("samples/arena")
        self.shell("mazekit-tree compile enemy.fsm.json -o boss.brain")

    def start(self) -> None:
        self.tool = subprocess.Popen(
            "mazekit-fsm why a.recording -o a.html --follow".split(),
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.addCleanup(self.tool.__exit__, None, None, None)
        self.addCleanup(self.tool.kill)
        self.wait_until(PAGE.exists)

    def wait_until(self, holds: Callable[[], Any]) -> None:
        deadline = time.monotonic() + 20
        while not holds():
            self.assertIsNone(self.tool.poll())
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def play(self, ticks: int) -> None:
        RECORDING.write_bytes(recording(ticks))
        self.wait_until(lambda: len(shown()["frames"]) == ticks)

    def interrupt(self) -> str:
        self.tool.send_signal(signal.SIGINT)
        said = self.tool.communicate(timeout=20)[1]
        self.assertEqual(self.tool.returncode, 0)
        self.assertEqual(list(Path().glob(".mazekit*")), [])
        return said

    def test_it_waits_for_the_file_follows_it_and_leaves_an_ordinary_page(self) -> None:
        self.start()
        self.wait_until(lambda: "waiting for a.recording" in PAGE.read_text())
        for ticks in (30, 80, 20):
            self.play(ticks)
        for ticks in range(40, 50):  # a file that is replaced frees its number, which the page may get next
            Path("draft").write_bytes(recording(ticks))
            Path("draft").replace(RECORDING)
            self.wait_until(lambda: len(shown()["frames"]) == ticks)
        self.interrupt()
        self.shell("mazekit-fsm why a.recording -o b.html")
        self.assertEqual(PAGE.read_text(), Path("b.html").read_text())

    def test_a_half_written_file_is_passed_over_and_told_if_it_stays(self) -> None:
        self.start()
        self.play(30)
        RECORDING.write_bytes(recording(60)[:-40])
        self.wait_until(lambda: shown()["notes"])
        self.assertRegex(shown()["notes"][0], "^This page is out of date: .*a.recording")
        self.assertEqual(len(shown()["frames"]), 30)
        self.play(60)
        self.assertEqual(shown()["notes"], [])

    def test_it_notices_sources_that_change_break_and_are_mended(self) -> None:
        self.start()
        self.play(60)
        original = MACHINE.read_text()
        self.assertIsNone(shown()["departure"])
        MACHINE.write_text(original.replace("distance < DetectionRange", "distance < 4"))
        self.wait_until(lambda: shown()["departure"])
        MACHINE.write_text(original.replace("attack.json", "blow.json"))
        self.wait_until(lambda: any("blow.json" in note for note in shown()["notes"]))
        Path("blow.json").write_text(Path("attack.json").read_text())
        self.wait_until(lambda: not any("out of date" in note for note in shown()["notes"]))
        self.assertIsNone(shown()["departure"])
        self.assertIn("blow.json", self.interrupt())

    def test_of_a_long_recording_a_page_has_the_last_ticks_or_those_around_the_chosen_one(self) -> None:
        RECORDING.write_bytes(recording(20_100, 2000))
        for choice, first, start in (("", 100, 20_099), ("--tick 5", 0, 5)):
            self.shell(f"mazekit-fsm why a.recording -o a.html {choice}")
            data = shown()
            self.assertEqual((data["first"], data["start"], len(data["frames"])), (first, start, 20_000))
            self.assertIn("ticks 0 to 20099. A page shows 20,000", data["notes"][0])

    def test_it_needs_a_page_and_replaces_no_other_file(self) -> None:
        self.shell("mazekit-fsm why a.recording --follow", 2)
        PAGE.write_text("mine")
        self.shell("mazekit-fsm why a.recording --follow -o a.html", 2)
        self.assertEqual(PAGE.read_text(), "mine")


if __name__ == "__main__":
    unittest.main()
