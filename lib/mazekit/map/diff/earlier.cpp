#include "mazekit/map/diff/earlier.hpp"

#include <set>
#include <system_error>

#include "mazekit/core/findings.hpp"
#include "mazekit/core/input.hpp"
#include "mazekit/core/limits.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/walk.hpp"

namespace mazekit::map {
namespace {

std::set<std::string> names_below(const std::string& root) {
    Findings ignored;
    const std::size_t prefix = path_in(root, "a").size() - 1;
    std::set<std::string> names;
    for (const FoundFile& file : walk({{root}}, ignored)) {
        if (!file.named) names.insert(path_in("", file.path).substr(prefix));
    }
    return names;
}

std::string all_bytes(const std::string& path) {
    if (std::optional<std::string> bytes = InputFile(path).read_all(limits::file_bytes)) return std::move(*bytes);
    throw std::system_error(std::make_error_code(std::errc::file_too_large));
}

bool have_other_bytes(const std::string& a, const std::string& b) try {
    constexpr std::size_t piece = 1 << 16;
    InputFile one(a), other(b);
    for (std::string first, second;; first.clear(), second.clear()) {
        const bool has_more = one.read_more(first, piece);
        other.read_more(second, piece);
        if (first != second || !has_more) return first != second;
    }
} catch (const std::system_error&) {
    return path_exists(a) || path_exists(b);
}

}  // namespace

Earlier Earlier::at(const std::string& old_root, const std::string& root) {
    const auto old_path = [=](const std::string& path) { return path_in(old_root, relative_path(path, root)); };
    return {root, [=] { return !std::ranges::includes(names_below(root), names_below(old_root)); },
            [=](const std::string& path) { return have_other_bytes(old_path(path), path); },
            [=](const std::string& path) { return all_bytes(old_path(path)); }, [=] { return old_root; }};
}

}  // namespace mazekit::map
