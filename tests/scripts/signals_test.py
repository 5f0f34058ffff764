"""A shell ignores SIGINT in what it starts in the background, so these start the tools themselves."""

import signal
import subprocess
import time
import unittest
from pathlib import Path

from support import InSandbox

LONG_GAME = "samples/pacman/levels/level1.txt --set player_speed=0 --set ghost_speed=0 --set max_ticks=1000000"


class Signals(InSandbox):
    def stop(self, command, sent, has_begun):
        def heed_signal():
            signal.signal(sent, signal.SIG_DFL)

        with subprocess.Popen(command.split(), stderr=subprocess.DEVNULL, preexec_fn=heed_signal) as tool:
            while tool.poll() is None and not has_begun():
                time.sleep(0.005)
            tool.send_signal(sent)
        self.assertEqual(tool.returncode, -sent)
        self.assertEqual(list(Path().rglob(".mazekit*")), [])

    def test_a_stopped_trace_leaves_no_draft_and_no_file(self):
        self.shell(f"mazekit-replay record {LONG_GAME} -o a.replay.json")
        for sent in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            self.stop("mazekit-replay trace a.replay.json -o a.jsonl", sent, lambda: any(Path().glob(".mazekit*")))
            self.assertFalse(Path("a.jsonl").exists())

    def test_an_interrupted_generate_leaves_no_draft(self):
        command = "mazekit-map generate --size 9 --count 100000 -o made/"
        self.stop(command, signal.SIGINT, lambda: any(Path().glob("made/level*")))


if __name__ == "__main__":
    unittest.main()
