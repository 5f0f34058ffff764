#include "mazekit/batch/settings.hpp"

#include <fmt/format.h>

#include <cmath>

#include "mazekit/bt/description.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/schema.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::batch {
namespace {

std::pair<std::string, std::string> split_assignment(const std::string& text) {
    std::string_view rest = text;
    const std::string_view name = trim(take_until(rest, '='));
    if (name.empty() || text.find('=') == std::string::npos)
        throw UsageError(quote(text) + " is not of the form NAME=VALUE");
    return {std::string(name), std::string(trim(rest))};
}

/// A text with commas is a list too, as it is on the command line.
std::vector<std::string> listed(const Json& value) {
    if (!value.is_string()) return value.texts();
    return collect(split(value.text(), ','), [](const std::string& each) { return std::string(trim(each)); });
}

}  // namespace

void add_assignment(Json& settings, const std::string& assignment) {
    const auto [name, value] = split_assignment(assignment);
    settings.set("set", Json(settings["set"]).set(name, value));
}

Json read_scenario(const std::string& path, const sim::GameInfo& info) {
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

    const Json& written = document->root;
    const std::string folder = folder_of(path);
    const auto from_here = [&](const std::string& each) {
        return path_in(folder, each).empty() ? "." : path_in(folder, each);
    };
    const auto brain = [&](const std::string& name) { return info.brains.contains(name) ? name : from_here(name); };
    // A legend may be a built-in's name, and a level of somebody's own game may be any word.
    const auto if_there = [&](const std::string& each) {
        return path_exists(from_here(each)) ? from_here(each) : each;
    };

    Json settings = Json(written).erase("set").set("scenario", path).set("folder", folder);
    for (const std::string_view key : {"output", "games-out", "report", "save-replays"}) {
        if (written.has(key)) settings.set(key, from_here(written[key].text()));
    }
    if (written.has("legend"))
        settings.set("legend", written["legend"].text().ends_with(".json") ? from_here(written["legend"].text())
                                                                           : if_there(written["legend"].text()));
    if (written.has("player")) settings.set("player", brain(written["player"].text()));
    if (written.has("ghosts")) settings.set("ghosts", Json::array_of(listed(written["ghosts"]), brain));
    if (written.has("outcomes")) settings.set("outcomes", Json::array_of(listed(written["outcomes"])));
    settings.set("levels", written.has("exec") ? Json::array_of(written["levels"].texts(), if_there)
                                               : Json::array_of(written["levels"].texts(), from_here));
    for (const std::string& assignment : written["set"].texts()) add_assignment(settings, assignment);
    for (const auto& [name, value] : written["set"].members()) add_assignment(settings, name + '=' + bt::shown(value));
    return settings;
}

Json with_flags(Json settings, const Json& flags) {
    if (flags.has("games")) settings.erase("game");
    if (flags.has("exec")) settings.erase("folder");
    for (const auto& [key, value] : flags.members()) {
        Json merged = value;
        if (key == "set") {
            merged = settings["set"];
            for (const auto& [name, text] : value.members()) merged.set(name, text);
        } else if (key == "expect") {
            merged = Json::array_of(settings["expect"].texts());
            for (const Json& gate : value.items()) merged.push(gate);
        }
        settings.set(key, merged);
    }
    return settings;
}

std::vector<Json> batches_of(const std::vector<std::string>& paths, const Json& flags, const sim::GameInfo& info,
                             Findings& findings) {
    std::vector<Json> batches;
    Json::Array levels;
    for (const std::string& path : paths) {
        try {
            is_scenario(path) ? batches.push_back(with_flags(read_scenario(path, info), flags))
                              : levels.push_back(path);
        } catch (const InputError& error) {
            findings.merge(error.findings());
        }
    }
    if (!levels.empty() || paths.empty()) batches.push_back(with_flags(Json::object({{"levels", levels}}), flags));
    return batches;
}

Json only_batch_of(const std::vector<std::string>& paths, const Json& flags, const sim::GameInfo& info) {
    Findings findings;
    const std::vector<Json> batches = batches_of(paths, flags, info, findings);
    throw_if_errors(findings);
    if (batches.size() > 1) throw UsageError("this takes levels or one scenario, not both or several");
    return batches.front();
}

std::pair<std::string, std::vector<std::string>> parse_variation(const std::string& text) {
    constexpr double most_values = 1000;
    const auto [name, values] = split_assignment(text);
    const std::size_t dots = values.find("..");
    if (dots == std::string::npos && !values.empty()) return {name, listed(values)};

    std::string_view rest =
        std::string_view(values).substr(std::min(dots, values.size())).substr(values.empty() ? 0 : 2);
    const auto first = parse_number(values.substr(0, dots)), last = parse_number(take_until(rest, ':'));
    const double step = rest.empty() ? 1 : parse_number(rest).value_or(0);
    if (!first || !last || step <= 0 || *last < *first) {
        throw UsageError(
            fmt::format("--vary needs NAME=LOW..HIGH, NAME=LOW..HIGH:STEP or NAME=A,B,C, not {}", quote(text)));
    }
    const double steps = std::floor((*last - *first) / step + 1e-9);
    if (steps >= most_values) throw UsageError("--vary has more than the limit of 1,000 values; take a larger step");
    std::vector<std::string> all;
    for (int i = 0; i <= static_cast<int>(steps); ++i)
        all.push_back(number_text(*parse_number(fmt::format("{:.15g}", *first + i * step))));
    return {name, all};
}

}  // namespace mazekit::batch
