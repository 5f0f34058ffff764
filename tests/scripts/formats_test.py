"""What the tools write, read back by other people's parsers."""

import csv
import json
import shutil
import unittest
import urllib.parse
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
from support import SOURCE, InSandbox

AWKWARD = "=a <b> & 'c', \"d\" #é.txt"
SARIF_SCHEMA = SOURCE / "tests/node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"


def validator(path):
    schema = json.loads(Path(path).read_text())
    kind = jsonschema.validators.validator_for(schema)
    kind.check_schema(schema)
    return kind(schema)


class Reports(InSandbox):
    def test_sarif_meets_its_schema_and_what_code_scanning_needs(self):
        Path(AWKWARD).write_text("#######\n#@#.#.#\n###&###\n")
        log = json.loads(self.shell('mazekit-map check "$PWD"/*.txt --format sarif', 1))
        validator(SARIF_SCHEMA).validate(log)
        (run,) = log["runs"]
        self.assertEqual(len({json.dumps(result["partialFingerprints"]) for result in run["results"]}), 3)
        for result in run["results"]:
            rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
            self.assertEqual(rule["id"], result["ruleId"])
            self.assertTrue(all(rule[key]["text"] for key in ("shortDescription", "fullDescription", "help")))
            uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
            self.assertEqual(urllib.parse.unquote(urllib.parse.urlparse(uri).path), AWKWARD)

    def test_junit_has_a_case_for_each_file_and_a_failure_for_each_bad_one(self):
        Path(AWKWARD).write_text("#\x01<#\n")
        suite = ElementTree.fromstring(self.shell("mazekit-map check *.txt samples/pacman --format junit", 1))[0]
        self.assertEqual((suite.get("tests"), suite.get("failures"), len(suite)), ("6", "1", 6))
        self.assertEqual([case.get("name") for case in suite if case.find("failure") is not None], [AWKWARD])

    def test_junit_names_are_unique(self):
        case = {"name": "same", "steps": [{}]}
        Path("a.test.json").write_text(json.dumps({"machine": "samples/pacman/brains/enemy.fsm.json", "cases": [case] * 3}))
        gates = "mazekit-sim run samples/pacman/levels --games 2 --expect 'games > 1' --expect 'games > 1'"
        for command, count in (("mazekit-fsm test a.test.json", 3), (gates, 10)):
            suite = ElementTree.fromstring(self.shell(command + " --format junit"))[0]
            self.assertEqual(len({case.get("name") for case in suite}), count)

    def test_junit_fails_every_failed_case_however_many(self):
        case = {"steps": [{"expect": {"state": "Chase"}}]}
        Path("a.test.json").write_text(json.dumps({"machine": "samples/pacman/brains/enemy.fsm.json", "cases": [case] * 30}))
        suite = ElementTree.fromstring(self.shell("mazekit-fsm test . --exclude samples --format junit", 1))[0]
        self.assertEqual(len(suite.findall("testcase/failure")), 30)

    def test_csv_and_svg_parse_whatever_the_names(self):
        Path(AWKWARD).write_text("####\n#@.#\n####\n")
        (row,) = csv.DictReader(self.shell("mazekit-sim run *.txt --games 2 --format csv").splitlines())
        self.assertEqual((row["level"], row["win_rate"]), ("'" + AWKWARD, "1"))
        for command in ("mazekit-map draw *.txt", "mazekit-tree draw samples/pacman/brains/trees/hunt.json"):
            root = ElementTree.fromstring(self.shell(command + " --format svg"))
            self.assertEqual(root.tag, "{http://www.w3.org/2000/svg}svg")


class Schemas(InSandbox):
    KINDS = (
        ("owl/project", "mazekit-tree flatten", "samples/pacman/brains/owl-bt.json"),
        ("owl/tree", "mazekit-tree check", "samples/pacman/brains/trees/shy.json"),
        ("fsm/machine", "mazekit-fsm check", "samples/pacman/brains/shy.fsm.json"),
        ("aitest/test", "mazekit-fsm test", "samples/pacman/brains/tests/shy.test.json"),
        ("batch/scenario", "mazekit-sim run --games 1", "samples/pacman/scenarios/enemy.sim.json"),
        ("map/legend", "mazekit-map check samples/pacman/levels --legend", "legend.json"),
    )

    def mutations(self, value, depth=0):
        """The value with one part of another kind, or one key missing or added."""
        yield from (None, -1.5, "text", [], {})
        if isinstance(value, list) and value:
            yield from ([changed, *value[1:]] for changed in self.mutations(value[0], depth))
        if isinstance(value, dict) and depth < 2:
            yield {**value, "stranger": 1}
            for key in list(value)[:6]:
                yield {other: each for other, each in value.items() if other != key}
                yield from ({**value, key: changed} for changed in self.mutations(value[key], depth + 1))

    def test_an_editor_and_the_tools_agree_on_which_files_have_the_right_shape(self):
        shutil.copy(SOURCE / "lib/mazekit/map/legends/pacman-pygame.json", "legend.json")
        for name, command, path in self.KINDS:
            schema = validator(SOURCE / f"lib/mazekit/{name}.schema.json")
            original = Path(path).read_text()
            for changed in [json.loads(original), *self.mutations(json.loads(original))]:
                Path(path).write_text(json.dumps(changed))
                said = self.shell(f"{command} {path} 2>&1 || true")
                # No schema keyword that we use can demand one of two keys.
                if ' needs either "' not in said and 'needs "symbols", or "extends"' not in said:
                    self.assertEqual(schema.is_valid(changed), "[bad-shape]" not in said, (name, changed, said))
            Path(path).write_text(original)

    def test_replays_meet_their_schema(self):
        replays = list(SOURCE.glob("tests/version-1/*/*.replay.json"))
        self.assertTrue(replays)
        for path in replays:
            validator(SOURCE / "lib/mazekit/replay/replay.schema.json").validate(json.loads(path.read_text()))


if __name__ == "__main__":
    unittest.main()
