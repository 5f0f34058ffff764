#include "mazekit/cli/revision.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "mazekit/core/error.hpp"
#include "mazekit/core/output.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/process/child.hpp"

namespace mazekit::cli {
namespace {

/// Gives what it printed. If it fails, this throws a UsageError that starts with `problem`.
std::string git(const std::string& folder, std::vector<std::string> words, const std::string& problem,
                const std::string& index = {}) try {
    std::string output, errors;
    words.insert(words.begin(), "git");
    const process::Ending ending = process::run(
        {.command = words,
         .folder = folder,
         .limit = std::chrono::hours(1),
         .on_output = [&](std::string_view bytes) { output += bytes; },
         .on_errors = [&](std::string_view bytes) { errors += bytes; },
         .stop = &process::interrupt_flag(),
         .variables = index.empty() ? process::Variables() : process::Variables{{"GIT_INDEX_FILE", index}}});
    if (ending.is_clean()) return std::string(trim_end(output, "\r\n"));
    throw UsageError(errors.empty() ? problem
                                    : fmt::format("{}; git says: {}", problem, errors.substr(0, errors.find('\n'))));
} catch (const std::system_error& error) {
    throw UsageError("--since needs git, which cannot be run: " + error.code().message());
}

}  // namespace

Revision::Revision(const std::string& name, const std::string& path) : name_(name) {
    require_path(path);
    work_tree_ = real_path(git(is_folder(path) ? path : folder_of(path), {"rev-parse", "--show-toplevel"},
                               "--since needs " + path + " to be in a git repository"));
    const std::string tree =
        git(work_tree_, {"rev-parse", "--verify", "--quiet", "--end-of-options", name + "^{tree}"},
            "git does not know the revision " + quote(name) + "; a shallow clone may need to fetch it");
    // So that a message about one of its files says which revision that is.
    std::string label = name;
    std::ranges::replace_if(label, [](char byte) { return !is_alphanumeric_or(byte, "-~^"); }, '_');
    files_ = path_in(real_path(folder_.path()), "at-" + label.substr(0, 40));
    make_folder(files_);
    const std::string index = path_in(folder_.path(), "index"), problem = "cannot get the files of " + quote(name);
    git(work_tree_, {"-c", "core.splitIndex=false", "read-tree", tree}, problem, index);
    git(work_tree_, {"checkout-index", "--all", "--prefix=" + files_ + '/'}, problem, index);
}

std::string Revision::copy_of(const std::string& path) const {
    const std::string copy = path_in(files_, relative_path(real_path(path), work_tree_));
    if (!path_exists(copy)) throw UsageError(fmt::format("{} is not in {}", path, quote(name_)));
    return copy;
}

}  // namespace mazekit::cli
