#include "mazekit/core/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "mazekit/core/findings.hpp"
#include "mazekit/core/input.hpp"
#include "mazekit/core/limits.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/unicode.hpp"

namespace mazekit {
namespace {

void drop_carriage_returns(std::string& text) {
    std::size_t kept = text.find("\r\n");
    if (kept == std::string::npos) return;
    for (std::size_t i = kept; i < text.size(); ++i) {
        if (text[i] != '\r' || text[i + 1] != '\n') text[kept++] = text[i];
    }
    text.resize(kept);
}

/// Where git's first marker is, or npos. All three must be there, since one alone may be a row of tiles.
std::size_t find_conflict(std::string_view text) {
    constexpr std::string_view opening = "<<<<<<< ";
    std::size_t first = text.find(opening);
    while (first != std::string_view::npos && first > 0 && text[first - 1] != '\n')
        first = text.find(opening, first + 1);
    const std::size_t last = text.find("\n>>>>>>> ", text.find("\n=======\n", first));
    return last == std::string_view::npos ? last : first;
}

SourcePtr read_as_it_is(const std::string& path, Findings& findings) {
    try {
        if (auto bytes = InputFile(path).read_all(limits::file_bytes)) {
            // Some spreadsheets on macOS end lines with a carriage return alone.
            if (bytes->find('\n') == std::string::npos) std::ranges::replace(*bytes, '\r', '\n');
            return make_source(path, std::move(*bytes), findings);
        }
        findings.add(rules::too_large, whole_file(path), "the file is over the limit of 64 MiB; split it");
    } catch (const std::system_error& error) {
        findings.add(rules::unreadable_file, whole_file(path), "cannot read the file: " + error.code().message());
    }
    return nullptr;
}

}  // namespace

Location Spot::locate() const {
    if (source->name_part) return {.file = source->path, .part = source->name_part(offset)};
    constexpr std::size_t context = 100;
    const std::string_view text = source->text;
    const std::size_t at = std::min(offset, text.size());
    const std::size_t line_start = text.substr(0, at).rfind('\n') + 1;
    const std::size_t line_end = std::min(text.find('\n', at), text.size());

    std::size_t first = at - std::min(at - line_start, context);
    std::size_t last = std::min(line_end, at + context);
    while (first < at && !starts_character(text[first])) ++first;
    while (last < line_end && !starts_character(text[last])) ++last;
    const std::string lead = first > line_start ? "…" : "";
    const std::size_t blanks = std::min(padding, context);
    return {.file = source->path,
            .line = source->first_line + static_cast<std::size_t>(std::ranges::count(text.substr(0, line_start), '\n')),
            .column = 1 + count_characters(text.substr(line_start, at - line_start)) + padding,
            .excerpt =
                lead + std::string(text.substr(first, last - first)).append(blanks, ' ') + (last < line_end ? "…" : ""),
            .caret = lead.size() + at - first + blanks,
            .in_level = in_level};
}

std::string Spot::brief() const { return fmt::format("{}:{}", source->path, locate().line); }

std::size_t LineCounter::line_of(const Spot& spot) {
    const auto [entry, is_new] = line_ends_.try_emplace(spot.source);
    std::vector<std::size_t>& ends = entry->second;
    const std::string& text = spot.source->text;
    for (std::size_t end = is_new ? text.find('\n') : std::string::npos; end != std::string::npos;
         end = text.find('\n', end + 1))
        ends.push_back(end);
    return spot.source->first_line + (std::ranges::lower_bound(ends, spot.offset) - ends.begin());
}

Spot whole_file(std::string path) { return {std::make_shared<Source>(Source{std::move(path), ""})}; }

SourcePtr make_source(std::string path, std::string bytes, Findings& findings, std::size_t first_line) {
    const bool has_mark = bytes.starts_with("\xEF\xBB\xBF");
    if (has_mark) bytes.erase(0, 3);
    drop_carriage_returns(bytes);
    auto source = std::make_shared<Source>(Source{std::move(path), std::move(bytes), first_line, {}, has_mark});
    const std::size_t invalid = find_invalid_utf8(source->text);
    if (invalid == std::string::npos) return source;
    const auto byte = static_cast<unsigned char>(source->text[invalid]);
    source->text.resize(invalid);
    findings.add(rules::bad_encoding, {source, invalid},
                 fmt::format("the file is not UTF-8 text (byte 0x{:02X}); if it was saved in another encoding, such "
                             "as UTF-16 or Windows-1252, save it as UTF-8",
                             byte));
    return nullptr;
}

SourcePtr read_source(const std::string& path, Findings& findings) {
    SourcePtr source = read_as_it_is(path, findings);
    const std::size_t marker = source ? find_conflict(source->text) : std::string_view::npos;
    if (marker == std::string_view::npos) return source;
    findings.add(rules::merge_conflict, {source, marker},
                 "a merge left a conflict here; keep what is right of each side, and remove the markers");
    return nullptr;
}

SourcePtr peek_source(const std::string& path) {
    Findings ignored;
    return file_identity(path).empty() ? nullptr : read_as_it_is(path, ignored);
}

}  // namespace mazekit
