"""Writes games of many linked maps, in Tiled's format and in LDtk's."""

import json
from pathlib import Path

TILE = 16
LEGEND = {"symbols": {
    "wall": {"role": "wall", "when": "layer == 'Solid'"},
    "hero": {"role": "player", "when": "class == 'Start'"},
    "coin": {"role": "goal", "when": "class == 'Coin'"},
    "key": {"role": "floor", "when": "class == 'Key'"},
    "door": {"role": "floor", "when": "class == 'Door'", "needs": "key", "spends": True},
    "stairs": {"role": "link", "when": "class == 'Stairs'", "to": {"level": "prop.floor", "object": "prop.arrive"}},
}}


def start_game(folder):
    Path(folder).mkdir()
    Path(folder, "legend.json").write_text(json.dumps(LEGEND))


def walls(size, has_gaps=False):
    is_gap = lambda x, y: has_gaps and size // 2 in (x, y)
    return [int((x in (0, size - 1) or y in (0, size - 1)) and not is_gap(x, y)) for y in range(size) for x in range(size)]


def write_map(path, size, things):
    """Each thing is (class, name, x, y, properties)."""
    def as_object(id, kind, name, x, y, properties):
        listed = "".join(f'<property name="{key}" value="{value}"/>' for key, value in properties.items())
        return (f'<object id="{id + 1}" name="{name}" type="{kind}" x="{x * TILE}" y="{y * TILE}" width="{TILE}" '
                f'height="{TILE}"><properties>{listed}</properties></object>\n')

    Path(path).write_text(
        f'<map orientation="orthogonal" width="{size}" height="{size}" tilewidth="{TILE}" tileheight="{TILE}">'
        f'<tileset firstgid="1" tilewidth="{TILE}" tileheight="{TILE}" tilecount="1"/>'
        f'<layer name="Solid" width="{size}" height="{size}"><data encoding="csv">{",".join(map(str, walls(size)))}</data>'
        f'</layer><objectgroup>{"".join(as_object(id, *thing) for id, thing in enumerate(things))}</objectgroup></map>')


def stairs(x, y, floor, arrive="in", name=""):
    return "Stairs", name, x, y, {"floor": floor, "arrive": arrive}


def misspelt_objects(folder, count):
    """One map, whose links each miss the name of another."""
    start_game(folder)
    links = [stairs(2 + n % 100, 2 + n // 100, "hall", f"stiars{n}", f"stairs{n}") for n in range(count)]
    write_map(f"{folder}/hall.tmx", 104 + count // 100, [("Start", "", 1, 1, {}), *links])


def misspelt_levels(folder, count):
    """Many maps, each with a link that misses the name of the next."""
    start_game(folder)
    for n in range(count):
        write_map(f"{folder}/room{n}.tmx", 8, [("Start", "in", 1, 1, {}), stairs(5, 5, f"rom{n + 1}")])


def shared_rooms(folder, starts, rooms, size=64):
    """Each starting level leads into one chain of rooms, which has a coin in each and a locked door in the middle."""
    start_game(folder)
    for n in range(starts):
        write_map(f"{folder}/start{n}.tmx", size, [("Start", "", 1, 1, {}), stairs(5, 5, f"room{n % rooms}")])
    for n in range(rooms):
        things = [("Mark", "in", 2, 2, {}), ("Coin", "", 9, 9, {}), stairs(20, 20, f"room{(n + 1) % rooms}")]
        things += [("Key", "", 4, 9, {}), ("Door", "", 9, 4, {})] if n == rooms // 2 else []
        write_map(f"{folder}/room{n}.tmx", size, things)


def ldtk_world(folder, across, size=16):
    """A square of rooms that open into each other, with a coin in each, and stairs to the next."""
    def entity(level, kind, x, y, **fields):
        return {"__identifier": kind, "iid": f"{kind}-{level}", "__grid": [x, y], "px": [x * TILE, y * TILE],
                "__pivot": [0, 0], "width": TILE, "height": TILE, "defUid": 1,
                "fieldInstances": [{"__identifier": key, "__type": "String", "__value": fields[key]} for key in fields]}

    def level(n):
        x, y = n % across, n // across
        cells = walls(size, has_gaps=True)
        middle = size // 2
        for is_outer, at in ((x == 0, middle * size), (x == across - 1, middle * size + size - 1),
                             (y == 0, middle), (y == across - 1, (size - 1) * size + middle)):
            cells[at] |= is_outer
        after = (n + 1) % across**2
        things = [entity(n, "Coin", 3, 3), entity(n, "Stairs", 5, 5, floor=f"Room_{after}", arrive=f"Coin-{after}")]
        things += [entity(n, "Start", 2, 2)] if n == 0 else []
        layer = {"__cWid": size, "__cHei": size, "__gridSize": TILE}
        return {"identifier": f"Room_{n}", "iid": f"level-{n}", "uid": n, "worldX": x * size * TILE,
                "worldY": y * size * TILE, "worldDepth": 0, "pxWid": size * TILE, "pxHei": size * TILE,
                "layerInstances": [
                    layer | {"__identifier": "Things", "__type": "Entities", "layerDefUid": 2, "entityInstances": things},
                    layer | {"__identifier": "Solid", "__type": "IntGrid", "layerDefUid": 3, "intGridCsv": cells}]}

    start_game(folder)
    project = {"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": {"layers": [], "entities": [], "tilesets": []},
               "levels": [level(n) for n in range(across**2)]}
    Path(folder, "world.ldtk").write_text(json.dumps(project))
