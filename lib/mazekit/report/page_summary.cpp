#include <algorithm>

#include "mazekit/core/text.hpp"
#include "mazekit/draw/html.hpp"
#include "mazekit/report/page_parts.hpp"

namespace mazekit::report {
namespace {

struct Totals {
    std::size_t gates = 0;  ///< less those that were skipped
    std::size_t failed = 0;
    std::size_t marginal = 0;
    std::size_t failed_levels = 0;
    std::size_t unplayed = 0;
    std::size_t never_ran = 0;
    std::uint64_t games = 0;

    explicit Totals(const PageContent& page) {
        for (const ShownLevel& level : page.levels) {
            const std::vector<batch::GateResult>& results = level.result->gates;
            gates += std::ranges::count(results, false, &batch::GateResult::skipped);
            failed += std::ranges::count_if(results, &batch::GateResult::failed);
            marginal += std::ranges::count_if(results, &batch::GateResult::marginal);
            failed_levels += level.result->failed() ? 1 : 0;
            games += level.result->games;
        }
        for (const batch::Batch& batch : page.batches) {
            unplayed += batch.unplayed.size();
            if (!page.is_sweep()) never_ran += std::ranges::count(batch.coverage, 0U, &fsm::Covered::count);
        }
    }
};

struct Headline {
    std::string_view style;
    std::string text;
};

Headline sweep_headline(const PageContent& page) {
    const std::size_t all = page.batches.size();
    const std::size_t passing = all - std::ranges::count_if(page.batches, &batch::Batch::failed);
    if (passing == 0) return {"fail", "No values pass on every level"};
    return {passing == all ? "pass" : "marginal", fmt::format("{} of {} {} on every level", grouped(passing),
                                                              counted(all, "value"), passing == 1 ? "passes" : "pass")};
}

/// Nothing if all was played and no gate failed.
std::string failure_of(const PageContent& page, const Totals& totals) {
    if (totals.unplayed > 0) return counted(totals.unplayed, "level") + " could not be played";
    if (totals.failed == 0) return {};
    return fmt::format("{} of {}, on {} of {}", grouped(totals.failed), counted(totals.gates, "gate"),
                       grouped(totals.failed_levels), counted(page.levels.size(), "level"));
}

Headline headline_of(const PageContent& page, const Totals& totals, const batch::Tuned* tuning) {
    const std::string failure = failure_of(page, totals);
    const std::string_view success = totals.marginal > 0 ? "marginal" : "pass";
    if (tuning != nullptr) {
        const std::string values = values_text(tuning->values);
        if (!tuning->reached) return {"fail", "Not reached. The nearest is " + values};
        if (failure.empty()) return {success, "Reached with " + values};
        return {"fail", fmt::format("Reached with {}, but failed: {}", values, failure)};
    }
    if (totals.unplayed > 0) return {"fail", "Failed: " + failure};
    if (totals.gates == 0) return {"soft", "Not judged: there are no gates"};
    if (page.is_sweep()) return sweep_headline(page);
    if (!failure.empty()) return {"fail", "Failed: " + failure};
    return {success, "Passed: " + counted(totals.gates, "gate")};
}

Xml verdict_html(const PageContent& page, const batch::Tuned* tuning) {
    const Totals totals(page);
    const Headline headline = headline_of(page, totals, tuning);
    Xml notes = xml("{}.", counted(totals.games, "game"));
    if (tuning != nullptr)
        notes = xml("{} on fresh seeds, after a search of {}.", counted(totals.games, "game"),
                    counted(tuning->games, "game"));
    if (totals.marginal > 0)
        notes += xml(" Other seeds could turn {} the other way.", counted(totals.marginal, "marginal gate"));
    if (totals.never_ran > 0)
        notes += xml(R"( <a href="#coverage-1">{} of the brains never ran</a>.)", counted(totals.never_ran, "part"));
    return xml(R"(<section id="verdict" class="{}"><h2>{}</h2><p>{}</p></section>)"
               "\n",
               headline.style, headline.text, notes);
}

Xml short_list(const Xml& items) {
    return items.empty() ? items : xml(R"(<ul class="short" tabindex="0">{}</ul>)", items);
}

template <class Wanted>
Xml gates_html(const PageContent& page, Wanted is_wanted) {
    Xml items;
    for (const ShownLevel& level : page.levels) {
        for (const batch::GateResult& gate : level.result->gates) {
            if (is_wanted(gate)) items += gate_html(gate, xml(R"(<a href="#{}">{}</a>)", level.anchor, level.title));
        }
    }
    return items;
}

Xml failures_html(const PageContent& page) {
    Xml items;
    for (const batch::Batch& batch : page.batches) {
        for (const batch::Unplayed& each : batch.unplayed)
            items += xml(R"(<li class="fail">{}</li>)", unplayed_line(each));
    }
    items += gates_html(page, [](const batch::GateResult& gate) { return gate.failed(); });
    return draw::html_section("failures", "Failures", short_list(items));
}

Xml played_html(const batch::Batch& batch) {
    Xml rows;
    const auto add = [&](std::string_view name, const std::string& text) {
        rows += xml("<dt>{}</dt><dd>{}</dd>", name, text);
    };
    for (const auto& [name, text] : batch.played.members()) add(name, text.text());
    // Version 1 shards say what was played only in the command that plays a game again.
    if (batch.played.is_null() && !batch.levels.empty())
        add("one game", batch.levels[0].rerun.line(batch.levels[0].path, batch.games.first));
    const bool stopped_early =
        std::ranges::any_of(batch.levels, [&](const auto& level) { return level.games < batch.games.count; });
    add("games", fmt::format("{}{} on {}{}", stopped_early ? "up to " : "", grouped(batch.games.count),
                             batch.levels.size() == 1 ? "" : "each of ", counted(batch.levels.size(), "level")));
    return xml("<dl>{}</dl>", rows);
}

Xml all_played_html(const PageContent& page) {
    const Xml folder =
        page.folder.empty() ? Xml() : xml(R"(<p class="soft">Levels are in <code>{}</code></p>)", page.folder);
    if (page.is_sweep() || page.batches.size() == 1) return played_html(page.batches[0]) + folder;
    Xml all;
    for (const batch::Batch& batch : page.batches) all += xml("<h3>{}</h3>{}", batch.scenario, played_html(batch));
    return xml(R"(<div class="short" tabindex="0">{}</div>)", all) + folder;
}

}  // namespace

Xml gate_html(const batch::GateResult& gate, const Xml& lead) {
    const std::string_view style = gate.failed() ? "fail" : gate.marginal || gate.skipped ? "marginal" : "pass";
    const Xml rerun = gate.rerun.empty() ? Xml() : xml("<br>An example game: <code>{}</code>", gate.rerun);
    return xml(R"(<li><b class="{}">{}</b> {} <code>{}</code> <span class="soft">{}</span>{}</li>)"
               "\n",
               style, verdict_of(gate), lead, gate.gate, gate_figures(gate), rerun);
}

Xml warnings_html(const PageContent& page) {
    Xml items = gates_html(page, [](const batch::GateResult& gate) { return gate.marginal && !gate.failed(); });
    for (const batch::Batch& batch : page.batches) {
        for (const std::string& warning : warnings_of(batch)) items += xml(R"(<li class="marginal">{}.</li>)", warning);
    }
    return draw::html_section("warnings", "Warnings", short_list(items));
}

Xml summary_html(const PageContent& page, const batch::Tuned* tuning) {
    const auto holds = [](const batch::GateResult& gate) { return gate.passed; };
    const Xml targets =
        tuning != nullptr ? draw::html_section("targets", "Targets met", short_list(gates_html(page, holds))) : Xml();
    return verdict_html(page, tuning) + xml(R"(<div class="columns">{}{}{}</div>)", failures_html(page), targets,
                                            draw::html_section("played", "What was played", all_played_html(page)));
}

}  // namespace mazekit::report
