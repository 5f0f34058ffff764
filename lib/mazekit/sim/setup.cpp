#include "mazekit/sim/setup.hpp"

#include <fmt/format.h>

#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/fsm/read.hpp"

namespace mazekit::sim {
namespace {

fsm::MachinePtr read_embedded(const Game& game, const std::string& name, std::string_view text, Findings& findings) {
    const auto document = parse_document(make_source("built-in:" + name, std::string(text), findings), findings);
    if (!document) return nullptr;
    const Json& root = document->root;
    Json saved = root.has("machine") ? root : Json::object({{"trees", Json::array({root})}});
    if (root.has("states")) saved = Json::object({{"machine", root}});
    return fsm::from_standalone(*document, saved, game.registry().implemented(), findings, expr::Origin::source);
}

Json parse_rule(const RuleSpec& rule, const std::string& text) {
    if (rule.standard.is_boolean()) {
        if (text == "true" || text == "false") return text == "true";
        throw UsageError(fmt::format("{} must be true or false, not {}", rule.name, quote(text)));
    }
    const auto number = parse_integer<std::int64_t>(text);
    if (number && *number >= rule.least && *number <= rule.most) return *number;
    throw UsageError(fmt::format("{} must be a whole number from {} to {}, not {}", rule.name, rule.least,
                                 grouped(rule.most), quote(text)));
}

}  // namespace

Brain BrainReader::read(const std::string& name) {
    if (const auto found = known_.find(name); found != known_.end()) return found->second;
    const auto& built_ins = game_.info().brains;
    const auto built_in = built_ins.find(name);
    Brain brain{name, built_in == built_ins.end()};
    if (brain.is_file && (!path_exists(name) || is_folder(name))) {
        throw NotFound(fmt::format("the brain {} is neither a file nor built in{}", quote(name),
                                   suggest(name, collect(built_ins, [](const auto& each) { return each.first; }))));
    }
    Findings findings;
    if (brain.is_file) {
        brain.machine = fsm::read_machine_or_tree(name, workspace_, findings);
    } else if (!built_in->second.empty()) {
        brain.machine = read_embedded(game_, name, built_in->second, findings);
    }
    throw_if_errors(findings);
    return known_[name] = brain;
}

Setup standard_setup(const Game& game, BrainReader& brains, const std::string& player,
                     const std::vector<std::string>& others) {
    const GameInfo& info = game.info();
    Setup setup;
    for (const RuleSpec& rule : info.rules) setup.rules.set(rule.name, rule.standard);
    const auto read = [&](const std::string& name) { return name.empty() ? Brain{} : brains.read(name); };
    setup.player = read(player.empty() ? info.default_player : player);
    setup.others = collect(others.empty() ? std::vector{info.default_others} : others, read);
    return setup;
}

void apply_setting(const Game& game, const std::string& name, const std::string& value, Setup& setup) {
    const std::vector<RuleSpec>& rules = game.info().rules;
    std::vector<std::string> known = collect(rules, &RuleSpec::name);
    if (const auto rule = index_of(known, name)) setup.rules.set(name, parse_rule(rules[*rule], value));
    for (const fsm::MachinePtr& machine : machines_of(setup)) {
        for (const bt::Property& declared : machine->settable()) {
            if (!contains(known, declared.name)) known.push_back(declared.name);
            if (declared.name == name) setup.params.set(name, fsm::read_setting(declared, value).json());
        }
    }
    if (!contains(known, name))
        throw NotFound(quote(name) + " is neither a rule nor a brain's parameter" + suggest(name, known));
}

std::vector<fsm::MachinePtr> machines_of(const Setup& setup) {
    std::vector<fsm::MachinePtr> machines;
    for (std::size_t actor = 0; actor <= setup.others.size(); ++actor) {
        const fsm::MachinePtr& machine = setup.brain_of(actor).machine;
        if (machine && !contains(machines, machine)) machines.push_back(machine);
    }
    return machines;
}

Json save_brain(const Brain& brain) {
    Json saved = Json::object({{"name", brain.is_file ? name_of(brain.name) : brain.name}});
    const Json standalone = brain.machine ? fsm::to_standalone(*brain.machine) : Json();
    for (const auto& [key, value] : standalone.members()) saved.set(key, value);
    return saved;
}

Brain restore_brain(const Game& game, const Document& document, const Json& saved, Findings& findings) {
    const GameInfo& info = game.info();
    Brain brain{saved["name"].text(), saved.has("path")};
    const auto built_in = info.brains.find(brain.name);
    const bool is_code = built_in != info.brains.end()
                             ? built_in->second.empty()
                             : brain.name == "keys" ||
                                   (brain.name.empty() && (info.default_player.empty() || info.default_others.empty()));
    if (saved.has("trees")) {
        brain.machine = fsm::from_standalone(document, saved, game.registry().implemented(), findings);
    } else if (!is_code) {
        findings.add(rules::bad_shape, document.at(saved),
                     quote(brain.name) + " has no trees, and is not a brain of this game");
    }
    return brain;
}

}  // namespace mazekit::sim
