#pragma once

#include "mazekit/map/formats/tile_data.hpp"
#include "mazekit/map/model/level.hpp"
#include "mazekit/map/model/shapes.hpp"

/// A level as an editor's file gives it. A reader of such files need only make these.
namespace mazekit::map {

/// A rectangle of a layer's tiles. The number 0 is no tile.
struct Patch {
    Point corner;
    int width = 0;
    TileNumbers numbers;
};

struct TileKind {
    /// But for the layer and the tile's number, so that many tiles share them. Null for a number that means nothing.
    const Traits* traits = nullptr;
    std::uint32_t tile = 0;
    Flips flips;
    std::uint32_t variant = 0;  ///< tells apart tiles that have one tileset's name and one number
};

struct EditorLayer {
    std::string name;
    std::vector<Patch> patches;
    std::function<TileKind(std::uint32_t number)> kind_of;
    /// The shapes of such a tile, if it were at 0, 0. Null if every one fills its tile.
    std::function<std::vector<Shape>(std::uint32_t number)> shapes_of;
    // Its tiles have these where they have none of their own.
    std::string class_name;
    Json properties;
    bool is_visible = true;
};

struct EditorObject {
    TraitsPtr traits;
    Outline outline;
    std::size_t offset = 0;
    std::string id;
    std::vector<Shape> collision;
    std::vector<Corner> track;  ///< the way that it would go as a platform, as Object::track gives it
};

/// Its patches and shapes are placed as the editor numbers tiles.
struct EditorLevel : LevelInfo {
    int width = 1;
    int height = 1;
    std::vector<EditorLayer> layers;
    std::vector<EditorObject> objects;
};

using TakeEditorLevel = std::function<void(EditorLevel)>;

}  // namespace mazekit::map
