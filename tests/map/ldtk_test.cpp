#include "maps.hpp"

namespace mazekit::test {
namespace {

/// An entity of one 16-pixel cell, whose pivot is the middle of its foot.
std::string entity(const std::string& name, int x, int y, const std::string& fields = "") {
    return fmt::format(
        R"({{"__identifier": "{0}", "iid": "{0}{1}", "px": [{2}, {3}], "__pivot": [0.5, 1], "width": 16, "height": 16, "fieldInstances": [{4}]}})",
        name, x, 16 * x + 8, 16 * y + 16, fields);
}

/// Three cells by one.
std::string level(const std::string& name, int x, const std::string& cells, const std::string& entities) {
    return fmt::format(
        R"({{"identifier": "{0}", "iid": "id{0}", "worldX": {1}, "worldY": 0, "worldDepth": 0, "pxWid": 48, "pxHei": 16, "layerInstances": [
        {{"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [{3}]}},
        {{"__identifier": "Solid", "__type": "IntGrid", "__gridSize": 16, "__cWid": 3, "__cHei": 1, "layerDefUid": 1, "intGridCsv": [{2}],
          "autoLayerTiles": [{{"px": [16, 0], "t": 1}}]}}]}})",
        name, x, cells, entities);
}

std::string project(const std::string& levels) {
    return R"({"jsonVersion": "1.5.3", "defs": {"layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "rock"}]}],
               "tilesets": [{"uid": 2, "identifier": "Art", "relPath": null, "__cWid": 2, "__cHei": 2}]},
               "worldLayout": "Free", "levels": [)" +
           levels + "]}";
}

struct LdtkFolder : Sandbox {
    LdtkFolder() {
        write("legend.json", R"({"rules": {"unused-symbol": "off", "no-walls": "off"}, "symbols": {
            "wall": {"role": "wall", "when": "layer == 'Solid' && class == 'rock' || tileset == 'Art' && tile == 3"},
            "hero": {"role": "player", "when": "class == 'Start'"}, "gem": {"role": "goal", "when": "class == 'Gem'"},
            "portal": {"role": "link", "when": "class == 'Portal'", "to": {"object": "prop.to"}}}})");
    }

    const std::string west = level("West", 0, "0,0,0", entity("Start", 0, 0)),
                      east = level("East", 48, "0,0,0", entity("Gem", 2, 0));
};

TEST_CASE_FIXTURE(LdtkFolder, "LDtk levels that share an edge at one depth are a world") {
    write("g.ldtk", project(west + ',' + east));
    CHECK(found_in() == Texts{});
    write("g.ldtk", project(west + ',' + replaced(east, "0,0,0", "0,1,0")));
    CHECK(found_in() == Texts{"unreachable-goal g.ldtk#East 2,0"});
    CHECK(run("mazekit-map check .").says("at 2, 0 in East: this gem cannot be reached"));
    CHECK(found_in("g.ldtk#East") == found_in());
    CHECK(found_in("g.ldtk#West") == Texts{});
    CHECK(run("mazekit-map check g.ldtk#Eats").says("did you mean \"East\""));
    for (const std::string& apart :
         {project(west + ',' + replaced(east, "\"worldDepth\": 0", "\"worldDepth\": 1")),
          replaced(project(west + ',' + east), "Free", "LinearHorizontal"),
          replaced(
              project(""), "\"levels\": []",
              fmt::format(
                  R"("worlds": [{{"worldLayout": "Free", "levels": [{}]}}, {{"worldLayout": "Free", "levels": [{}]}}])",
                  west, east))}) {
        write("g.ldtk", apart);
        const Texts stranded{"unreachable-level g.ldtk#East", "unreachable-goal g.ldtk#East 2,0"};
        CHECK(found_in() == (has(read("g.ldtk"), "Linear") ? Texts{"player-count g.ldtk#East"} : stranded));
    }
}

TEST_CASE_FIXTURE(LdtkFolder, "an entity reference names its own level, and must name something") {
    const std::string portal = entity(
        "Portal", 1, 0,
        R"({"__identifier": "to", "__type": "EntityRef", "__value": {"entityIid": "Gem2", "levelIid": "idFar"}})");
    write("g.ldtk", project(level("Home", 0, "0,0,0", entity("Start", 0, 0) + ',' + portal) + ',' +
                            level("Far", 500, "0,1,0", entity("Gem", 2, 0))));
    CHECK(found_in() == Texts{});
    edit("g.ldtk", "\"entityIid\": \"Gem2\"", "\"entityIid\": \"gone\"");
    run("rm legend.json");
    CHECK(found_in() == Texts{"broken-reference g.ldtk#Home 1,0"});
    CHECK(found_in("g.ldtk#Far") == Texts{});
}

TEST_CASE_FIXTURE(LdtkFolder, "the finest of the layers' grids is the level's") {
    const std::string fine = R"({"__identifier": "Art", "__type": "Tiles", "__gridSize": 8, "__tilesetDefUid": 2,
                                 "gridTiles": [{"px": [16, 0], "t": 3}, {"px": [16, 8], "t": 3}]},)";
    write("g.ldtk", project(replaced(level("One", 0, "0,0,0", entity("Start", 0, 0) + ',' + entity("Gem", 2, 0)),
                                     "\"layerInstances\": [", "\"layerInstances\": [" + fine)));
    CHECK(found_in() == Texts{"unreachable-goal g.ldtk#One 5,1"});
    edit("g.ldtk", "\"t\": 3", "\"t\": 4");
    CHECK(found_in() == Texts{"unknown-tile g.ldtk#One 2,0"});
    edit("g.ldtk", "[0,0,0]", "[0,1,0]");
    CHECK(found_in().back() == "unreachable-goal g.ldtk#One 5,1");
}

TEST_CASE_FIXTURE(LdtkFolder, "levels may be in files of their own, and backups are skipped") {
    write("g.ldtk",
          project(west + R"(, {"identifier": "East", "layerInstances": null, "externalRelPath": "g/East.ldtkl"})"));
    write("g/East.ldtkl", replaced(east, "0,0,0", "0,1,0"));
    write("g/backups/abc_2024-01-31_10-00-00/g.ldtk", "{");
    CHECK(run("mazekit-map check . --format json").findings().at(0).starts_with("unreachable-goal g/East.ldtkl:2:"));
    CHECK(found_in("g/East.ldtkl") == found_in());
    CHECK(run("mazekit-map check . --list invalid").out == "g.ldtk\n");
    write("g/East.ldtkl", replaced(east, "0,0,0", "0,0"));
    CHECK(found_in() == Texts{"not-checked g.ldtk#West", "bad-map g/East.ldtkl"});
    write("g/East.ldtkl", east.substr(0, 100));
    CHECK(found_in() == Texts{"not-checked g.ldtk#West", "bad-map g/East.ldtkl"});
    run("rm g/East.ldtkl");
    CHECK(found_in() == Texts{"not-checked g.ldtk#West", "missing-file g.ldtk#East"});
}

TEST_CASE_FIXTURE(LdtkFolder, "Pac-Man plays each level of a project whose legend uses its roles") {
    edit("legend.json", "goal", "pellet");
    const std::string things = entity("Start", 0, 0) + ',' + entity("Gem", 2, 0);
    write("g.ldtk", project(level("One", 0, "0,0,0", things) + ',' + level("Two", 48, "0,0,0", things)));
    const Output output = run("mazekit-sim run . --games 2 --expect 'win_rate == 1'");
    CHECK(output.exit == 0);
    CHECK(output.says("g.ldtk#Two"));
}

}  // namespace
}  // namespace mazekit::test
