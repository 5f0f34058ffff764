#pragma once

#include <filesystem>
#include <string_view>

namespace mazekit::process {

/// Our paths are UTF-8. On Windows, std::filesystem takes a plain string to be in another encoding, so every path goes
/// to it through this.
inline std::filesystem::path as_path(std::string_view text) {
    return std::u8string_view(reinterpret_cast<const char8_t*>(text.data()), text.size());
}

}  // namespace mazekit::process
