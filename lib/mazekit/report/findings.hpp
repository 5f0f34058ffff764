#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "mazekit/core/findings.hpp"
#include "mazekit/core/json.hpp"

namespace mazekit::report {

/// A file that was checked, or one test case in it.
struct Subject {
    std::string file;
    std::string name;
    std::string failure;  ///< a test's, whose finding may be among those that are only counted
    bool was_run = true;  ///< if not, it does not pass, even where the error is in another file
    Json details;         ///< further keys for its failure in a JSON report
};

/// What a `check`, `test` or `verify` found.
struct Verdict {
    std::string tool;
    std::vector<Subject> subjects;
    std::vector<Diagnostic> diagnostics;
    std::vector<std::string> notes;  ///< lines for the text summary
    Json details = Json::object();   ///< the same, as further keys of the JSON summary
    bool strict = false;
    bool has_finished = true;
    std::vector<std::string> asides;  ///< counts of what fails nothing, such as "2 accepted", for the text summary

    [[nodiscard]] std::size_t count(Severity severity) const;
    [[nodiscard]] bool fails(const Diagnostic& found) const { return strict || found.rule.severity == Severity::error; }
    [[nodiscard]] bool failed() const;
};

inline constexpr std::array<std::string_view, 5> verdict_formats{"text", "json", "github", "sarif", "junit"};

/// `format` is one of verdict_formats. `colour` applies to text alone.
std::string render(const Verdict& verdict, std::string_view format, bool colour = false);

/// SARIF 2.1.0 as GitHub's code scanning takes it. URIs are relative to the working folder. Past GitHub's limit of
/// 25,000 results, errors come first and the last result counts the rest.
std::string sarif(const Verdict& verdict);

/// Each with its line and a caret, and no summary.
std::string diagnostics_text(const std::vector<Diagnostic>& diagnostics, bool colour = false);

/// The same, of the errors alone.
std::string errors_text(const Findings& findings);

/// These are GitHub's workflow commands. `file` may be empty.
std::string github_annotations(const std::vector<Diagnostic>& diagnostics);
std::string github_notice(const std::string& file, std::string_view title, std::string_view message);

Json to_json(const Diagnostic& diagnostic);

}  // namespace mazekit::report
