import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("MAZEKIT_BIN", SOURCE / "build/bin"))
ADDONS = BIN.parent / "addons"
GODOT = Path(os.environ.get("GODOT", SOURCE / "build/godot/godot"))
os.environ["PATH"] = os.pathsep.join([str(BIN), str(GODOT.parent), os.environ["PATH"]])


class InSandbox(unittest.TestCase):
    """Each test runs in a new folder that holds a copy of samples/, with the built tools on its PATH."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="mazekit-")
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
        shutil.copytree(SOURCE / "samples", "samples")

    def shell(self, command, status=0):
        done = subprocess.run(["sh", "-ec", command], capture_output=True, text=True)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout
