#include "mazekit/map/formats/tiled_lua.hpp"

#include <fmt/format.h>

#include "mazekit/core/text.hpp"

namespace mazekit::map {
namespace {

/// Removes and returns the next word, number, quoted text or mark. It is empty at the end.
std::string_view take_lua_token(std::string_view& rest) {
    const auto is_in_word = [](char byte) { return is_alphanumeric_or(byte, "_.+-"); };
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t\n"), rest.size()));
    std::size_t size = 1;
    if (rest.starts_with('"')) {
        while (size < rest.size() && rest[size] != '"') size += rest[size] == '\\' ? 2 : 1;
        ++size;
    } else if (!rest.empty() && is_in_word(rest.front())) {
        size = std::ranges::find_if_not(rest, is_in_word) - rest.begin();
    }
    const std::string_view token = rest.substr(0, size);
    rest.remove_prefix(token.size());
    return token;
}

bool starts_with_lua_key(std::string_view rest) {
    const std::string_view first = take_lua_token(rest);
    return first == "[" || take_lua_token(rest) == "=";
}

/// Lua allows control characters in a text, where JSON does not.
void append_escaped(std::string& json, std::string_view token) {
    for (const char byte : token) {
        if (static_cast<unsigned char>(byte) < ' ') {
            json += fmt::format("\\u{:04x}", static_cast<int>(byte));
        } else {
            json += byte;
        }
    }
}

}  // namespace

std::optional<std::string> tiled_lua_as_json(std::string_view lua) {
    if (take_lua_token(lua) != "return" || lua.find("luaversion") == std::string_view::npos) return std::nullopt;
    std::string json;
    std::string closers;  // of the tables that are open
    for (std::string_view token = take_lua_token(lua); !token.empty(); token = take_lua_token(lua)) {
        if (token == "{") {
            const bool has_keys = starts_with_lua_key(lua);
            json += has_keys ? '{' : '[';
            closers += has_keys ? '}' : ']';
        } else if (token == "}" && !closers.empty()) {
            json += closers.back();
            closers.pop_back();
        } else if (token == "=") {
            json += ':';
        } else if (token == "filename") {
            json += "\"source\"";  // a tileset's
        } else if (lua.starts_with(" =") || lua.starts_with('=')) {
            json += token == "]" ? "" : fmt::format("\"{}\"", token);
        } else if (token != "[") {
            append_escaped(json, token);
        }
    }
    return json;
}

}  // namespace mazekit::map
