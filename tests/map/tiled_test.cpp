#include <algorithm>

#include "maps.hpp"
#include "support/images.hpp"

namespace mazekit::test {
namespace {

const std::string csv = "<data encoding=\"csv\">\n0,1,0,\n0,2147483649,0\n</data>";

std::string layer(const std::string& data) {
    return R"(<layer name="Solid" width="3" height="2">)" + data + "</layer>\n";
}

std::string tmx(const std::string& body,
                const std::string& shape = R"(orientation="orthogonal" width="3" height="2")") {
    return "<map " + shape + " tilewidth=\"16\" tileheight=\"16\">\n<tileset firstgid=\"1\" source=\"t.tsx\"/>\n" +
           body + "</map>\n";
}

std::string objects(const std::string& inner) {
    return "<objectgroup name=\"Things\">\n" + inner + "\n</objectgroup>\n";
}

struct TiledFolder : Sandbox {
    TiledFolder() {
        write("t.png", "");
        write("t.tsx",
              R"(<tileset name="t" tilewidth="16" tileheight="16" tilecount="4"><image source="t.png"/></tileset>)");
    }

    static void use_legend(const std::string& symbols) { write("legend.json", R"({"symbols": {)" + symbols + "}}"); }
};

const std::string things =
    R"("wall": {"role": "wall", "when": "layer == 'Solid'"}, "hero": {"role": "player", "when": "class == 'Start'"},
                              "gem": {"role": "goal", "when": "class == 'Gem'"})";
const std::string cut_off =
    objects(R"(<object id="1" type="Start" x="8" y="8"/><object id="2" class="Gem" x="40" y="24"/>)");

TEST_CASE_FIXTURE(TiledFolder, "a map gives the same findings however its tiles are stored") {
    use_legend(things);
    const auto encoded = [](const std::string& compression, const std::string& text) {
        return fmt::format("<data encoding=\"base64\" compression=\"{}\">\n {}\n</data>", compression, text);
    };
    for (const std::string& data :
         {csv, replaced(csv, "0,\n", "0,&#10;"),
          std::string(R"(<data><tile/><tile gid="1"/><tile/><tile/><tile gid="2147483649"/><tile/></data>)"),
          encoded("", "AAAAAAEAAAAAAAAAAAAAAAEAAIAAAAAA"), encoded("zlib", "eJxjYGBgYGRAACC7AUQDAAK0AIM="),
          encoded("gzip", "H4sIAAAAAAACA2NgYGBgZEAAILsBRAMAakHquxgAAAA="),
          encoded("zstd", "KLUv/QRYpQAAcAAAAAABAAEAAIAAAAAAAQAbKAIME3j1")}) {
        INFO(data);
        write("a.tmx", tmx(layer(data) + cut_off));
        CHECK(found_in() == Texts{"unreachable-goal a.tmx 2,1"});
        write("a.tmx", replaced(tmx(replaced(layer(data), "height=\"2\"", "height=\"1\"") + cut_off), "height=\"2\"",
                                "height=\"1\""));
        CHECK(found_in() == Texts{"bad-map a.tmx"});
    }
    run("rm a.tmx");
    write(
        "a.tmj",
        R"({"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, "tilesets": [{"firstgid": 1, "source": "t.tsx"}],
        "layers": [{"type": "group", "layers": [{"type": "tilelayer", "name": "Solid", "data": [0, 1, 0, 0, 2147483649, 0]}]},
                   {"type": "objectgroup", "objects": [{"type": "Start", "x": 8, "y": 8}, {"class": "Gem", "x": 40, "y": 24}]}]})");
    CHECK(found_in() == Texts{"unreachable-goal a.tmj 2,1"});
    run("mv a.tmj a.json; echo '{}' > other.json");
    CHECK(found_in(". --files '*.json'") == Texts{"unreachable-goal a.json 2,1"});
    edit("a.json", "tilelayer", "tiles");
    CHECK(found_in("a.json") == Texts{"bad-map a.json"});
}

TEST_CASE_FIXTURE(TiledFolder, "an infinite map ends where its tiles and objects do, and keeps the editor's numbers") {
    use_legend(things);
    const auto infinite = [](const std::string& x) {
        return tmx(layer(R"(<data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">0,1</chunk><chunk x=")" + x +
                         R"(" y="-1" width="2" height="1">0,9</chunk></data>)") +
                       objects(R"(<object type="Start" x="-24" y="-8"/><object type="Gem" x="8" y="-8"/>)"),
                   R"(infinite="1" width="9" height="9")");
    };
    write("a.tmx", infinite("0"));
    CHECK(found_in() == Texts{"unknown-tile a.tmx 1,-1", "unreachable-goal a.tmx 0,-1"});
    for (const char* far : {"5000", "1000000000", "-1e30"}) {
        write("a.tmx", infinite(far));
        CHECK(found_in() == Texts{"too-large a.tmx"});
    }
}

TEST_CASE_FIXTURE(TiledFolder, "an object covers the tiles whose centres it holds, or else those that it crosses") {
    use_legend(
        R"("x": {"role": "floor", "when": "layer == 'Things'", "needs": "k"}, "k": {"role": "floor", "when": "false"})");
    const auto covered = [](const std::string& object, const std::string& orientation = "orthogonal") {
        write("a.tmx", tmx(objects(object), "width=\"3\" height=\"3\" orientation=\"" + orientation + '"'));
        return join(drawn("a.tmx"), "/");
    };
    CHECK(covered(R"(<object x="7" y="0" width="18" height="20"/>)") == "x x//");
    CHECK(covered(R"(<object x="28" y="0" width="4" height="32"/>)") == "  x/  x/");
    CHECK(covered(R"(<object x="30" y="1" width="4" height="4"/>)") == "  x x//");
    CHECK(covered(R"(<object x="16" y="16"><point/></object>)") == "/  x/");
    CHECK(covered(R"(<object x="4" y="4" width="40" height="40"><ellipse/></object>)") == "  x/x x x/  x");
    CHECK(covered(R"(<object x="0" y="0"><polygon points="0,0 40,0 0,40"/></object>)") == "x x/x/");
    CHECK(covered(R"(<object x="8" y="8"><polyline points="0,0 32,0 32,32"/></object>)") == "x x x/    x/    x");
    CHECK(covered(R"(<object x="16" y="0" width="48" height="16" rotation="90"/>)") == "x/x/x");
    CHECK(covered(R"(<object gid="1" x="16" y="32"/>)") == "/  x/");
    CHECK(covered(R"(<object gid="1" x="16" y="32" rotation="90"/>)") == "//  x");
    CHECK(covered(R"(<object x="32" y="16" width="16" height="16"/>)", "isometric") == "/    x/");
    CHECK(covered(R"(<object gid="1" x="48" y="32"/>)", "isometric") == "/    x/");
    CHECK(covered(R"(<object x="16" y="16"/>)", "staggered") == "/ x/");
    edit("t.tsx", "name=", R"(objectalignment="topright" name=)");
    CHECK(covered(R"(<object gid="1" x="16" y="32"/>)") == "//x");
    write(
        "a.tmx",
        tmx(R"(<group offsetx="16"><layer name="Things" offsety="14" width="3" height="2"><data encoding="csv">1,0,0,0,0,0</data></layer></group>)"));
    CHECK(drawn("a.tmx") == Texts{"", "  x"});
}

TEST_CASE_FIXTURE(TiledFolder, "properties come from the class, the tile, the template and the object, in that order") {
    write("game.tiled-project", R"({"propertyTypes": [
        {"type": "class", "name": "Chest", "members": [{"name": "a", "value": 1}, {"name": "b", "value": 1}, {"name": "c", "value": 1},
            {"name": "d", "value": 1}, {"name": "lock", "type": "class", "propertyType": "Lock", "value": {"pins": 4}}]},
        {"type": "class", "name": "Lock", "members": [{"name": "pins", "value": 3}, {"name": "kind", "value": "iron"}]}]})");
    const auto numbers = [](const std::string& names, int value, const std::string& more = "") {
        std::string text = "<properties>";
        for (const char name : names)
            text += fmt::format(R"(<property name="{}" type="int" value="{}"/>)", name, value);
        return text + more + "</properties>";
    };
    edit("t.tsx", "</tileset>",
         R"(<tile id="2" type="Chest">)" + numbers("bcd", 2) + "<objectgroup><object/></objectgroup></tile></tileset>");
    write("parts/chest.tx", R"(<template><tileset firstgid="7" source="../t.tsx"/><object name="box" gid="9">)" +
                                numbers("cd", 3) + "</object></template>");
    write(
        "a.tmx",
        tmx(objects(
            R"(<object template="parts/chest.tx" x="16" y="16">)" +
            numbers(
                "d", 4,
                R"(<property name="my list" type="list"><item value="x"/></property><property name="n" value="2.5"/>)") +
            "</object>")));
    use_legend(
        R"json("chest": {"role": "floor", "when": "class == 'Chest' && tile == 2 && tileset == 't' && name == 'box' && collides",
        "require": {"shows": "prop.a + prop.b + prop.c + prop.d + prop.lock.pins + prop.lock.kind + prop.my_list.count + x + width < 0",
                    "converts": "number(prop.n) == 2.5 && !(number(prop.lock.kind) < 1)"}})json");
    CHECK(found_in() == Texts{"requirement a.tmx 1,0"});
    CHECK(
        run("mazekit-map check .")
            .says(
                R"(prop.a = 1, prop.b = 2, prop.c = 3, prop.d = 4, prop.lock.pins = 4, prop.lock.kind = "iron", prop.my_list.count = 1, x = 1, width = 1)"));
}

TEST_CASE_FIXTURE(TiledFolder, "an object has the defaults of its own class and not its tile's, and then its layer's") {
    write("game.tiled-project", R"({"objectTypesFile": "types.xml", "propertyTypes": [
        {"type": "class", "name": "Box", "members": [{"name": "a", "value": 1}, {"name": "b", "value": 1}]}]})");
    write(
        "types.xml",
        R"(<objecttypes><objecttype name="Safe"><property name="a" type="int" default="2"/></objecttype></objecttypes>)");
    edit("t.tsx", "</tileset>", R"(<tile id="0" type="Box"/></tileset>)");
    write(
        "a.tmx",
        tmx(objects(
            R"(<properties><property name="a" type="int" value="3"/><property name="b" type="int" value="3"/></properties>
        <object type="Safe" gid="1" x="0" y="16"/>)")));
    use_legend(R"("safe": {"role": "floor", "when": "class == 'Safe'", "require": {"shows": "prop.a + prop.b < 0"}})");
    CHECK(run("mazekit-map check .").says("prop.a = 2, prop.b = 3"));

    edit("game.tiled-project", "types.xml", "types.json");
    write("types.json", R"([{"name": "Safe", "properties": [{"name": "a", "type": "int", "value": 4}]}])");
    CHECK(run("mazekit-map check .").says("prop.a = 4, prop.b = 3"));
}

TEST_CASE_FIXTURE(TiledFolder, "a file property starts from the file that declares it") {
    const auto file = [](const std::string& name, const std::string& path) {
        return fmt::format(R"(<properties><property name="{}" type="file" value="{}"/></properties>)", name, path);
    };
    write("game.tiled-project", R"({"propertyTypes": [
        {"type": "class", "name": "Door", "members": [{"name": "a", "type": "file", "value": "t.png"}]}]})");
    edit("t.tsx", "</tileset>", R"(<tile id="0" type="Door">)" + file("b", "t.png") + "</tile></tileset>");
    write("parts/door.tx", R"(<template><tileset firstgid="1" source="../t.tsx"/><object gid="1">)" +
                               file("c", "../t.png") + "</object></template>");
    const std::string map = tmx(objects(R"(<object template="parts/door.tx" x="0" y="16"/>)"));
    write("a.tmx", map);
    write("far/off/b.tmx", replaced(replaced(map, "t.tsx", "../../t.tsx"), "parts", "../../parts"));
    use_legend(
        R"("door": {"role": "floor", "when": "class == 'Door'", "require": {"shows": "prop.a + prop.b + prop.c < 0"}})");
    const Output output = run("mazekit-map check .");
    CHECK(output.says(R"(prop.a = "t.png", prop.b = "t.png", prop.c = "t.png")"));
    CHECK(output.says(R"(prop.a = "../../t.png", prop.b = "../../t.png", prop.c = "../../t.png")"));
}

TEST_CASE_FIXTURE(TiledFolder, "a thing is hidden with its template, its layer or a group round it") {
    write("gem.tx", R"(<template><object type="Gem" visible="0"/></template>)");
    write(
        "a.tmx",
        tmx(objects(R"(<object template="gem.tx" x="8" y="8"/><object template="gem.tx" x="24" y="8" visible="1"/>)") +
            R"(<group visible="0">)" + objects(R"(<object type="Gem" x="40" y="8"/>)") + "</group>"));
    use_legend(R"("gem": {"role": "floor", "when": "class == 'Gem'", "require": {"shows": "visible"}})");
    CHECK(found_in() == Texts{"requirement a.tmx 0,0", "requirement a.tmx 2,0"});
}

TEST_CASE_FIXTURE(TiledFolder, "a layer that is taller than its map is cut off") {
    use_legend(things);
    write("a.tmx",
          tmx(R"(<layer name="Solid" width="3" height="3"><data encoding="csv">0,1,0,0,1,0,0,0,0</data></layer>)" +
              cut_off));
    CHECK(found_in() == Texts{"unreachable-goal a.tmx 2,1"});
}

TEST_CASE_FIXTURE(TiledFolder, "a world's pattern takes only maps, and oblique ones meet along their slanted edges") {
    use_legend(things);
    const std::string shape = R"(orientation="oblique" skewx="32" width="3" height="2")";
    write("r0_0.tmx", tmx(layer(csv) + objects(R"(<object type="Start" x="8" y="8"/>)"), shape));
    write("r1_1.tmx", tmx(layer(csv) + objects(R"(<object type="Gem" x="8" y="8"/>)"), shape));
    write("r0_0.tmx.meta", "guid: 1");
    write("w.world", R"({"patterns": [{"regexp": "r(\\d)_(\\d)\\.tmx", "multiplierX": 64, "multiplierY": 32}]})");
    CHECK(found_in("w.world") == Texts{});
    edit("w.world", "64", "0");
    CHECK(found_in("w.world") != Texts{});
}

TEST_CASE_FIXTURE(TiledFolder, "a tile that is used must be in its tileset's image") {
    write("a.tmx", tmx(layer(replaced(csv, "0,1,0", "0,3,0")) + objects(R"(<object gid="4" x="32" y="32"/>)")));
    write("t.png", gif_header(32, 32));
    CHECK(found_in() == Texts{});
    write("t.png", gif_header(32, 31));
    CHECK(found_in() == Texts{"unknown-tile a.tmx 1,0", "unknown-tile a.tmx 2,1"});
    CHECK(run("mazekit-map check .").says("tile 2 of the tileset \"t\" lies outside its image, which holds 2 tiles"));
}

TEST_CASE_FIXTURE(TiledFolder, "objects that differ only in their id are stacked") {
    const std::string two = objects(
        R"(<object id="1" x="8" y="8"><text>a</text></object><object id="2" x="8" y="8"><text>a</text></object>)");
    write("a.tmx", tmx(two));
    CHECK(found_in() == Texts{"stacked-objects a.tmx 0,0"});
    for (const auto& [old, with] : {std::pair(">a<", ">b<"), std::pair("x=\"8\"", "x=\"9\"")}) {
        write("a.tmx", tmx(replaced(two, old, with)));
        CHECK(found_in() == Texts{});
    }
}

TEST_CASE_FIXTURE(TiledFolder, "an export must have its map's tiles and objects, however it writes them") {
    write("door.tx", R"(<template><object name="door" width="16" height="8"><ellipse/></object></template>)");
    const std::string map = tmx(
        R"(<editorsettings><export target="out/b.lua" format="lua"/></editorsettings>)" + layer(csv) +
        objects(R"(<object id="1" template="door.tx" x="10.3333" y="0"><properties><property name="to" value="cave"/>
                   <property name="key" type="object" value="1"/></properties></object>)"));
    write("a.tmx", map);
    write("a.lua", "return require('rooms').cave");
    write("a.json", R"({"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 5, "name": "t", "tilewidth": 16, "tileheight": 16, "tilecount": 4}], "layers": [
        {"type": "tilelayer", "name": "Solid", "data": [0, 5, 0, 0, 2147483653, 0]},
        {"type": "objectgroup", "name": "Things", "objects": [{"template": "door.tx", "x": 10.33333333, "y": 0,
         "properties": [{"name": "key", "type": "object", "value": 1}, {"name": "to", "value": "cave"}]}]}]})");
    write("out/b.lua", R"(return {
        luaversion = "5.1", width = 3, height = 2, tilewidth = 16, tileheight = 16, properties = {},
        tilesets = {{name = "t", firstgid = 1, filename = "../t.tsx"}}, layers = {
        {type = "tilelayer", name = "Solid", encoding = "lua", data = {0, 1, 0, 0, 2147483649, 0}},
        {type="objectgroup",name="Things",objects={{name="door",shape="ellipse",x=10.3333,y=0,width=16,height=8,
         properties={["to"]="cave",["key"]={id=1}}}}}}})");
    CHECK(found_in() == Texts{});
    for (const auto& [old, with] :
         {std::pair("0,1,0", "1,0,0"), std::pair("2147483649", "1"), std::pair("10.3333", "12"),
          std::pair("cave", "cove"), std::pair("</objectgroup>", "<object/></objectgroup>")}) {
        write("a.tmx", replaced(map, old, with));
        CHECK_MESSAGE(found_in() == Texts(2, "stale-export a.tmx"), with);
    }
    CHECK(run("mazekit-map check .").says(R"(the export "out/b.lua" has other objects in the layer "Things")"));
}

TEST_CASE_FIXTURE(TiledFolder, "a conflict in a map or its tileset is the only finding") {
    const std::string conflict = "\n<<<<<<< HEAD\n=======\n>>>>>>> main\n";
    write("a.tmx", tmx(conflict));
    write("b.tmx", tmx(layer(csv)));
    edit("t.tsx", "</tileset>", conflict + "</tileset>");
    CHECK(found_in() == Texts{"merge-conflict a.tmx", "merge-conflict t.tsx"});
}

TEST_CASE_FIXTURE(TiledFolder, "with no legend, what is true of every game is checked") {
    const std::string sound =
        tmx(layer(csv) + objects(R"(<object id="1"><properties><property name="to" type="object" value="0"/>
        <property name="song" type="file" value=""/></properties></object><object id="2"/><object/><object/>)"));
    const auto with = [&](const std::string& old, const std::string& changed) {
        write("a.tmx", replaced(sound, old, changed));
        return run("mazekit-map check . --format json").findings();
    };
    CHECK(with("t.tsx", "t.tsx") == Texts{});
    CHECK(with("t.tsx", ":/automap-tiles.tsx") == Texts{});
    CHECK(with("t.tsx", "T.tsx") == Texts{"missing-file a.tmx:2:1"});
    CHECK(run("mazekit-map check .").says("letter case"));
    CHECK(with("value=\"\"", "value=\"C:/song.ogg\"") == Texts{"absolute-path a.tmx:9:9", "missing-file a.tmx:9:9"});
    CHECK(with("2147483649", "2147483653") == Texts{"unknown-tile a.tmx:5:3"});
    CHECK(with("2147483649", "x") == Texts{"bad-map a.tmx:5:3"});
    CHECK(with("value=\"0\"", "value=\"3\"") == Texts{"broken-reference a.tmx:8:28"});
    CHECK(with("value=\"0\"", "value=\"2\"") == Texts{});
    CHECK(with("id=\"2\"", "id=\"1\"") == Texts{"duplicate-id a.tmx:9:75"});

    write("a.tmx", sound);
    write("b.tmx", sound);
    run("rm t.png");
    CHECK(found_in() == Texts{"missing-file t.tsx"});
    write("t.tsx", "<tileset");
    CHECK(found_in() == Texts{"bad-map t.tsx"});
    CHECK(run("mazekit-map check . --list valid").out.empty());
    write(
        "t.tsx",
        R"(<tileset tilewidth="16" tileheight="16" tilecount="2"><tile id="0"><image source="a.tmx"/></tile><tile id="7"><image source="a.tmx"/></tile></tileset>)");
    CHECK(with("2147483649", "8") == Texts{});
    CHECK(with("2147483649", "2") == Texts{"unknown-tile a.tmx:5:3"});
}

TEST_CASE_FIXTURE(TiledFolder, "a damaged or oversized map gets a located error, and the others are still checked") {
    const std::string sound = tmx(layer(csv) + cut_off);
    for (std::size_t size = 0; size + 2 < sound.size(); size += 7)
        write(fmt::format("cut/{}.tmx", size), replaced(sound, "t.tsx", "../t.tsx").substr(0, size));
    const Texts found = found_in("cut");
    CHECK(found.size() == (sound.size() + 4) / 7);
    CHECK(std::ranges::all_of(found, [](const std::string& each) { return each.starts_with("bad-map"); }));

    write("loop.tx", R"(<template><object template="loop.tx"/></template>)");
    write("big/side.tmx", R"(<map width="4097" height="1" tilewidth="1" tileheight="1"/>)");
    write("big/deep.tmx", "<map>" + repeated("<group>", 100) + repeated("</group>", 100) + "</map>");
    write("big/loop.tmx", R"(<map width="1" height="1" tilewidth="1" tileheight="1">)" +
                              objects(R"(<object template="../loop.tx"/>)") + "</map>");
    CHECK(found_in("big") == Texts{"too-large big/deep.tmx", "too-large big/side.tmx", "bad-map loop.tx"});
}

TEST_CASE_FIXTURE(TiledFolder, "an XML entity is neither fetched nor expanded") {
    use_legend(R"("gem": {"role": "floor", "when": "true", "require": {"shows": "name == ''"}})");
    write("a.tmx", R"(<!DOCTYPE map [<!ENTITY a "inner"><!ENTITY b SYSTEM "t.tsx">]>)" +
                       tmx(objects(R"(<object name="&a;&b;&lt;"/>)")));
    CHECK(run("mazekit-map check .").says(R"(name = "&a;&b;<")"));
}

TEST_CASE_FIXTURE(TiledFolder, "a map's stagger says which of its tiles are neighbours") {
    use_legend(things);
    const auto found_with = [&](const std::string& orientation, const std::string& index) {
        // The tiles at 0, 0 and 1, 1 are open, and the two things are on them.
        write("a.tmx",
              tmx(layer("<data encoding=\"csv\">0,1,1,1,0,1</data>") +
                      objects(fmt::format(
                          R"(<object id="1" type="Start" x="{}" y="8"/><object id="2" class="Gem" x="{}" y="16"/>)",
                          index == "even" ? 16 : 8, index == "even" ? 24 : 32)),
                  fmt::format(R"(orientation="{}" staggeraxis="y" staggerindex="{}" width="3" height="2")", orientation,
                              index)));
        return found_in();
    };
    for (const char* orientation : {"hexagonal", "staggered"}) {
        CHECK(found_with(orientation, "even").empty());
        CHECK(found_with(orientation, "odd") == Texts{"unreachable-goal a.tmx 1,1"});
    }
}

TEST_CASE_FIXTURE(TiledFolder, "a symbol that nothing matches is told of, with what was probably meant") {
    write("a.tmx", tmx(layer(csv) + cut_off));
    use_legend(replaced(things, "Solid", "Soild"));
    CHECK(found_in() == Texts{"unused-symbol legend.json"});
    CHECK(run("mazekit-map check .").says("did you mean \"Solid\""));
}

TEST_CASE_FIXTURE(TiledFolder, "a tile can be a link, and a finding in CSV points at its number") {
    use_legend(replaced(things, R"("role": "wall")", R"("role": "link", "to": {"x": "x + 1", "y": "2 * y"})"));
    write("a.tmx", tmx(layer(csv) + cut_off));
    CHECK(run("mazekit-map check . --format json").findings() == Texts{"bad-link a.tmx:5:3"});
    CHECK(run("mazekit-map check .").says("at 1, 1: this wall leads to 2, 2, which is off the map"));
}

TEST_CASE_FIXTURE(TiledFolder, "Pac-Man plays a map whose legend uses its roles") {
    write("a.tmx", tmx(layer(replaced(csv, "0,1,", "0,0,")) + cut_off));
    write("level1.txt", "####\n#@.#\n####\n");
    CHECK(run("mazekit-sim run . --games 2").exit == 0);
    use_legend(replaced(things, "goal", "pellet"));
    CHECK(run("mazekit-sim run . --games 2 --expect 'win_rate == 1'").exit == 0);
    CHECK(run("mazekit-replay record a.tmx -o a.replay.json && mazekit-replay verify a.replay.json").exit == 0);
}

}  // namespace
}  // namespace mazekit::test
