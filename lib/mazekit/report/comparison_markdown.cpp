#include <fmt/format.h>

#include "mazekit/core/markup.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/report/comparison_parts.hpp"

namespace mazekit::report {
namespace {

/// With the one blank line that ends it, or nothing.
std::string markdown_block(const std::string& text) {
    return text.empty() ? "" : std::string(trim_end(text, "\n")) + "\n\n";
}

std::string markdown_of(const std::vector<ComparisonDigest::Gate>& gates) {
    std::string text;
    for (const auto& [level, result] : gates) text += gate_markdown(level, *result);
    return text;
}

std::string markdown_of(const std::vector<ComparisonDigest::Figures>& levels) {
    std::string text;
    for (const auto& [title, table] : levels)
        text += fmt::format("**{}**\n\n{}\n", markdown_text(title), table.markdown());
    return text;
}

/// The summary is HTML, so it must be our own words.
std::string markdown_fold(const std::string& summary, const std::string& body) {
    return body.empty()
               ? ""
               : fmt::format("<details><summary>{}</summary>\n\n{}</details>\n\n", summary, markdown_block(body));
}

}  // namespace

std::string comparison_markdown(const batch::Comparison& comparison) {
    const ComparisonDigest digest(comparison);
    const char* sign = digest.style == "fail" ? "❌" : digest.style == "soft" ? "➖" : "✅";
    std::string text = fmt::format("{} **{}.** {}\n\n", sign, digest.verdict, markdown_text(digest.changes));
    text += fmt::format("**A** is {}, and **B** is {}.\n\n", markdown_text(comparison.name_a),
                        markdown_text(comparison.name_b));
    std::string list =
        unplayed_text(comparison.unplayed, true) + markdown_of(digest.failed) + markdown_of(digest.marginal);
    for (const std::string& remark : digest.remarks) list += list_line(remark, true);
    text += markdown_block(list);
    text += markdown_of(digest.changed);
    text += markdown_fold(digest.unchanged_title, markdown_of(digest.unchanged));
    text += markdown_fold(counted(digest.passed.size(), "gate") + " passed", markdown_of(digest.passed));
    return text + correction_line(comparison) + '\n';
}

}  // namespace mazekit::report
