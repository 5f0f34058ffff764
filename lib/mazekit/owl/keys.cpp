#include "mazekit/owl/keys.hpp"

#include <fmt/format.h>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/owl/catalogue.hpp"
#include "mazekit/owl/rules.hpp"

namespace mazekit::owl {
namespace {

/// What people write out of habit from other formats.
constexpr auto other_names = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"children", "childNodes"},
    {"child_nodes", "childNodes"},
    {"parameters", "params"},
    {"minimum", "min"},
    {"maximum", "max"},
    {"defaultValue", "default"},
    {"abstract", "isAbstract"},
    {"composite", "isComposite"},
});

bool is_slip_for(const std::string& key, std::string_view meant, const Json& object) {
    std::string plain = lowercase(key);
    std::erase_if(plain, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
    if (plain == lowercase(meant) && !key.starts_with('_')) return true;
    // Beside the real key, or far from a short one, it is more likely a word of the user's own.
    if (object.has(meant) || key.find_first_of("_$") == 0) return false;
    const bool is_short = std::min(key.size(), meant.size()) < 5;
    const bool is_other_word = is_short && (key.empty() || plain.empty() || plain[0] != meant[0]);
    return (!is_other_word && are_one_slip_apart(key, meant)) ||
           contains(other_names, std::pair<std::string_view, std::string_view>(key, meant));
}

}  // namespace

void check_keys(const Json& object, std::initializer_list<std::string_view> known, const Document& document,
                Findings& findings) {
    for (const Json::Member& member : object.members()) {
        if (contains(known, member.key)) continue;
        const auto* meant =
            std::ranges::find_if(known, [&](std::string_view each) { return is_slip_for(member.key, each, object); });
        if (meant == known.end()) continue;
        findings.add(rules::misspelt_key, document.at(member.value),
                     fmt::format("{} is ignored; did you mean {}?", quote(member.key), quote(*meant)));
    }
}

}  // namespace mazekit::owl
