#include "mazekit/map/init/draft.hpp"

#include <fmt/format.h>

#include "mazekit/core/text.hpp"
#include "mazekit/map/model/traits.hpp"

namespace mazekit::map::init {
namespace {

std::string line_of(const std::string& key, const Json& value) { return to_text(key) + ": " + to_text(value); }

std::vector<Guess> as_written(std::vector<Guess> guesses) {
    std::ranges::stable_sort(guesses, {}, &Guess::goes_last);
    return guesses;
}

}  // namespace

Json symbol_for(std::string_view role, const std::string& when) {
    return Json::object({{"role", role}, {"when", when}});
}

std::string Draft::free_key(const std::string& name) const {
    std::string key = name.empty() ? "thing" : as_name(lowercase(name));
    while (contains(guesses, key, &Guess::key)) key += '_';
    return key;
}

bool Draft::has_role(std::string_view role) const {
    return std::ranges::any_of(guesses,
                               [&](const Guess& guess) { return contains(guess.symbol["role"].texts(), role); });
}

void Draft::ask(std::string question, const std::string& key, const Json& value) {
    questions.push_back({std::move(question), line_of(key, value)});
}

Json Draft::legend() const {
    Json symbols = Json::object();
    for (const Guess& guess : as_written(guesses)) symbols.set(guess.key, guess.symbol);
    return Json(settings).set("symbols", symbols);
}

std::string Draft::text() const {
    std::string text = "{\n";
    for (const auto& [key, value] : settings.members()) text += "  " + line_of(key, value) + ",\n";
    const auto symbol_line = [](const Guess& guess) { return "\n    " + line_of(guess.key, guess.symbol); };
    return text + "  \"symbols\": {" + join(collect(as_written(guesses), symbol_line), ",") + "\n  }\n}\n";
}

std::vector<std::string> Draft::report() const {
    std::vector<std::string> lines;
    for (const Guess& guess : guesses) {
        const std::string things = guess.symbol.has("when") ? guess.symbol["when"].text() : quote(guess.key);
        lines.push_back(fmt::format("  {}: {}", things, guess.in_words));
    }
    if (settings.has("movement")) lines.push_back("  movement: " + settings["movement"]["kind"].text());
    if (!movement_source.empty()) lines.back() += ", with " + movement_source;
    if (!questions.empty()) lines.emplace_back("It could not tell:");
    for (const OpenQuestion& each : questions) lines.insert(lines.end(), {"  " + each.text, "    " + each.line});
    return lines;
}

}  // namespace mazekit::map::init
