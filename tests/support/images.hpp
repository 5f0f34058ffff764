#pragma once

#include <string>

namespace mazekit::test {

/// As much of a GIF as gives its size.
inline std::string gif_header(int width, int height) {
    std::string bytes = "GIF89a";
    for (const int side : {width, height}) bytes += {static_cast<char>(side % 256), static_cast<char>(side / 256)};
    return bytes.append(3, '\0');
}

}  // namespace mazekit::test
