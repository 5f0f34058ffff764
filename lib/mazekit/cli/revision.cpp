#include "mazekit/cli/revision.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "mazekit/core/error.hpp"
#include "mazekit/core/hash.hpp"
#include "mazekit/core/output.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/process/child.hpp"
#include "mazekit/process/path.hpp"

namespace mazekit::cli {
namespace {

std::string run_git(const std::string& folder, const process::Variables& variables, std::vector<std::string> words,
                    const std::string& problem) try {
    std::string output, errors;
    words.insert(words.begin(), "git");
    const process::Ending ending = process::run({.command = words,
                                                 .folder = folder,
                                                 .on_output = [&](std::string_view bytes) { output += bytes; },
                                                 .on_errors = [&](std::string_view bytes) { errors += bytes; },
                                                 .variables = variables},
                                                std::chrono::hours(1), &process::interrupt_flag());
    if (ending.is_clean()) return std::string(trim_end(output, "\r\n"));
    throw UsageError(errors.empty() ? problem
                                    : fmt::format("{}; git says: {}", problem, errors.substr(0, errors.find('\n'))));
} catch (const std::system_error& error) {
    throw UsageError("--since needs git, which cannot be run: " + error.code().message());
}

/// A hook may be given GIT_DIR, and then git takes whatever folder it runs in for the top of that repository.
process::Variables variables_to_find_repository(const std::string& folder) {
    const std::optional<std::string> nearest = find_above(real_path(folder), ".git");
    if (!nearest || std::getenv("GIT_DIR") == nullptr) return {};
    return {{"GIT_DIR", real_path(*nearest)}, {"GIT_WORK_TREE", real_path(folder_of(*nearest))}};
}

}  // namespace

std::string Revision::Repository::git(const std::vector<std::string>& words, const std::string& problem) const {
    const process::Variables variables{
        {"GIT_DIR", git_folder}, {"GIT_WORK_TREE", work_tree}, {"GIT_INDEX_FILE", index}};
    std::vector<std::string> all{"-c", "core.splitIndex=false", "-c", "diff.autoRefreshIndex=true"};
    all.insert(all.end(), words.begin(), words.end());
    return run_git(work_tree, variables, all, problem);
}

Commit::Commit(const std::string& name, const std::string& path) {
    require_path(path);
    const std::string folder = is_folder(path) ? path : folder_of(path);
    const process::Variables variables = variables_to_find_repository(folder);
    const std::string outside = "--since needs " + path + " to be in a git repository";
    work_tree = real_path(run_git(folder, variables, {"rev-parse", "--show-toplevel"}, outside));
    git_folder = run_git(folder, variables, {"rev-parse", "--absolute-git-dir"}, outside);
    tree = run_git(folder, variables, {"rev-parse", "--verify", "--quiet", "--end-of-options", name + "^{tree}"},
                   "git does not know the revision " + quote(name) + "; a shallow clone may need to fetch it");
}

std::optional<std::set<std::string>> Commit::unchanged_files() const {
    const std::string problem = "cannot tell what has changed";
    const std::string all = git({"ls-tree", "-r", "-z", "--name-only", tree}, problem);
    std::set<std::string> paths;
    for (std::string_view rest = all; !rest.empty();) paths.emplace(take_until(rest, '\0'));
    const std::string changed = git({"diff-index", "-z", "--no-renames", tree}, problem);
    for (std::string_view rest = changed; !rest.empty();) {
        // Each begins with its old mode and its new one, and that of a plain file begins with 100.
        if (take_until(rest, '\0').substr(8, 3) != "100") return std::nullopt;
        paths.erase(std::string(take_until(rest, '\0')));
    }
    return paths;
}

std::string Commit::bytes_of(const std::string& path) const {
    return git({"cat-file", "--filters", tree + ':' + relative_path(path, work_tree)}, "cannot get the old " + path) +
           '\n';
}

std::string Commit::git(const std::vector<std::string>& words, const std::string& problem) const {
    return run_git(work_tree, {{"GIT_DIR", git_folder}, {"GIT_WORK_TREE", work_tree}}, words, problem);
}

Revision::Revision(const std::string& name, const std::string& path, const std::string& purpose) : name_(name) {
    const Commit commit(name, path);
    work_tree_ = commit.work_tree;
    // So that a message about one of its files says which revision that is.
    std::string label = name;
    std::ranges::replace_if(label, [](char byte) { return !is_alphanumeric_or(byte, "-~^"); }, '_');
    label = "at-" + label.substr(0, 40);
    if (!purpose.empty()) {
        std::ranges::replace(label, '^', '_');  // Builds run shells, and cmd.exe drops it.
        kept_ = KeptFolder::open(label + '-' + hex(hash(join({work_tree_, commit.tree, purpose}, "\n"))));
    }
    files_ = kept_ ? kept_->path() : path_in(real_path(folder_.path()), label);
    copy_files({commit.git_folder, work_tree_}, commit.tree, files_);
}

void Revision::copy_files(Repository repository, const std::string& tree, const std::string& into) {
    std::string problem = "cannot get the files of " + quote(name_);
    if (into != files_)
        problem += " in the submodule " + quote(relative_path(into, files_)) + ", which may need to be fetched";
    make_folder(into);
    repository.index = path_in(real_path(folder_.path()), fmt::format("index-{}", repositories_.size()));
    repositories_.push_back(repository);
    repository.git({"read-tree", tree}, problem);
    if (names_in(into).empty()) repository.git({"checkout-index", "--all", "--prefix=" + into + '/'}, problem);

    const std::string listing = repository.git({"ls-files", "--stage", "-z"}, problem);
    for (std::string_view rest = listing; !rest.empty();) {
        const std::string_view mode = take_until(rest, ' ');
        const std::string object(take_until(rest, ' '));
        take_until(rest, '\t');
        const std::string path(take_until(rest, '\0'));
        if (mode == "160000") copy_submodule(repository, path, object, path_in(into, path));
        if (mode == "120000") redirect_link(path_in(into, path));
    }
}

void Revision::copy_submodule(const Repository& parent, const std::string& path, const std::string& commit,
                              const std::string& into) {
    const std::string today = path_in(parent.work_tree, path);
    if (path_exists(path_in(today, ".git"))) return copy_files({path_in(today, ".git"), today}, commit, into);
    // One that is not checked out is empty on both sides.
    if (is_folder(today) && names_in(today).empty()) return;
    // Git keeps the history of one that has been moved or removed.
    copy_files({path_in(parent.git_folder, "modules/" + path), into}, commit, into);
}

/// A link with an absolute target would lead back to today's files.
void Revision::redirect_link(const std::string& link) const {
    std::error_code no_link;
    const std::filesystem::path target = std::filesystem::read_symlink(process::as_path(link), no_link);
    if (!target.is_absolute() || !is_in_work_tree(target.string())) return;
    std::filesystem::remove(process::as_path(link));
    std::filesystem::create_symlink(process::as_path(place_of(target.string())), process::as_path(link));
}

bool Revision::is_in_work_tree(const std::string& path) const {
    const std::string real = real_path(path);
    return !holds(real) && (real + '/').starts_with(std::string(trim_end(work_tree_, "/")) + '/');
}

std::string Revision::place_of(const std::string& path) const {
    return is_in_work_tree(path) ? path_in(files_, relative_path(path, work_tree_)) : path;
}

std::string Revision::copy_of(const std::string& path) const {
    const std::string copy = place_of(path);
    if (!holds(copy) || !path_exists(copy)) throw UsageError(fmt::format("{} is not in {}", path, quote(name_)));
    return copy;
}

std::vector<std::string> Revision::changed_files() const {
    std::vector<std::string> changed;
    for (const Repository& repository : repositories_) {
        const std::string listing = repository.git({"diff", "--name-only", "-z", "--ignore-submodules"},
                                                   "cannot tell what has changed since " + quote(name_));
        for (std::string_view rest = listing; !rest.empty();)
            changed.push_back(relative_path(path_in(repository.work_tree, take_until(rest, '\0'))));
    }
    return changed;
}

}  // namespace mazekit::cli
