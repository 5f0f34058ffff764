#include "mazekit/report/figures.hpp"

#include <fmt/format.h>

#include <cmath>

#include "mazekit/core/json.hpp"
#include "mazekit/core/markup.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/report/junit.hpp"
#include "mazekit/report/style.hpp"

namespace mazekit::report {
namespace {

std::string precise(double number, int digits) {
    return std::abs(number) >= std::pow(10, digits)
               ? number_text(std::round(number))
               : number_text(*parse_number(fmt::format("{:.{}g}", number, digits)));
}

Json value_json(const batch::Figure& figure) { return expr::literal_of(figure.value, {}).json(); }

std::string gate_text(const std::string& level, const batch::GateResult& gate, bool colour) {
    const bool is_doubtful = gate.marginal || gate.skipped;
    const std::string_view how = gate.failed() ? style::bad : is_doubtful ? style::doubtful : style::good;
    const std::string rerun = gate.rerun.empty() ? "" : "      an example game: " + printable(gate.rerun) + '\n';
    return fmt::format("{}  {}: {}\n      {}\n{}", styled(verdict_of(gate), how, colour), printable(level),
                       printable(gate.gate), gate_figures(gate), rerun);
}

}  // namespace

std::string rounded(double number) {
    const double size = std::abs(number);
    if (size < 999.95) return number_text(*parse_number(fmt::format("{:.{}g}", number, size < 1 ? 3 : 4)));
    return size < 1e19 ? (number < 0 ? "-" : "") + grouped(static_cast<std::uint64_t>(std::round(size)))
                       : number_text(number);
}

std::string percent(double fraction) {
    // What happened at all, or failed to even once, must not round to never or always.
    if (fraction > 0 && fraction < 0.0005) return "<0.1%";
    if (fraction < 1 && fraction >= 0.9995) return ">99.9%";
    return fmt::format("{:.1f}%", 100 * fraction);
}

std::string span(const std::optional<stats::Interval>& interval, bool as_percent) {
    const auto show = as_percent ? percent : rounded;
    return interval ? show(interval->low) + " to " + show(interval->high) : "-";
}

std::string list_line(const std::string& text, bool as_markdown) {
    return (as_markdown ? "- " + markdown_text(text) : printable(text)) + '\n';
}

std::string verdict_of(const batch::GateResult& gate) {
    if (gate.skipped) return "skip";
    return std::string(gate.passed ? "pass" : "FAIL") + (gate.marginal ? " (marginal)" : "");
}

std::string gate_figures(const batch::GateResult& gate) {
    if (gate.skipped) return "no level before it";
    const auto describe = [](const auto& named) {
        const batch::Figure& figure = named.second;
        const std::string value =
            figure.value.is_number() ? precise(figure.value.raw(), 6) : to_text(value_json(figure));
        if (!figure.interval) return fmt::format("{} = {}", named.first, value);
        return fmt::format("{} = {} (95% interval {} to {})", named.first, value, precise(figure.interval->low, 4),
                           precise(figure.interval->high, 4));
    };
    return join(collect(gate.figures, describe), ", ");
}

std::string gate_markdown(const std::string& level, const batch::GateResult& gate) {
    const char* sign = gate.skipped ? "➖" : gate.passed ? "✅" : "❌";
    const std::string rerun =
        gate.rerun.empty() ? "" : "\n  An example game:\n\n      " + printable(gate.rerun) + "\n\n";
    return fmt::format("- {} **{}** {}: {}, with {}\n{}", sign, verdict_of(gate), markdown_text(level),
                       markdown_text(gate.gate), markdown_text(gate_figures(gate)), rerun);
}

std::string gates_text(const std::vector<LevelGates>& levels, bool as_markdown, bool colour) {
    constexpr std::size_t few = 30;
    std::size_t total = 0, failed = 0, skipped = 0, marginal = 0;
    for (const LevelGates& level : levels) total += level.results.size();
    if (total == 0) return {};
    std::string text = "\n";
    for (const LevelGates& level : levels) {
        for (const batch::GateResult& gate : level.results) {
            failed += gate.failed() ? 1 : 0;
            skipped += gate.skipped ? 1 : 0;
            marginal += gate.marginal ? 1 : 0;
            if (total <= few || gate.failed() || (gate.marginal && marginal <= few))
                text += as_markdown ? gate_markdown(level.level, gate) : gate_text(level.level, gate, colour);
        }
    }
    if (as_markdown) text += '\n';
    text += fmt::format("{}: {} passed, {} failed", counted(total, "gate"), total - failed - skipped, failed);
    if (skipped > 0) text += fmt::format(", {} skipped", skipped);
    if (marginal > 0) text += fmt::format("; {} marginal, which other seeds could turn the other way", marginal);
    return text + '\n';
}

Json gates_json(const std::vector<batch::GateResult>& results) {
    return Json::array_of(results, [](const batch::GateResult& gate) {
        Json values = Json::object();
        for (const auto& [name, figure] : gate.figures) {
            Json entry = Json::object({{"value", value_json(figure)}});
            values.set(name, figure.interval ? entry.set("low", figure.interval->low).set("high", figure.interval->high)
                                             : entry);
        }
        Json json = Json::object(
            {{"gate", gate.gate}, {"passed", gate.passed}, {"marginal", gate.marginal}, {"values", values}});
        if (gate.skipped) json.set("passed", nullptr).set("skipped", true);
        if (gate.example_game) json.set("game", *gate.example_game);
        return gate.rerun.empty() ? json : json.set("rerun", gate.rerun);
    });
}

std::string unplayed_line(const batch::Unplayed& unplayed) {
    return unplayed.name + " could not be played: " + unplayed.reason.substr(0, unplayed.reason.find('\n'));
}

std::string unplayed_text(const std::vector<batch::Unplayed>& unplayed, bool as_markdown) {
    std::string text;
    for (const batch::Unplayed& each : unplayed) text += list_line(unplayed_line(each), as_markdown);
    return text;
}

std::string gates_junit(const std::vector<LevelGates>& levels, const std::vector<batch::Unplayed>& unplayed,
                        const std::string& remark) {
    std::vector<TestCase> tests;
    if (!remark.empty()) tests.push_back({.output = remark, .title = remark, .skipped = true});
    for (const LevelGates& level : levels) {
        if (level.results.empty()) tests.push_back({.file = level.file, .title = level.level});
        for (const batch::GateResult& gate : level.results) {
            TestCase& test = tests.emplace_back(TestCase{.file = level.file, .name = gate.gate, .title = level.level});
            const std::string account = fmt::format("{}: {}, with {}", verdict_of(gate), gate.gate, gate_figures(gate));
            (gate.failed() ? test.failure : test.output) = account;
            test.skipped = gate.skipped;
            test.kind = "gate";
            test.details = gate.rerun.empty() ? account : account + "\nan example game: " + gate.rerun;
        }
    }
    for (const batch::Unplayed& each : unplayed)
        tests.push_back({each.name, {}, unplayed_line(each), "unplayed", each.reason});
    return junit("mazekit-sim", tests);
}

}  // namespace mazekit::report
