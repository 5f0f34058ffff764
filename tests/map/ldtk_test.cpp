#include "maps.hpp"
#include "support/images.hpp"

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

TEST_CASE_FIXTURE(LdtkFolder, "a level that has grown leftwards by part of a cell keeps LDtk's numbers") {
    for (const int shift : {4, 8, 12}) {
        std::string grown = level("One", 0, "0,1,0", entity("Start", 0, 0) + ',' + entity("Gem", 2, 0));
        grown = replaced(grown, "\"pxWid\": 48", fmt::format("\"pxWid\": {}", 48 + shift));
        for (const char* type : {"\"Entities\"", "\"IntGrid\""})
            grown =
                replaced(grown, type, fmt::format(R"({0}, "pxOffsetX": {1}, "__pxTotalOffsetX": {1})", type, shift));
        write("g.ldtk", project(grown));
        CHECK_MESSAGE(found_in() == Texts{"unreachable-goal g.ldtk#One 2,0"}, shift);
    }
    edit("g.ldtk", "\"pxWid\": 60", "\"pxWid\": 76");
    CHECK(found_in() == Texts{"bad-map g.ldtk"});
}

TEST_CASE_FIXTURE(LdtkFolder, "a tile has its custom data, and must be in its tileset's image") {
    const std::string art = R"({"__identifier": "Art", "__type": "Tiles", "__gridSize": 16, "__tilesetDefUid": 2,
                                "gridTiles": [{"px": [0, 0], "t": 1}, {"px": [16, 0], "t": 2}]},)";
    write("g.ldtk", project(replaced(west, "\"layerInstances\": [", "\"layerInstances\": [" + art)));
    edit("g.ldtk", "\"relPath\": null", R"("relPath": "art.gif", "tileGridSize": 16,
         "customData": [{"tileId": 1, "data": "ice"}, {"tileId": 2, "data": "{\"hurts\": 3}"}])");
    write("legend.json", R"({"symbols": {"odd": {"role": "floor", "when": "prop.customData == 'ice' || prop.hurts == 3",
                                                 "require": {"never": "x < 0"}}}})");
    write("art.gif", gif_header(32, 17));
    CHECK(found_in() == Texts{"requirement g.ldtk#West 0,0", "requirement g.ldtk#West 1,0"});
    run("rm legend.json");
    write("art.gif", gif_header(32, 16));
    CHECK(found_in() == Texts{"unknown-tile g.ldtk#West 1,0"});
}

TEST_CASE_FIXTURE(LdtkFolder,
                  "an entity has its tags, an IntGrid value its group, and both are hidden with their layer") {
    write("g.ldtk", project(level("One", 0, "0,1,0", replaced(entity("Bat", 2, 0), "{", R"({"__tags": ["foe"], )"))));
    edit("g.ldtk", R"("rock"}])",
         R"("rock", "groupUid": 7}], "intGridValuesGroups": [{"uid": 7, "identifier": "hard"}])");
    write("legend.json",
          R"({"symbols": {"odd": {"role": "floor", "when": "tag.foe || tag.hard", "require": {"shows": "visible"}}}})");
    CHECK(found_in() == Texts{});
    edit("g.ldtk", "\"Entities\"", R"("Entities", "visible": false)");
    edit("g.ldtk", "\"IntGrid\"", R"("IntGrid", "visible": false)");
    CHECK(found_in() == Texts{"requirement g.ldtk#One 2,0", "requirement g.ldtk#One 1,0"});
}

TEST_CASE_FIXTURE(LdtkFolder, "no two levels or entities share an id, and no entity lies on its copy") {
    run("rm legend.json");
    const std::string sound =
        project(replaced(west, "{", R"({"uid": 1, )") + ',' + replaced(east, "{", R"({"uid": 9, )"));
    const auto with = [&](const std::string& old, const std::string& changed) {
        write("g.ldtk", replaced(sound, old, changed));
        return found_in();
    };
    CHECK(with("Gem2", "other") == Texts{});
    CHECK(with("\"uid\": 9", "\"uid\": 1") == Texts{"duplicate-id g.ldtk#East"});
    CHECK(with("idEast", "idWest") == Texts{"duplicate-id g.ldtk#East"});
    CHECK(with("\"East\"", "\"West\"") == Texts{"duplicate-id g.ldtk#West"});
    CHECK(with("Gem2", "Start0") == Texts{"duplicate-id g.ldtk#East 2,0"});
    const std::string gem = entity("Gem", 2, 0);
    CHECK(with(gem, gem + ',' + replaced(gem, "Gem2", "copy")) == Texts{"stacked-objects g.ldtk#East 2,0"});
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
    write("g.ldtk", project(level("One", 0, "0,0,0", things) + ',' +
                            level("Two", 48, "0,0,0", entity("Start", 2, 0) + ',' + entity("Gem", 0, 0))));
    const Output output = run("mazekit-sim run . --games 2 --expect 'win_rate == 1'");
    CHECK(output.exit == 0);
    CHECK(output.says("g.ldtk#Two"));
}

}  // namespace
}  // namespace mazekit::test
