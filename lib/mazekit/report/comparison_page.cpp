#include "mazekit/core/text.hpp"
#include "mazekit/draw/html.hpp"
#include "mazekit/report/comparison_parts.hpp"
#include "mazekit/report/page_parts.hpp"

namespace mazekit::report {
namespace {

Xml items_of(const std::vector<ComparisonDigest::Gate>& gates) {
    Xml items;
    for (const auto& [level, result] : gates) {
        items += gate_html(*result, xml("{}", level));
        if (!result->rerun.empty()) items += xml("<li>An example game: <code>{}</code></li>\n", result->rerun);
    }
    return items;
}

Xml gate_list(const Xml& items) { return items.empty() ? items : xml(R"(<ul class="gates">{}</ul>)", items); }

Xml tables_of(const std::vector<ComparisonDigest::Figures>& levels) {
    Xml tables;
    for (const auto& [title, table] : levels) tables += xml("<h3>{}</h3>\n{}", title, table.html());
    return tables;
}

Xml folded_html(const std::string& summary, const Xml& body) {
    return body.empty() ? body : xml("<details><summary>{}</summary>{}</details>\n", summary, body);
}

}  // namespace

std::string page(const batch::Comparison& comparison) {
    const ComparisonDigest digest(comparison);
    Xml failures, warnings = items_of(digest.marginal);
    for (const batch::Unplayed& each : comparison.unplayed)
        failures += xml(R"(<li class="fail">{}</li>)", unplayed_line(each));
    failures += items_of(digest.failed);
    for (const std::string& remark : digest.remarks) warnings += xml(R"(<li class="marginal">{}</li>)", remark);
    const Xml sides = xml("<dl><dt>A</dt><dd>{}</dd><dt>B</dt><dd>{}</dd></dl>", comparison.name_a, comparison.name_b);
    const Xml figures = tables_of(digest.changed) + folded_html(digest.unchanged_title, tables_of(digest.unchanged)) +
                        xml(R"(<p class="key">{}</p>)", correction_line(comparison));
    const Xml passed =
        folded_html(counted(digest.passed.size(), "gate") + " passed", gate_list(items_of(digest.passed)));

    Xml body = xml(R"(<section id="verdict" class="{}"><h2>{}</h2><p>{}</p></section>)", digest.style, digest.verdict,
                   digest.changes);
    body += xml(R"(<div class="columns">{}{}</div>)", draw::html_section("failures", "Failures", gate_list(failures)),
                draw::html_section("played", "What was compared", sides));
    body += draw::html_section("warnings", "Warnings", gate_list(warnings));
    body += draw::html_section("changes", "What changed", figures);
    body += draw::html_section("gates", "Gates", passed);
    return draw::html_page("Comparison: " + comparison.name_b, body, "draw/report.css");
}

}  // namespace mazekit::report
