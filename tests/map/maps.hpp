#pragma once

#include <fmt/format.h>

#include "mazekit/core/text.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {

/// The lines of a level's drawing, without its key.
inline Texts drawn(const std::string& level) {
    Texts lines = split(run("mazekit-map draw " + level).out, '\n');
    if (!lines.empty()) lines.pop_back();
    return lines;
}

/// Each finding of `check`, as its rule and then the level and tile that it names, or else its file.
inline Texts found_in(const std::string& paths = ".") {
    const Json report = run("mazekit-map check --format json " + paths).json();
    Texts all;
    for (const Json& each : report["diagnostics"].items()) {
        all.push_back(each["rule"].text() + ' ' + each[each.has("level") ? "level" : "file"].text() +
                      (each.has("x") ? ' ' + each["x"].spelling() + ',' + each["y"].spelling() : ""));
    }
    return all;
}

inline std::string replaced(std::string text, const std::string& old, const std::string& with) {
    const std::size_t at = text.find(old);
    REQUIRE_MESSAGE(at != std::string::npos, old);
    return text.replace(at, old.size(), with);
}

inline void edit(const std::string& path, const std::string& old, const std::string& with) {
    write(path, replaced(read(path), old, with));
}

}  // namespace mazekit::test
