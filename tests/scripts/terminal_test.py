"""What the tools do on a terminal, through a pseudo-terminal."""

import json
import os
import pty
import select
import shlex
import signal
import subprocess
import termios
import unittest
from pathlib import Path

from support import InSandbox

RIGHT, LEAVES_SECOND_SCREEN = b"\x1b[C", "\x1b[?1049l"


class Terminal(InSandbox):
    def start(self, command, **variables):
        self.master, self.slave = pty.openpty()
        self.addCleanup(os.close, self.master)
        self.addCleanup(os.close, self.slave)
        self.mode, self.unread = termios.tcgetattr(self.slave), b""
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.slave)
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        self.child = subprocess.Popen(shlex.split(command), env=environment, **streams)
        self.addCleanup(self.child.wait)
        self.addCleanup(self.child.kill)

    def expect(self, text):
        """Gives what came before it."""
        while text.encode() not in self.unread:
            self.assertTrue(select.select([self.master], [], [], 60)[0], f"no {text!r} in {self.unread!r}")
            self.unread += os.read(self.master, 1 << 16)
        before, self.unread = self.unread.split(text.encode(), 1)
        return before

    def expect_restored(self, status):
        self.expect(LEAVES_SECOND_SCREEN)
        self.assertEqual(self.child.wait(60), status)
        self.assertEqual(termios.tcgetattr(self.slave), self.mode)

    def test_a_folder_is_played_in_order_with_the_score_and_lives_carried_over(self):
        Path("game").mkdir()
        Path("game/level1.txt").write_text("#####\n#@..#\n#####\n")
        Path("game/level2.txt").write_text("#####\n#..@#\n#####\n")
        Path("game/level10.txt").write_text("########\n#.&___@#\n########\n")
        self.start("mazekit-replay play game --tick-ms 2 --set lives=2 -o my.replay.json")
        self.expect("GET READY")
        os.write(self.master, RIGHT)
        second, third = "Score 20      Lives 2   level2.txt", "Lives 1   level10.txt"
        for text in ("LEVEL CLEAR", second, "LEVEL CLEAR", third, "GAME OVER"):
            self.expect(text)
        self.expect_restored(0)
        self.expect("Score 40")
        self.assertEqual(self.shell("mazekit-replay verify ."), "3 files: no problems\n")
        self.assertRegex(json.loads(Path("my.replay.json").read_text())["keys"][0], r"^\d+ R$")

        self.start("mazekit-replay play my.replay.json --tick-ms 1")
        self.expect("YOU WIN")
        self.expect_restored(0)

    def test_a_game_can_be_paused_and_quit_and_is_still_recorded(self):
        self.start("mazekit-replay play samples/pacman/levels/level1.txt --tick-ms 5 -o my.replay.json")
        self.assertIn(b";38;5;", self.expect("arrows steer"))
        os.write(self.master, b"p")
        self.expect("PAUSED")
        os.write(self.master, b"q")
        self.expect_restored(0)
        self.shell("mazekit-replay verify my.replay.json")

    def test_the_terminal_is_restored_after_any_signal(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGABRT):
            self.start("prlimit --core=0 env --default-signal mazekit-replay play samples/pacman/levels")
            self.expect("GET READY")
            self.assertNotEqual(termios.tcgetattr(self.slave), self.mode)
            self.child.send_signal(number)
            self.expect_restored(-number)

    def test_a_long_batch_shows_progress_and_ctrl_c_stops_it_with_nothing_written(self):
        batch = "mazekit-sim run samples/pacman/levels --games 1000000000 --player random -o result.txt"
        self.start("env --default-signal " + batch)
        self.expect("of 5,000,000,000 games")
        self.child.send_signal(signal.SIGINT)
        self.assertEqual(self.child.wait(60), -signal.SIGINT)
        self.assertEqual(os.listdir(), ["samples"])

    def test_colour_is_for_a_terminal_that_does_not_refuse_it(self):
        command = "mazekit-map check samples/pacman/levels"
        for refusal, has_colour in (("", True), ("1", False)):
            self.start(command, NO_COLOR=refusal)
            self.assertEqual(b"\x1b[" in self.expect("no problems"), has_colour)
        self.assertNotIn("\x1b", self.shell(command))


if __name__ == "__main__":
    unittest.main()
