"""Times each tool as a whole process: first beside baselines, then on small, large and generated inputs.

Usage, from the project's root: commands.py BIN [baselines|wide|games|recordings]
"""

import json
import os
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import rooms
import worlds

ROOT = Path.cwd()
SAMPLES = ROOT / "samples/pacman"
LEVEL = ROOT / "tests/bench/open-house.txt"


def measure(command, runs=3):
    """The best CPU seconds and the best wall seconds. An exit of 1 only means that there were findings."""
    cpus, walls = [], []
    for _ in range(runs):
        before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        with open("stdout", "wb") as out:
            done = subprocess.run(shlex.split(command), stdout=out, stderr=subprocess.PIPE, text=True, timeout=60)
        walls.append(time.perf_counter() - began)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        cpus.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
        if done.returncode not in (0, 1):
            sys.exit(f"{command}: {done.stderr}")
    return min(cpus), min(walls)


def row(work, ours, baseline="", ratio=""):
    print(f"{work:<34}{ours:>16}  {baseline:<26}{ratio:>22}".rstrip(), flush=True)


def ms(seconds):
    return f"{seconds * 1000:,.1f} ms"


def time_each(commands):
    for work, command in commands.items():
        cpu, wall = measure(command, 2)
        row(work, ms(wall), f"CPU {ms(cpu)}")


def write_project(folder, count):
    """Each type has a base or two, and overrides a default."""
    def declare(number):
        bases = sorted({f"T{number // 4}", f"T{number // 9}"}) if number else []
        own = [{"name": f"P{number % 7}", "type": "number", "min": 0, "default": number}]
        own.append({"name": "Note", "type": "string"})
        return {"name": f"T{number}", "base": bases, "icon": "cog", "description": "Note {{Note}}", "properties": own}

    Path(folder).mkdir(exist_ok=True)
    nodes = [declare(number) for number in range(count)] + [{"name": "Sequence", "isComposite": True}]
    Path(folder, "owl-bt.json").write_text(json.dumps({"nodes": nodes}, indent=2))


def write_trees(folder, count):
    write_project(folder, 100)
    for number in range(count):
        leaves = [{"type": f"T{(number + i) % 100}", "properties": [{"name": "Note", "value": "x"}]} for i in range(5)]
        tree = {"type": "Sequence", "childNodes": [{"type": "Sequence", "childNodes": leaves}] * 5}
        Path(folder, f"tree{number}.json").write_text(json.dumps(tree, indent="\t"))


def baselines():
    batch = f"mazekit-sim run {LEVEL} --games 1000000 --player random --set lives=1"
    turns = [[measure(f"{batch} --jobs {jobs}", 1)[1] for jobs in (1, 2)] for _ in range(7)]
    one, two = map(min, zip(*turns))
    row("games, two cores", ms(two), f"one core {ms(one)}", f"{one / two:.2f}x its speed")

    reprint = "process.stdout.write(JSON.stringify(JSON.parse(require('fs').readFileSync('flat.json','utf8')),null,2))"
    for count in (100, 10_000):
        write_project("project", count)
        measure("mazekit-tree flatten project -o flat.json", 1)
        ours, node = measure("mazekit-tree flatten project", 10)[1], measure(f'node -e "{reprint}"', 10)[1]
        row(f"flatten {count:,} types", ms(ours), f"node reprinting {ms(node)}", f"{node / ours:.2f}x its speed")

    ours, grep = measure("mazekit-map check many", 7)[0], measure("grep -rc @ many", 7)[0]
    row("check 10,000 levels (CPU)", ms(ours), f"grep -rc {ms(grep)}", f"{ours / grep:.2f}x its time")


def wide():
    levels = {"one": "--ghosts 1", "forty": "--ghosts 40", "big": "--size 201 --ghosts 40", "huge": "--size 4096"}
    for name, options in levels.items():
        measure(f"mazekit-map generate {options} -o {name}.txt", 1)
    write_trees("trees", 10_000)
    write_trees("trees2", 10_000)
    edited = Path("trees2/owl-bt.json")
    edited.write_text(edited.read_text().replace('"default": 3', '"default": 4'))
    rooms.write(Path("rooms"), 1)
    Path("replays").mkdir()
    measure(f"mazekit-replay record {SAMPLES}/scenarios/enemy.sim.json -o a.replay.json", 1)
    for number in range(1000):
        Path(f"replays/{number}.replay.json").write_bytes(Path("a.replay.json").read_bytes())
    arcade, quick = f"{SAMPLES}/scenarios/arcade.sim.json", "--player random --set lives=1"
    time_each({
        "start-up": "mazekit-sim --version",
        "check 1 level": f"mazekit-map check {LEVEL}",
        "check 4,096 by 4,096": "mazekit-map check huge.txt",
        "check a platformer's 100 rooms": "mazekit-map check rooms",
        "stats, 10,000 levels": "mazekit-map stats many",
        "draw 201 by 201": "mazekit-map draw big.txt --format svg",
        "generate 4,096 by 4,096": "mazekit-map generate --size 4096",
        "check 10,000 trees": "mazekit-tree check trees",
        "diff 10,000 trees": "mazekit-tree diff trees trees2",
        "test the sample machines": f"mazekit-fsm test {SAMPLES}",
        "1,000 games of careful": f"mazekit-sim run {LEVEL}",
        "1,000 games of greedy": f"mazekit-sim run {LEVEL} --player greedy",
        "100,000 games": f"mazekit-sim run {LEVEL} --games 100000 {quick}",
        "  mixed speeds": f"mazekit-sim run {LEVEL} --games 100000 {quick} --set ghost_speed=75 --set player_speed=90",
        "  with --games-out": f"mazekit-sim run {LEVEL} --games 100000 {quick} --games-out games.jsonl",
        "  1 ghost": f"mazekit-sim run one.txt --games 100000 {quick}",
        "  40 ghosts": f"mazekit-sim run forty.txt --games 100000 {quick}",
        "compare 100,000 rows": "mazekit-sim compare games.jsonl games.jsonl",
        "100 careful, 201 by 201": "mazekit-sim run big.txt --games 100",
        "10 careful, 4,096 by 4,096": "mazekit-sim run huge.txt --games 10",
        "10,000 levels, 3 games each": f"mazekit-sim run many --games 3 {quick}",
        "the arcade scenario": f"mazekit-sim run {arcade}",
        "  with --coverage": f"mazekit-sim run {arcade} --coverage",
        "  with --report": f"mazekit-sim run {arcade} --report report.html",
        "--exec, 1,000 games": """mazekit-sim run --exec "echo '{\\"outcome\\":\\"a\\"}'" --outcomes a""",
        "verify 1,000 replays": "mazekit-replay verify replays",
        "export a page": "mazekit-replay export a.replay.json -o a.html",
        "export a GIF": "mazekit-replay export a.replay.json -o a.gif",
    })


def games():
    """Whole games of linked maps, and the commands that the other parts leave out."""
    worlds.misspelt_objects("objects", 5000)
    worlds.misspelt_levels("levels", 5000)
    worlds.shared_rooms("shared", 200, 200)
    worlds.shared_rooms("chain", 1, 200)
    worlds.ldtk_world("ldtk1024", 32)
    worlds.ldtk_world("ldtk10000", 100)
    for name, file, old, new in (("moved", "room7.tmx", 'x="144"', 'x="160"'), ("relaxed", "legend.json", "true", "false")):
        shutil.copytree("chain", name)
        Path(name, file).write_text(Path(name, file).read_text().replace(old, new))
    shutil.copytree("chain", "bare", ignore=shutil.ignore_patterns("legend.json"))
    shutil.copytree(ROOT / "samples/godot", "scenes", ignore=shutil.ignore_patterns(".godot", "addons"))
    for number in range(1000):
        shutil.copy("scenes/rooms/yard.tscn", f"scenes/rooms/yard{number}.tscn")
    write_project("brain", 100)
    leaves = [{"type": f"T{number}"} for number in range(100)]
    tree = {"type": "Sequence", "childNodes": [{"type": "Sequence", "childNodes": leaves}] * 1000}
    Path("brain/tree.json").write_text(json.dumps(tree))
    boss, batch = ROOT / "samples/arena/enemy.fsm.json", f"{SAMPLES}/levels/level5.txt --player greedy"
    time_each({
        "5,000 links that miss an object": "mazekit-map check objects",
        "5,000 links that miss a level": "mazekit-map check levels",
        "200 starts that share 200 rooms": "mazekit-map check shared",
        "check 1,024 LDtk levels": "mazekit-map check ldtk1024",
        "check 10,000 LDtk levels": "mazekit-map check ldtk10000",
        "check 1,000 Godot rooms": "mazekit-map check scenes",
        "check a world of 200 rooms": "mazekit-map check chain",
        "  solve it": "mazekit-map solve chain",
        "  stats": "mazekit-map stats chain",
        "  init": "sh -c 'rm -f bare/legend.json; mazekit-map init bare'",
        "  draw it as an SVG": "mazekit-map draw chain -o chain.svg",
        "  draw it as a PNG": "mazekit-map draw chain -o chain.png",
        "  diff, with a room changed": "mazekit-map diff chain moved",
        "  diff, with the legend changed": "mazekit-map diff chain relaxed",
        "compile the boss": f"mazekit-tree compile {boss} -o boss.brain",
        "draw the boss": f"mazekit-fsm draw {boss} -o boss.mmd",
        "compile 100,000 nodes": "mazekit-tree compile brain/tree.json -o tree.brain",
        "resolve them": "mazekit-tree resolve brain/tree.json",
        "sweep 9 by 9, with a page": f"mazekit-sim sweep {batch} --games 100 --vary lives=1..9 "
                                     "--vary ghost_speed=60..100:5 --report sweep.html",
        "tune two values": f"mazekit-sim tune {batch} --vary lives=1..9 --vary ghost_speed=60..90:5 "
                           "--target win_rate=0.75..0.85",
    })


def recordings():
    """The boss of the arena, at 20 ticks a second."""
    shutil.copytree(ROOT / "samples/arena", "arena")
    measure("mazekit-tree compile arena/enemy.fsm.json -o boss.brain", 1)
    for ticks in (600, 60_000):
        measure(f"{sys.executable} {ROOT}/tests/scripts/duel.py {ticks}.recording {ticks} {ticks // 20}", 1)
        why = f"mazekit-fsm why {ticks}.recording arena"
        measure(why, 1)
        if not Path("stdout").read_text().startswith("tick 0,"):
            sys.exit(f"The recorder's ring did not keep all {ticks:,} ticks.")
        time_each({
            f"why, {ticks:,} ticks": why,
            "  as a page": f"{why} -o {ticks}.html",
            "  as a test": f"{why} --test {ticks}.test.json --force",
        })


if __name__ == "__main__":
    os.environ["MAZEKIT_BIN"] = str(Path(sys.argv[1]).resolve())
    os.environ["PATH"] = os.pathsep.join([os.environ["MAZEKIT_BIN"], os.environ["PATH"]])
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        measure("mazekit-map generate --count 10000 -o many/", 1)
        for part in (baselines, wide, games, recordings):
            if sys.argv[2:] in ([], [part.__name__]):
                part()
