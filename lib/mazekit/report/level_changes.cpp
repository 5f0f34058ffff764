#include "mazekit/report/level_changes.hpp"

#include <fmt/format.h>

#include <set>

#include "mazekit/core/markup.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/report/style.hpp"

namespace mazekit::report {
namespace {

/// The lines under one heading.
struct ChangeList {
    std::string heading;
    std::vector<std::string> lines;
};

/// By what became of a tile: the levels that use it.
std::map<std::string, std::vector<std::string>> tileset_changes(const map::Comparison& comparison) {
    std::map<std::string, std::vector<std::string>> users;
    for (const map::Change& change : comparison.changes) {
        if (change.kind == map::Change::Kind::tileset) users[change.text].push_back(change.level);
    }
    return users;
}

/// The tilesets' changes, and then each level's.
std::vector<ChangeList> change_lists(const map::Comparison& comparison) {
    constexpr std::size_t most_users = 5;
    std::vector<ChangeList> lists;
    for (auto [text, levels] : tileset_changes(comparison)) {
        if (lists.empty()) lists.push_back({"tilesets"});
        const std::string more =
            levels.size() > most_users ? " and " + counted(levels.size() - most_users, "other") : "";
        levels.resize(std::min(levels.size(), most_users));
        lists.back().lines.push_back(fmt::format("{}; used in {}{}", text, join(levels, ", "), more));
    }
    const std::size_t of_tilesets = lists.size();
    for (const map::Change& change : comparison.changes) {
        if (change.kind == map::Change::Kind::tileset) continue;
        if (lists.size() == of_tilesets || lists.back().heading != change.level) lists.push_back({change.level});
        lists.back().lines.push_back(change.text);
    }
    return lists;
}

std::string changes_text(const map::Comparison& comparison, bool colour) {
    std::string text;
    for (const auto& [heading, lines] : change_lists(comparison)) {
        text += styled(printable(heading), style::bold, colour) + '\n';
        for (const std::string& line : lines) text += "  " + printable(line) + '\n';
    }
    return text;
}

std::string closing_text(const map::Comparison& comparison, const Verdict& verdict, bool colour) {
    std::string text;
    for (const std::string& note : verdict.notes) text += printable(note) + '\n';
    return text + styled(headline(comparison, verdict), verdict.failed() ? style::bad : style::good, colour) + '\n';
}

std::string changes_json(const map::Comparison& comparison, const Verdict& verdict) {
    const auto box_json = [](const map::Box& box) { return Json::array({box.x, box.y, box.width, box.height}); };
    const Json changes = Json::array_of(comparison.changes, [&](const map::Change& change) {
        return Json::object({{"level", change.level},
                             {"kind", map::Change::kind_names[static_cast<int>(change.kind)]},
                             {"change", change.text},
                             {"boxes", Json::array_of(change.boxes, box_json)}});
    });
    const Json summary = Json::object({{"errors", verdict.count(Severity::error)},
                                       {"warnings", verdict.count(Severity::warning)},
                                       {"old", comparison.old_findings}});
    const Json diagnostics =
        Json::array_of(verdict.diagnostics, [](const Diagnostic& found) { return to_json(found); });
    return to_text(Json::object({{"changes", changes}, {"diagnostics", diagnostics}, {"summary", summary}}),
                   json_style::pretty) +
           '\n';
}

/// It fits in one of GitHub's comments.
std::string changes_markdown(const map::Comparison& comparison, const Verdict& verdict) {
    constexpr std::size_t most_bytes = 60'000, most_lines = 30;
    std::vector<ChangeList> lists = change_lists(comparison);
    const auto finding_line = [](const Diagnostic& found) {
        return fmt::format("{}:{}: {}: {} [{}]", found.location.file, found.location.line,
                           to_string(found.rule.severity), found.message, found.rule.id);
    };
    std::vector<Diagnostic> findings = verdict.diagnostics;
    std::ranges::stable_partition(findings, [&](const Diagnostic& found) { return verdict.fails(found); });
    if (!findings.empty()) lists.insert(lists.begin(), {"New findings", collect(findings, finding_line)});

    std::string text =
        fmt::format("### {} Levels: {}\n", verdict.failed() ? "❌" : "✅", headline(comparison, verdict));
    for (const std::string& note : verdict.notes) text += '\n' + markdown_text(note) + '\n';
    for (std::size_t done = 0; done < lists.size(); ++done) {
        const auto& [heading, lines] = lists[done];
        std::string own = fmt::format("\n**{}**\n\n", markdown_text(heading));
        for (std::size_t i = 0; i < std::min(lines.size(), most_lines); ++i)
            own += "- " + markdown_text(shortened(lines[i], 500)) + '\n';
        if (lines.size() > most_lines) own += fmt::format("- and {} more\n", grouped(lines.size() - most_lines));
        if (text.size() + own.size() > most_bytes)
            return text + fmt::format("\nAnd {}.\n", counted(lists.size() - done, "more level"));
        text += own;
    }
    return text;
}

}  // namespace

std::string headline(const map::Comparison& comparison, const Verdict& verdict) {
    std::vector<std::string> parts;
    const std::size_t errors = verdict.count(Severity::error), warnings = verdict.count(Severity::warning);
    parts.push_back(errors + warnings == 0 ? "no new problems"
                                           : counted(errors, "new error") + ", " + counted(warnings, "new warning"));
    if (comparison.old_findings > 0) parts.back() += ", " + counted(comparison.old_findings, "old finding");
    std::set<std::string_view> levels;
    for (const map::Change& change : comparison.changes) {
        if (change.kind != map::Change::Kind::legend) levels.insert(change.level);
    }
    const std::string changed = levels.empty() ? "the legend" : counted(levels.size(), "level");
    parts.push_back(comparison.changes.empty() ? "no changes" : changed + " changed");
    return join(parts, "; ");
}

std::string render(const map::Comparison& comparison, const Verdict& verdict, std::string_view format, bool colour) {
    if (format == "json") return changes_json(comparison, verdict);
    if (format == "markdown") return changes_markdown(comparison, verdict);
    if (format == "text")
        return changes_text(comparison, colour) + diagnostics_text(verdict.diagnostics, colour) +
               closing_text(comparison, verdict, colour);
    std::string text;
    for (const auto& [heading, lines] : change_lists(comparison)) {
        const std::string file = heading == "tilesets" ? "" : map::split_level_name(heading).first;
        text += github_notice(file, heading, join(lines, "\n"));
    }
    return text + github_annotations(verdict.diagnostics) + closing_text(comparison, verdict, false);
}

}  // namespace mazekit::report
