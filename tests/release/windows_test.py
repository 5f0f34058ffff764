"""What is particular to Windows. tests/release/wine runs it, with the Windows tools on the PATH."""

import json
import os
import pty
import subprocess
import time
import unittest
from pathlib import Path

from support import SOURCE, InSandbox

LINUX = f"PATH={os.environ['LINUX_BIN']}:$PATH; "


class Windows(InSandbox):
    def setUp(self):
        super().setUp()
        os.chdir("samples/pacman")

    def build_game(self):
        self.shell(f"x86_64-w64-mingw32-gcc-posix '{SOURCE}/tests/release/game.c' -o game.exe")

    def test_results_are_linuxs_bytes(self):
        for command, name in (
            ("mazekit-sim run scenarios/arcade.sim.json --games 50 --format json > {}", "a.json"),
            ("mazekit-sim run scenarios/enemy.sim.json --games 50 --report {}", "a.html"),
            ("mazekit-sim run scenarios/enemy.sim.json --games 50 --games-out {}", "a.csv"),
            ("mazekit-replay record scenarios/enemy.sim.json -o {}", "a.replay.json"),
            ("mazekit-replay export a.replay.json --to 30 -o {}", "a.gif"),
            ("mazekit-replay trace a.replay.json > {}", "a.jsonl"),
            ("mazekit-map generate --seed 5 > {}", "a.txt"),
            ("mazekit-tree flatten brains > {}", "flat.json"),
        ):
            with self.subTest(command):
                self.shell(LINUX + command.format("linux-" + name) + " || true")
                self.shell(command.format(name) + " || true")
                self.assertEqual(Path(name).read_bytes(), Path("linux-" + name).read_bytes())

    def test_the_addons_library_loads_and_its_compiler_runs(self):
        programs = f"{os.environ['WINDOWS_ADDONS']}/mazekit/bin/windows"
        self.shell(f"x86_64-w64-mingw32-gcc-posix '{SOURCE}/tests/release/load.c' -o load.exe")
        self.shell(f"wine load.exe '{programs}/mazekit.dll'")
        self.shell(f"wine '{programs}/mazekit-tree.exe' compile ../godot/ai/guard.fsm.json -o a.brain")
        self.shell(LINUX + "mazekit-tree compile ../godot/ai/guard.fsm.json -o a.brain --check")

    def test_the_first_releases_replays_verify(self):
        self.assertIn("no problems", self.shell(f"mazekit-replay verify '{SOURCE}/tests/version-1/pacman'"))

    def test_backslashes_drives_wildcards_and_other_scripts(self):
        Path("уровни 迷路/old").mkdir(parents=True)
        for name in ("уровни 迷路/level1.txt", "уровни 迷路/old/level1.txt"):
            Path(name).write_text("####\n#@?#\n####\n")
        on_a_drive = "Z:" + os.getcwd().replace("/", "\\")
        for path in ("уровни 迷路\\", ".\\уровни 迷路\\level1.txt", "уров*\\*.txt", on_a_drive + "\\уровни 迷路"):
            report = self.shell(f"mazekit-map check '{path}' --exclude 'old\\*' --format github", 1)
            self.assertIn("file=уровни 迷路/level1.txt,", report)
            self.assertIn("1 file:", report)

    def test_a_replay_made_with_backslashes_finds_its_files_on_linux(self):
        self.shell(r"mkdir out; mazekit-replay record 'levels\level1.txt' --ghosts 'brains\shy.fsm.json' -o 'out\迷.replay.json'")
        self.assertIn("no problems", self.shell(LINUX + "mazekit-replay verify out --current"))

    def test_a_file_is_replaced_whole_and_never_an_input(self):
        self.shell("for level in 1 2; do mazekit-map check levels/level$level.txt --format junit -o 迷.xml; done")
        self.assertIn("level2.txt", Path("迷.xml").read_text())
        self.shell(r"mazekit-map draw levels/level1.txt -o 'LEVELS\Level1.TXT' --force", 2)
        self.shell("mazekit-map check levels --format junit -o NUL")
        self.assertEqual(list(Path().glob("**/.mazekit*")), [])

    def test_a_batchs_own_files_may_be_in_a_folder_of_another_script(self):
        self.build_game()
        Path("迷路").mkdir()
        batch = "mazekit-sim run --exec './game {seed}' --outcomes won --games 3 -j 1 --games-out 迷路/games.csv"
        Path("迷路/games.csv.partial").write_text("my own notes")
        self.shell(batch, 2)
        self.shell("rm 迷路/*; " + batch + " --resume")
        self.assertEqual([path.name for path in Path("迷路").iterdir()], ["games.csv"])

    def test_a_console_gets_colour_and_a_pipe_none(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        subprocess.run(["mazekit-map", "check", "levels"], stdin=theirs, stdout=theirs, stderr=theirs, check=True)
        os.close(theirs)
        self.assertIn(b"[32m", os.read(ours, 10000).replace(b"1;32", b"32").replace(b"[92m", b"[32m"))
        self.assertNotIn("\x1b", self.shell("mazekit-map check levels"))

    def test_a_game_is_played_by_exec_and_by_workers(self):
        self.build_game()
        for how in (r"--exec '.\game.exe {seed}'", r"--worker '.\game worker'"):
            result = json.loads(self.shell(f"mazekit-sim run {how} --outcomes won --games 6 --format json"))
            self.assertEqual(result["levels"][0]["outcomes"], {"won": 6})

    def test_a_batch_file_is_a_worker_or_a_build_and_gets_its_arguments_as_text(self):
        self.build_game()
        Path("my tools").mkdir()
        Path("my tools/play.cmd").write_bytes(b'@if "%MAZEKIT_WORKER%"=="1" "%~dp0..\\game.exe" %*\r\n')
        Path("make.bat").write_bytes(b"@echo %1 %2> built.txt\r\n")
        Path("play.py").write_text("")
        batch = "mazekit-sim run --outcomes won --games 3 "
        self.shell(batch + r"""--worker '"my tools\play" worker' --build 'make plain "a & b"'""")
        self.assertEqual(Path("built.txt").read_text().strip(), 'plain "a & b"')
        self.assertIn("would not take", self.shell(batch + "--worker 'make.bat %PATH%' 2>&1", 2))
        self.assertIn("name the program that runs it", self.shell(batch + "--worker play.py 2>&1", 2))

    def test_a_games_children_are_killed(self):
        self.build_game()
        for option in ("--exec", "--worker"):
            Path("beat.txt").write_text("")
            self.shell(f"mazekit-sim run {option} './game hang' --outcomes won --games 1 --timeout 3", 1)
            beats = Path("beat.txt").read_text()
            time.sleep(0.5)
            self.assertTrue(beats and beats == Path("beat.txt").read_text())


if __name__ == "__main__":
    unittest.main()
