#pragma once

#include "mazekit/map/formats/map_file.hpp"

namespace mazekit::map {

/// The numbers of a rectangle of tiles, in reading order.
struct TileNumbers {
    std::vector<std::uint32_t> values;
    std::function<std::size_t(std::size_t)> offset_of;  ///< required: of each in its file, or else of their layer
};

/// Nothing if the text is not base64.
std::optional<std::string> decode_base64(std::string_view text);

/// `data` is a list, or a text in the `encoding` and `compression` that `layer` gives. An empty list stands for the
/// numbers that follow its offset in the file. Throws BadMap unless there are just `count`, and never makes more.
TileNumbers read_tile_numbers(const Document& document, const Json& layer, const Json& data, std::size_t count);

}  // namespace mazekit::map
