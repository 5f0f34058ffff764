#include "mazekit/cli/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "mazekit/cli/console.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::cli {
namespace {

std::set<std::string> delivered;

bool is_file(const std::string& path) { return !is_stream(path) && process::file_info(path); }

/// Looking at a file in this way does not make it an input.
std::string start_of(const std::string& path, std::size_t size = 1 << 16) try {
    std::string start(size, '\0');
    start.resize(process::File(path, process::File::Mode::read).read(start));
    return start;
} catch (const std::system_error&) {
    return {};
}

/// A name fits unless it promises another kind of file. A page is opened by its ending, so it needs its own.
bool name_fits(const std::string& path, const FileKind& kind) {
    const std::string ending = lowercase(extension_of(path));
    const auto has_ending = [&](const FileKind& each) { return contains(each.endings, ending); };
    if (has_ending(kind) || is_stream(path) || is_folder(path)) return true;
    return kind.format != "html" && std::ranges::none_of(report_kinds(), has_ending) &&
           !contains(std::array{".jsonl", ".svg", ".gif", ".png", ".pdf"}, ending);
}

}  // namespace

void Output::declare(Options& options, const std::string& help, std::string_view shown_as) {
    options.flag("--force", force, "Let -o replace a file of any kind");
    options.text("-o,--output", shown_as, path, help);
}

bool Output::holds(const FileKind& kind) const {
    std::string start = is_file(path) ? start_of(path) : "";
    std::erase(start, '\r');  // as git may check it out
    return !start.empty() && kind.recognises(start);
}

Replace Output::claim(const FileKind& kind) const {
    if (!force && kind.is_report() && !name_fits(path, kind)) {
        throw UsageError(fmt::format("{} is not a name for {}; call it *{}{}", path, kind.noun, kind.endings.front(),
                                     kind.format == "text" ? ", or choose a --format" : ""));
    }
    // A walk may have read the last report, in looking for its inputs.
    if (holds(kind)) return kind.is_report() ? Replace::anything : Replace::all_but_inputs;
    if (force || !is_file(path) || process::file_info(path).value_or(process::FileInfo{}).size == 0)
        return Replace::all_but_inputs;
    throw UsageError(fmt::format("{} is there already, and is not {}; --force replaces it", path, kind.noun));
}

void Output::deliver(const FileKind& kind, std::string_view bytes) const {
    if (path.empty()) return print(bytes);
    const bool loses_nothing =
        !kind.is_report() && is_file(path) && !holds(kind) && start_of(path, bytes.size() + 1) == bytes;
    write_file(path, bytes, loses_nothing ? Replace::all_but_inputs : claim(kind));
}

void Output::deliver_report(std::string_view format, std::string_view bytes) const {
    deliver(*report_kind(format), bytes);
    delivered.insert(path);
}

bool was_delivered(const std::string& path) { return delivered.contains(path); }

bool Output::wants_colour() const { return path.empty() && cli::wants_colour(); }

bool Output::wants_svg(const std::string& format) const {
    const std::string ending = lowercase(extension_of(path));
    if (contains(std::array{".png", ".jpg", ".jpeg", ".gif", ".pdf"}, ending))
        throw UsageError(fmt::format("this cannot draw a {} file; see --help", ending));
    return format.empty() ? ending == ".svg" : format == "svg";
}

bool Output::names_folder() const { return !path.empty() && (name_of(path).empty() || is_folder(path)); }

std::vector<std::string> Output::claim_files(const std::vector<std::string>& names) const {
    std::vector<std::string> paths;
    std::set<std::string_view> taken;
    for (const std::string& name : names) {
        const std::string& file = paths.emplace_back(path_in(path, name));
        if (!taken.insert(name).second)
            throw UsageError("two results would both be " + file + "; take one folder at a time");
        if (!force && path_exists(file)) throw UsageError(file + " already exists; --force replaces it");
    }
    make_folder(path);
    return paths;
}

}  // namespace mazekit::cli
