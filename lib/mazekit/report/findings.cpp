#include "mazekit/report/findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/report/junit.hpp"
#include "mazekit/report/style.hpp"

namespace mazekit::report {
namespace {

std::size_t count_files(const Verdict& verdict) {
    std::set<std::string_view> files;
    for (const Subject& subject : verdict.subjects) files.insert(files.end(), subject.file);
    return files.size();
}

/// Tabs become one space, so that the caret's column can be worked out.
std::string shown_code(std::string_view code) {
    std::string text(code);
    std::ranges::replace(text, '\t', ' ');
    return printable(text);
}

std::string summary_text(const Verdict& verdict, bool colour) {
    std::string text;
    for (const std::string& note : verdict.notes) text += printable(note) + '\n';
    const std::string counts = verdict.diagnostics.empty()
                                   ? "no problems"
                                   : fmt::format("{}, {}", counted(verdict.count(Severity::error), "error"),
                                                 counted(verdict.count(Severity::warning), "warning"));
    const std::string_view how = verdict.failed()              ? style::bad
                                 : verdict.diagnostics.empty() ? style::good
                                                               : style::doubtful;
    text += fmt::format("{}: {}", counted(count_files(verdict), "file"), styled(counts, how, colour));
    for (const std::string& aside : verdict.asides) text += ", " + aside;
    return text + '\n';
}

std::string verdict_json(const Verdict& verdict) {
    Json summary = Json::object({{"files", count_files(verdict)},
                                 {"errors", verdict.count(Severity::error)},
                                 {"warnings", verdict.count(Severity::warning)}});
    for (const auto& [key, value] : verdict.details.members()) summary.set(key, value);
    std::map<std::pair<std::string_view, std::string_view>, Json> details;
    for (const Subject& subject : verdict.subjects) {
        if (subject.details.is_object()) details[{subject.file, subject.name}] = subject.details;
    }
    const Json diagnostics = Json::array_of(verdict.diagnostics, [&](const Diagnostic& found) {
        Json json = to_json(found);
        for (const auto& [key, value] : details[{found.location.file, found.subject}].members()) json.set(key, value);
        return json;
    });
    return to_text(Json::object({{"diagnostics", diagnostics}, {"summary", summary}}), json_style::pretty) + '\n';
}

/// GitHub's workflow commands percent-encode `special`, and anything else would be shown as it is.
std::string command_text(std::string_view text, std::string_view special) {
    std::string out;
    for (const char byte : text) {
        const bool is_special = special.find(byte) != std::string_view::npos;
        out += is_special ? fmt::format("%{:02X}", static_cast<int>(byte)) : std::string(1, byte);
    }
    return printable(out);
}

std::string verdict_junit(const Verdict& verdict) {
    std::map<std::pair<std::string, std::string>, TestCase> cases;
    for (const Subject& subject : verdict.subjects)
        cases[{subject.file, subject.name}] = {.failure = subject.failure, .kind = "test-failed"};
    for (const Diagnostic& found : verdict.diagnostics) {
        TestCase& test = cases[{found.location.file, found.subject}];
        (verdict.fails(found) ? test.details : test.output) += diagnostics_text({found});
        if (!verdict.fails(found) || !test.failure.empty()) continue;
        test.failure = found.message;
        test.kind = found.rule.id;
    }
    for (const Subject& subject : verdict.subjects) {
        TestCase& test = cases[{subject.file, subject.name}];
        if (subject.was_run || !test.failure.empty()) continue;
        test.failure = "it was not run, because of an error in another file";
        test.kind = "not-run";
    }
    std::vector<TestCase> listed;
    for (auto& [subject, test] : cases) {
        std::tie(test.file, test.name) = subject;
        listed.push_back(std::move(test));
    }
    return junit(verdict.tool, listed);
}

}  // namespace

std::size_t Verdict::count(Severity severity) const {
    return std::ranges::count(diagnostics, severity, [](const Diagnostic& found) { return found.rule.severity; });
}

bool Verdict::failed() const {
    return std::ranges::any_of(diagnostics, [&](const Diagnostic& found) { return fails(found); });
}

std::string diagnostics_text(const std::vector<Diagnostic>& diagnostics, bool colour) {
    std::string text;
    for (const auto& [rule, at, message, subject] : diagnostics) {
        const std::string_view how = rule.severity == Severity::error ? style::bad : style::doubtful;
        text +=
            fmt::format("{} {} {} {}\n",
                        styled(fmt::format("{}:{}:{}:", printable(at.file), at.line, at.column), style::bold, colour),
                        styled(fmt::format("{}:", to_string(rule.severity)), how, colour), printable(message),
                        styled(fmt::format("[{}]", rule.id), style::dim, colour));
        if (at.excerpt.empty()) continue;
        const std::string number = fmt::format("{:5}", at.line);
        const std::size_t indent = display_width(shown_code(at.excerpt.substr(0, at.caret)));
        text += fmt::format("{} | {}\n{:{}} | {}{}\n", number, shown_code(at.excerpt), "", number.size(),
                            std::string(indent, ' '), styled("^", how, colour));
    }
    return text;
}

std::string errors_text(const Findings& findings) {
    std::vector<Diagnostic> errors = findings.sorted();
    std::erase_if(errors, [](const Diagnostic& found) { return found.rule.severity != Severity::error; });
    return diagnostics_text(errors);
}

std::string github_annotations(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const Diagnostic& found : diagnostics) {
        const std::string& file = found.location.file;
        text += fmt::format("::{} file={},line={},col={},title={}::{}\n", to_string(found.rule.severity),
                            command_text(from_working_folder(file), "%\r\n:,"), found.location.line,
                            found.location.column, found.rule.id, command_text(found.message, "%\r\n"));
    }
    return text;
}

std::string github_notice(const std::string& file, std::string_view title, std::string_view message) {
    const std::string place = file.empty() ? "" : "file=" + command_text(from_working_folder(file), "%\r\n:,") + ',';
    return fmt::format("::notice {}title={}::{}\n", place, command_text(title, "%\r\n:,"),
                       command_text(message, "%\r\n"));
}

Json to_json(const Diagnostic& diagnostic) {
    Json json = Json::object({{"rule", diagnostic.rule.id},
                              {"severity", to_string(diagnostic.rule.severity)},
                              {"file", diagnostic.location.file},
                              {"line", diagnostic.location.line},
                              {"column", diagnostic.location.column},
                              {"message", diagnostic.message}});
    if (const auto& in_level = diagnostic.location.in_level) {
        json.set("level", in_level->level);
        if (in_level->tile) json.set("x", in_level->tile->first).set("y", in_level->tile->second);
        if (!in_level->moves.empty()) json.set("moves", in_level->moves);
    }
    return diagnostic.subject.empty() ? json : json.set("case", diagnostic.subject);
}

std::string render(const Verdict& verdict, std::string_view format, bool colour) {
    if (format == "json") return verdict_json(verdict);
    if (format == "github") return github_annotations(verdict.diagnostics) + summary_text(verdict, false);
    if (format == "sarif") return sarif(verdict);
    if (format == "junit") return verdict_junit(verdict);
    return diagnostics_text(verdict.diagnostics, colour) + summary_text(verdict, colour);
}

}  // namespace mazekit::report
