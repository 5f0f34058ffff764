#include "mazekit/batch/settings.hpp"

#include <fmt/format.h>

#include "mazekit/batch/results.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/schema.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::batch {
namespace {

/// A text with commas is a list too, as it is on the command line.
std::vector<std::string> listed(const Json& value) {
    return value.is_string() ? split_list(value.text()) : value.texts();
}

/// Turns a document of the schema's shape into settings.
class ScenarioReader {
public:
    ScenarioReader(const Document& document, const sim::GameInfo& info)
        : document_(document), info_(info), folder_(folder_of(document.path())) {}

    [[nodiscard]] Settings read() const {
        const Json& root = document_.root;
        const std::string& legend = root["legend"].text();
        Settings settings{
            .scenario = document_.path(),
            .legend = legend.ends_with(".json") ? from_here(legend) : if_there(legend),
            .files = root["files"].texts(),
            .exclude = root["exclude"].texts(),
            .jobs = static_cast<unsigned>(root["jobs"].number()),
            .stop_early = root["stop-early"].boolean(),
            .player = root.has("player") ? brain(root["player"].text()) : "",
            .others = collect(listed(root["ghosts"]), [&](const std::string& name) { return brain(name); }),
            .set = values(root["set"]),
            .exec = root["exec"].text(),
            .worker = root["worker"].text(),
            .folder = folder_,
            .outcomes = listed(root["outcomes"]),
            .build = root["build"].text(),
            .build_folder = folder_,
            .varies = listed(root["varies"]),
            .expect = root["expect"].texts(),
            .targets = targets(root["target"]),
            .outputs = outputs(root)};
        if (root.has("games")) settings.games = static_cast<std::uint64_t>(root["games"].number());
        if (root.has("game")) settings.game = static_cast<std::uint64_t>(root["game"].number());
        if (root.has("seed")) settings.seed = seed(root["seed"]);
        if (root.has("timeout")) settings.timeout = root["timeout"].number();
        if (root.has("build-timeout")) settings.build_timeout = root["build-timeout"].number();
        if (root.has("recheck")) settings.recheck = static_cast<std::uint64_t>(root["recheck"].number());
        if (root.has("fail_on")) settings.fail_on = root["fail_on"].texts();
        if (contains(root["fail_on"].texts(), ""))
            fail(root["fail_on"], "fail_on has an empty text, which is in every line");
        if (root["no-plugins"].boolean() || root["plugins"] == Json(false))
            settings.plugins.choice = bt::PluginPolicy::Choice::ignore;
        settings.plugins.limit_seconds = root["plugin-timeout"].number(settings.plugins.limit_seconds);
        for (const Json& entry : root["levels"].is_string() ? Json::Array{root["levels"]} : root["levels"].items())
            settings.levels.push_back(level(entry, settings.is_external()));
        return settings;
    }

private:
    [[nodiscard]] std::string from_here(const std::string& path) const {
        const std::string joined = path_in(folder_, path);
        return joined.empty() ? "." : joined;
    }

    /// A legend may be a built-in's name, and a level of somebody's own game may be any word.
    [[nodiscard]] std::string if_there(const std::string& name) const {
        return !name.empty() && path_exists(from_here(name)) ? from_here(name) : name;
    }

    [[nodiscard]] std::string brain(const std::string& name) const {
        return info_.brains.contains(name) ? name : from_here(name);
    }

    [[nodiscard]] LevelEntry level(const Json& entry, bool is_external) const {
        const std::string& path = entry.is_object() ? entry["level"].text() : entry.text();
        return {is_external ? if_there(path) : from_here(path), values(entry["set"]), entry["expect"].texts(),
                targets(entry["target"]), entry.is_object()};
    }

    [[nodiscard]] Outputs outputs(const Json& root) const {
        const auto file = [&](const Json& path) { return path.is_string() ? from_here(path.text()) : ""; };
        return {.format = root["format"].text(),
                .sort = root["sort"].text(),
                .shard = root["shard"].text(),
                .result = file(root["output"]),
                .rows = file(root["games-out"]),
                .page = file(root["report"]),
                .replays = file(root["save-replays"]),
                .coverage = root["coverage"].boolean(),
                .force = root["force"].boolean(),
                .resume = root["resume"].boolean()};
    }

    static Json values(const Json& written) {
        Json set = Json::object();
        // 1.0 is a whole number too, as it is to JavaScript.
        for (const auto& [name, value] : written.members())
            set.set(name, value.is_number() ? Json(value.number()) : value);
        for (const std::string& assignment : written.texts()) {
            const auto [name, value] = split_assignment(assignment);
            set.set(name, typed_value(value));
        }
        return set;
    }

    [[nodiscard]] Targets targets(const Json& written) const {
        Targets read;
        for (const auto& [figure, range] : written.members()) {
            const Json::Array& ends = range.items();
            if (ends.size() != 2 || ends[0].number() > ends[1].number())
                fail(range, "a target is [LOW, HIGH], not " + brief(range));
            read[figure] = {ends[0].number(), ends[1].number()};
        }
        return read;
    }

    [[nodiscard]] std::uint64_t seed(const Json& written) const {
        const std::optional<std::uint64_t> exact = read_seed(written);
        if (!exact) fail(written, "seed must be a whole number below 2^64, not " + brief(written));
        return *exact;
    }

    [[noreturn]] void fail(const Json& value, const std::string& message) const {
        throw_error(rules::bad_shape, document_.at(value), message);
    }

    const Document& document_;
    const sim::GameInfo& info_;
    std::string folder_;
};

}  // namespace

void Settings::assign(const std::string& name, const Json& value) {
    set.set(name, value);
    for (LevelEntry& level : levels) level.set.erase(name);
}

void Settings::drop_gates_and_files() {
    expect.clear();
    for (LevelEntry& level : levels) level.expect.clear();
    stop_early = false;
    outputs = {.format = outputs.format, .sort = outputs.sort};
}

Settings read_scenario(const std::string& path, const sim::GameInfo& info) {
    static const Schema schema("batch/scenario.schema.json");
    require_file(path);
    Findings found, errors;
    const std::optional<Document> document = schema.read(path, found);
    // Even a key that is only repeated is an error here, since it could drop a gate.
    for (Diagnostic each : found.sorted()) {
        each.rule.severity = Severity::error;
        errors.add(std::move(each));
    }
    throw_if_errors(errors);
    return ScenarioReader(*document, info).read();
}

std::vector<std::string> split_list(const std::string& text) {
    return collect(split(text, ','), [](const std::string& each) { return std::string(trim(each)); });
}

Json typed_value(const std::string& text) {
    const Json parsed = parse_json(text).value_or(Json());
    return parsed.is_number() || parsed.is_boolean() ? parsed : Json(text);
}

std::pair<std::string, std::string> split_assignment(const std::string& text) {
    std::string_view rest = text;
    const std::string_view name = trim(take_until(rest, '='));
    if (name.empty() || text.find('=') == std::string::npos)
        throw UsageError(quote(text) + " is not of the form NAME=VALUE");
    return {std::string(name), std::string(trim(rest))};
}

std::pair<std::string, stats::Interval> parse_target(const std::string& text) {
    const auto [figure, range] = split_assignment(text);
    const std::size_t dots = range.find("..");
    const std::optional<double> low = parse_number(trim(range.substr(0, dots)));
    const std::optional<double> high =
        dots == std::string::npos ? std::nullopt : parse_number(trim(range.substr(dots + 2)));
    if (!low || !high || *low > *high)
        throw UsageError(
            fmt::format("--target needs FIGURE=LOW..HIGH, such as win_rate=0.55..0.65, not {}", quote(text)));
    return {figure, {*low, *high}};
}

}  // namespace mazekit::batch
