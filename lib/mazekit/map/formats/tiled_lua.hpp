#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mazekit::map {

/// A map that Tiled has exported as Lua, written as JSON. Nothing if the text is some other Lua.
///
/// Tiled writes one table of plain values, so only the punctuation differs. An interpreter would run a game's code.
std::optional<std::string> tiled_lua_as_json(std::string_view lua);

}  // namespace mazekit::map
