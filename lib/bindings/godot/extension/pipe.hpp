#pragma once

#include <cstdio>
#include <string>

#include "variant.hpp"

namespace mazekit::godot {

/// A worker's stdin and stdout, by lines. Godot's own reading cuts a long line, and on Windows joins short ones. Its
/// printing can be turned off, and is not flushed in a release.
class Pipe {
public:
    static constexpr const char* class_name = "MazekitRuntimePipe";

    /// Null at the end.
    Variant read_line() {
        std::string line;
        for (int byte = std::getchar(); byte != '\n'; byte = std::getchar()) {
            if (byte == EOF) return line.empty() ? nullptr : line.c_str();
            line += static_cast<char>(byte);
        }
        return line.c_str();
    }

    Variant write(const Variant& text) {
        std::fputs(text.text().c_str(), stdout);
        std::fflush(stdout);
        return {};
    }
};

}  // namespace mazekit::godot
