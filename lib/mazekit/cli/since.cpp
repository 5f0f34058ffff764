#include "mazekit/cli/since.hpp"

#include <memory>
#include <optional>
#include <set>

#include "mazekit/cli/revision.hpp"
#include "mazekit/core/paths.hpp"

namespace mazekit::cli {

map::Earlier files_since(const std::string& revision, const std::string& path) {
    const auto commit = std::make_shared<Commit>(revision, path);
    const auto unchanged = std::make_shared<const std::optional<std::set<std::string>>>(commit->unchanged_files());
    const auto copy = std::make_shared<std::optional<Revision>>();
    const auto make_copy = [=] {
        if (!*copy) copy->emplace(revision, path);
        return (*copy)->place_of(commit->work_tree);
    };
    const auto differs = [=](const std::string& file) {
        if (!*unchanged) return map::Earlier::at(make_copy(), commit->work_tree).differs(file);
        const std::string name = relative_path(file, commit->work_tree);
        return !name.starts_with("../") && !(*unchanged)->contains(name) && path_exists(file);
    };
    return {commit->work_tree, [=] { return !unchanged->has_value(); }, differs,
            [=](const std::string& file) { return commit->bytes_of(file); }, make_copy};
}

}  // namespace mazekit::cli
