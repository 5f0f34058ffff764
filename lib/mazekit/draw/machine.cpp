#include "mazekit/draw/machine.hpp"

#include <fmt/format.h>

#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"

namespace mazekit::draw {
namespace {

/// Whatever could be Mermaid's syntax, Markdown or HTML becomes one of its entity codes. So does the word
/// "direction", which its lexer takes for a statement wherever it stands.
std::string mermaid_text(std::string_view text) {
    std::string out;
    for (const char byte : printable(text)) {
        const bool ends_keyword =
            (byte | 32) == 'n' &&
            lowercase(out.substr(out.size() - std::min<std::size_t>(out.size(), 8))) == "directio";
        const bool is_plain =
            (is_alphanumeric_or(byte, " .,!=+/()'_") || static_cast<unsigned char>(byte) > 127) && !ends_keyword;
        out += is_plain ? std::string{byte} : fmt::format("#{};", static_cast<int>(byte));
    }
    return out.empty() ? "#32;" : out;
}

}  // namespace

std::string machine_mermaid(const fsm::Machine& machine) {
    std::string out = "stateDiagram-v2\n";
    for (std::size_t i = 0; i < machine.states.size(); ++i) {
        const fsm::State& state = machine.states[i];
        out += fmt::format("    state \"{}\" as s{}\n", mermaid_text(state.name), i);
        if (state.tree != nullptr) out += fmt::format("    s{} : {}\n", i, mermaid_text(name_of(state.tree->path())));
    }
    if (!machine.any.empty()) out += "    state \"any state\" as any\n";
    out += fmt::format("    [*] --> s{}\n", machine.initial);
    for (const fsm::Transition& each : machine.transitions) {
        const std::vector<std::size_t>& rivals = each.from ? machine.states[*each.from].transitions : machine.any;
        out += fmt::format("    {} --> s{} : {}{}\n", each.from ? fmt::format("s{}", *each.from) : "any", each.to,
                           rivals.size() > 1 ? fmt::format("({}) ", each.id - rivals.front() + 1) : "",
                           each.when.empty() ? "always" : mermaid_text(each.when));
    }
    return out;
}

}  // namespace mazekit::draw
