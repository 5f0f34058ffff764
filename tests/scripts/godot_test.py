"""The addon and the sample, in the Godot that GODOT names."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import ADDONS, GODOT, SOURCE

WORKER = "godot --headless --fixed-fps 60"
OPTIONS = "--outcomes won,beaten,fell --timeout 30 --recheck 0"
PRESET = """[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter="addon/*.gd"
[preset.0.options]
custom_template/release="{template}"
"""


def setUpModule():
    """Importing takes seconds, so the tests share one project."""
    folder = tempfile.TemporaryDirectory(prefix="mazekit-")
    unittest.addModuleCleanup(folder.cleanup)
    game = Path(folder.name) / "my game"
    shutil.copytree(SOURCE / "samples/godot", game, ignore=shutil.ignore_patterns(".godot", "addons"))
    shutil.copytree(ADDONS, game / "addons")
    shutil.copytree(SOURCE / "tests/godot/addon", game / "addon")
    os.chdir(game)
    Path("addons/mazekit/bin/linux/mazekit-tree").chmod(0o644)  # as Godot unpacks a zip
    Path("ai/broken.json").write_text('{"type": "Wlak"}')
    global first_import
    first_import = subprocess.getstatusoutput("godot --headless --import")
    Path("ai/broken.json").unlink()


class InGodot(unittest.TestCase):
    def shell(self, command, status=0, stdin=""):
        done = subprocess.run(command, shell=True, capture_output=True, text=True, input=stdin, timeout=200)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout + done.stderr

    def edit(self, name, old, new):
        text = Path(name).read_text()
        self.assertIn(old, text)
        Path(name).write_text(text.replace(old, new))
        self.addCleanup(Path(name).write_text, text)

    def play(self, options, status=0, worker=WORKER):
        return self.shell(f"mazekit-sim run yard --worker '{worker}' {OPTIONS} {options}", status)

    def rows(self, options, worker=WORKER):
        self.play(f"{options} --games-out ../games.jsonl", worker=worker)
        return Path("../games.jsonl").read_text().splitlines()

    def test_the_editor_shows_findings_and_no_other_error(self):
        status, printed = first_import
        self.assertRegex(printed, r'res://ai/broken.json:1:10: error: "Wlak" is not a node type')
        self.assertEqual((status, printed.count("ERROR")), (0, 1), printed)

    def test_agents(self):
        printed = self.shell(f"{WORKER} --script addon/agent_test.gd")
        self.assertRegex(printed, r"\n[1-9]\d+ tests, 0 failures")
        self.assertNotIn("leaked", printed)
        self.assertIn("mood == 'calm' is true", self.shell("mazekit-fsm why ogre.recording addon/ogre.fsm.json"))

    def test_the_worker_reads_requests_of_any_length_and_several_at_once(self):
        self.edit("play.gd", "\tvar game:", '\tif "word" in settings: return settings\n\tvar game:')
        words = ["a", "é☃" * 50_000, "b", "c" * 1024]
        sets = [{"outcome": "won", "word": word} for word in words]
        requests = [{"id": id, "level": None, "game": 0, "seed": 1, "set": set} for id, set in enumerate(sets)]
        lines = "".join(json.dumps(request, ensure_ascii=False) + "\n" for request in requests)
        printed = self.shell(f"MAZEKIT_WORKER=1 {WORKER} --quiet", stdin=lines)
        answers = [json.loads(line) for line in printed.splitlines() if line]
        self.assertEqual(answers, [{"id": id} | set for id, set in enumerate(sets)])

    def test_the_worker_does_nothing_in_an_ordinary_game(self):
        printed = self.shell(f"{WORKER} --quiet --quit-after 30", stdin="no request\n")
        self.assertEqual(printed, "")

    def test_a_game_that_cannot_be_trusted_fails_the_batch(self):
        self.assertIn("--fixed-fps 60", self.play("--games 1", 1, worker="godot --headless"))
        self.assertIn('"Windup" must be a number from 0', self.play("--games 1 --set Windup=-1", 1))
        self.edit("guard.gd", "func turn(", "func spin(")
        self.assertIn('the leaf "Turn" has no code', self.play("--games 1", 1))
        self.edit("play.gd", "func play(", "func run(")
        self.assertIn("has play(level, settings)", self.play("--games 1", 1))

    def test_games_are_the_same_alone_and_on_any_jobs(self):
        rows = self.rows("--games 12 --jobs 1")
        self.assertGreater(len({json.loads(row)["seconds"] for row in rows[-12:]}), 8)
        self.assertEqual(self.rows("--games 12 --jobs 3"), rows)
        for game in (5, 11):
            self.assertEqual(self.rows(f"--games 12 --game {game}")[-1], rows[game - 12])

    def test_state_that_carries_over_fails_the_batch(self):
        self.edit("bot.gd", "var _waiting", "static var _waiting")
        self.edit("bot.gd", "\t_waiting -= delta", "\t_waiting -= delta * 0.1")
        self.assertIn("again", self.shell("mazekit-sim run balance.sim.json --no-build --games 4 --recheck 4", 1))

    def test_an_edit_reaches_the_game_with_no_import_as_a_setting_does(self):
        with_setting = self.rows("--games 3 --set Windup=0.1")[-3:]
        self.assertNotEqual(self.rows("--games 3")[-3:], with_setting)
        self.edit("ai/attack.json", "0.4", "0.1")
        self.assertEqual(self.rows("--games 3")[-3:], with_setting)

    def test_an_exported_game_runs_its_brains(self):
        template = GODOT.parent / "root/usr/bin/godot-template-release"
        if not template.exists():
            self.skipTest("this Godot is not .ci/fetch-godot's, which has an export template")
        Path("export_presets.cfg").write_text(PRESET.format(template=template))
        Path("../export").mkdir()
        self.assertNotIn("ERROR", self.shell("godot --headless --export-release Linux ../export/game"))
        self.assertEqual(sorted(os.listdir("../export")), ["game", "game.pck", "mazekit.so"])
        # Debian's template needs the C library that came with it. Godot looks for its files beside what was started.
        libraries = next(GODOT.parent.glob("root/usr/lib/*-linux-gnu"))
        shutil.copy(next(libraries.glob("ld-linux*")), "../export/game.loader")
        loader = f"./game.loader --library-path {libraries}:{libraries}/pulseaudio"
        exported = f'sh -c "cd ../export && exec {loader} ./game --headless --fixed-fps 60"'
        self.assertEqual(self.rows("--games 4", exported)[-4:], self.rows("--games 4")[-4:])

    def test_the_script_passes_and_a_hasty_guard_fails_it(self):
        check = "./check.sh --games 20 --no-build --recheck 0"
        self.assertIn("3 passed, 0 failed", self.shell(check))
        self.edit("ai/attack.json", "0.4", "0.25")
        self.assertIn("FAIL  yard: won_rate > 0.6", self.shell(check, 1))


if __name__ == "__main__":
    unittest.main()
