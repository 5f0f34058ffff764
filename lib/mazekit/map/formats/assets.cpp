#include "mazekit/map/formats/assets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mazekit/core/input.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/map/model/rules.hpp"

namespace mazekit::map {
namespace {

/// On any system, since a map may have been saved on another.
bool is_absolute_anywhere(std::string_view path) {
    return path.starts_with('/') || path.starts_with('\\') ||
           (path.size() > 2 && path[1] == ':' && (path[2] == '/' || path[2] == '\\'));
}

/// Tiled's own resources, its extensions' and URLs are not on the disk.
bool is_no_path(std::string_view text) {
    return text.empty() || text.starts_with(":/") || text.starts_with("qrc:") || text.starts_with("ext:") ||
           (text.find("://") != std::string_view::npos && !is_absolute_anywhere(text));
}

}  // namespace

std::string rebased(const std::string& written, const std::string& from, const std::string& to) {
    if (from == to || is_no_path(written) || is_absolute_anywhere(written)) return written;
    return relative_path(path_in(from, written), to);
}

std::optional<ImageSize> Assets::image_size(const std::string& path) {
    using Size = std::optional<ImageSize>;
    return *once<Size>(path, [&] { return std::make_shared<Size>(read_image_size(path)); });
}

std::shared_ptr<const std::set<std::string>> Assets::listing(const std::string& folder) {
    return once<std::set<std::string>>(folder, [&] {
        const std::vector<std::string> names = names_in(folder);
        return std::make_shared<std::set<std::string>>(names.begin(), names.end());
    });
}

/// Goes by the folders' listings, which tell letter case on every system.
std::optional<std::string> Assets::respell(const std::string& folder, const std::string& written) {
    std::string plain = written;
    std::ranges::replace(plain, '\\', '/');
    std::vector<std::string> names = split(plain, '/');
    std::string here = folder;
    for (std::string& name : names) {
        if (name != "." && name != ".." && !name.empty()) {
            const auto there = listing(here);
            const auto is_alike = [&](const std::string& other) {
                return lowercase(normalized(other)) == lowercase(normalized(name));
            };
            const auto found = there->contains(name) ? there->find(name) : std::ranges::find_if(*there, is_alike);
            if (found == there->end()) return std::nullopt;
            name = *found;
        }
        here = path_in(here, name);
    }
    return join(names, "/");
}

std::shared_ptr<const Assets::Lookup> Assets::look_up(const Spot& spot, const std::string& folder,
                                                      const std::string& written, std::string_view what,
                                                      const Rule& missing, Findings& findings) {
    const bool is_absolute = is_absolute_anywhere(written);
    auto found = once<Lookup>(folder + '\n' + written, [&] {
        const std::string spelling = is_absolute ? written : respell(folder, written).value_or("");
        const std::string path = path_in(folder, written);
        const bool is_file = spelling == written && !file_identity(path).empty();
        return std::make_shared<Lookup>(Lookup{path, is_file || (spelling == written && is_folder(path)), is_file,
                                               spelling == written ? "" : spelling});
    });
    if (is_absolute) {
        findings.add(
            legend->rule(rules::absolute_path), spot,
            fmt::format("the {} {} has an absolute path, so it will not be there on another machine; make it relative",
                        what, quote(written)));
    }
    if (found->is_there) return found;
    note_input(found->path);  // The result depends on its absence.
    const std::string cure =
        found->right_spelling.empty()
            ? ""
            : fmt::format("; {} is, and {} on other systems", quote(found->right_spelling),
                          written.find('\\') == std::string::npos ? "letter case matters" : "a backslash is no slash");
    findings.add(missing, spot, fmt::format("the {} {} is not there{}", what, quote(written), cure));
    return found;
}

void Assets::check(const Spot& spot, const std::string& written, std::string_view what, Findings& findings) {
    if (!written.empty()) check(spot, folder_of(spot.source->path), written, what, findings);
}

void Assets::check(const Spot& spot, const std::string& folder, const std::string& written, std::string_view what,
                   Findings& findings) {
    if (!is_no_path(written)) look_up(spot, folder, written, what, legend->rule(rules::missing_file), findings);
}

std::optional<std::string> Assets::find(const Spot& spot, const std::string& written, std::string_view what,
                                        Findings& findings) {
    return find(spot, folder_of(spot.source->path), written, what, findings);
}

std::optional<std::string> Assets::find(const Spot& spot, const std::string& folder, const std::string& written,
                                        std::string_view what, Findings& findings) {
    const std::shared_ptr<const Lookup> found = look_up(spot, folder, written, what, rules::missing_file, findings);
    if (found->is_file) return found->path;
    if (found->is_there)
        findings.add(rules::missing_file, spot, fmt::format("the {} {} is a folder", what, quote(written)));
    return std::nullopt;
}

}  // namespace mazekit::map
