"""The recipes of samples/ci, in a repository like a user's."""

import os
import shutil
import unittest
from pathlib import Path

import yaml
from support import InSandbox


class Recipes(InSandbox):
    def setUp(self):
        super().setUp()
        os.environ["PRE_COMMIT_HOME"] = os.path.abspath("cache")
        os.chdir("samples/pacman")
        self.shell("sed -i 's/\"games\": 1000/\"games\": 150/' scenarios/*")

    def test_hooks_recheck_files_that_did_not_change(self):
        shutil.copy("../ci/pre-commit.yml", ".pre-commit-config.yaml")
        self.shell("git init -q && git add . && git -c user.name=Test -c user.email=test@example.com commit -qm Start")
        self.assertEqual(self.shell("pre-commit run --all-files").count("Passed"), 5)
        for change, finding in (
            ("""echo '{"symbols": {"#": "wall"}}' > legend.json""", "level1.txt"),
            ("""sed -i 's/"name": "Flee"/"name": "Run"/' brains/owl-bt.json""", "[unknown-type]"),
            ("rm brains/trees/fright.json", "[missing-subtree]"),
            ("""sed -i 's/"ghost_speed": 80/"ghost_speed": 100/' scenarios/arcade.sim.json""", "an example game"),
        ):
            self.assertIn(finding, self.shell(f"git reset -q --hard && {change} && git add -A && pre-commit run", 1))

    def test_the_recipes_install_an_archive(self):
        self.shell("mkdir -p mazekit-1/bin hub lab && printf '#!/bin/sh\\necho fetched' > mazekit-1/bin/mazekit-map")
        self.shell("chmod +x mazekit-1/bin/* && tar -czf a.tar.gz mazekit-1")
        variables = "export MAZEKIT_ARCHIVE=file://$PWD/a.tar.gz RUNNER_TEMP=$PWD/hub TMPDIR=$PWD/lab GITHUB_PATH=path\n"
        github = yaml.safe_load(Path("../ci/github.yml").read_text())["jobs"]["game-data"]["steps"][0]["run"]
        gitlab = "\n".join(yaml.safe_load(Path("../ci/gitlab.yml").read_text())[".mazekit"]["before_script"])
        self.assertEqual(self.shell(variables + github + "\n$(cat path)/mazekit-map"), "fetched\n")
        self.assertEqual(self.shell(variables + gitlab + "\nmazekit-map"), "fetched\n")

    def test_the_github_steps(self):
        steps = yaml.safe_load(Path("../ci/github.yml").read_text())["jobs"]["game-data"]["steps"]
        for command in [step["run"] for step in steps if step.get("run", "").startswith("mazekit")]:
            self.shell("GITHUB_STEP_SUMMARY=summary.md; " + command)
        self.assertIn("17 gates: 16 passed, 0 failed, 1 skipped", Path("summary.md").read_text())

    def test_the_github_comparison(self):
        steps = yaml.safe_load(Path("../ci/github-compare.yml").read_text())["jobs"]["compare"]["steps"]
        [command] = [step["run"] for step in steps if step.get("run", "").startswith("mazekit")]
        self.shell("git init -q && git add . && git -c user.name=Test -c user.email=test@example.com commit -qm Start")
        self.shell("""sed -i 's/"ghost_speed": 80/"ghost_speed": 100/' scenarios/arcade.sim.json""")
        self.shell("BASE=HEAD; " + command)
        self.assertRegex(Path("comparison.md").read_text(), r"win.+rate .* lower")

    def test_the_github_review_of_levels(self):
        steps = yaml.safe_load(Path("../ci/github-levels.yml").read_text())["jobs"]["review"]["steps"]
        [command] = [step["run"] for step in steps if step.get("run", "").startswith("mazekit")]
        self.shell("git init -q && git add . && git -c user.name=Test -c user.email=test@example.com commit -qm Start")
        self.shell("sed -i 's/@/_/' levels/level1.txt")
        self.shell("BASE=HEAD; " + command, 1)
        self.assertIn("Levels: 1 new error", Path("levels.md").read_text())
        self.assertIn("<svg", Path("levels.html").read_text())

    def test_the_gitlab_jobs(self):
        jobs = yaml.safe_load(Path("../ci/gitlab.yml").read_text())
        script = {name: "\n".join(job.get("script", [])) for name, job in jobs.items()}
        self.shell(script["check"])
        for index in range(jobs["play"]["parallel"]):
            self.shell(f"export CI_NODE_INDEX={index + 1} CI_NODE_TOTAL={jobs['play']['parallel']}\n" + script["play"])
        self.shell(script["gate"])
        self.assertIn("Where the player dies", Path("report.html").read_text())
        self.shell("echo '#' >> levels/level1.txt\n" + script["check"], 1)

    def test_the_mpi_script(self):
        here = "--allow-run-as-root --oversubscribe"
        if "Open MPI) 4" in self.shell("mpirun --version"):  # That one needs a network unless told, and 5 refuses this.
            here += " --mca oob_tcp_if_include lo"
        whole = self.shell("mazekit-sim run scenarios/enemy.sim.json")
        self.assertEqual(self.shell(f"../ci/mpi.sh scenarios/enemy.sim.json -n 3 {here}"), whole)


if __name__ == "__main__":
    unittest.main()
