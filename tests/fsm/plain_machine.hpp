#pragma once

#include <map>
#include <optional>

#include "bt/plain_tree.hpp"
#include "mazekit/expr/expression.hpp"

namespace mazekit::test {

/// The semantics of nested machines written the obvious way, straight from their JSON. It logs as a Rig does.
class PlainMachine {
public:
    /// A state's tree is named by its position in `trees`.
    explicit PlainMachine(Json machine, const std::vector<Json>& trees = {}) : machine_(std::move(machine)) {
        add_states(machine_, {}, trees);
    }

    std::map<std::string, Json> values;
    Texts active;  ///< from the outside in
    std::map<std::string, std::string> last_child;

    std::optional<bt::Status> tick(PlainTree::World& world) {
        if (active.empty()) {
            assign(machine_["set"]);
            enter(machine_["initial"].text(), world);
        }
        if (const Json* transition = first_open(world)) take(*transition, world);
        for (const std::string& state : active) world.log.push_back(state);
        if (trees_.contains(active.back())) status_ = trees_.at(active.back()).tick(world);
        for (const std::string& event : machine_["events"].texts()) values.erase(event);
        return status_;
    }

    /// With the state by whose time each is judged.
    [[nodiscard]] std::vector<std::pair<const Json*, std::string>> tried() const {
        std::vector<std::pair<const Json*, std::string>> all;
        const auto add_any = [&](const Json& owner) {
            for (const Json& each : owner["any"].items()) {
                if (!contains(active, each["to"].text())) all.emplace_back(&each, active.back());
            }
        };
        add_any(machine_);
        for (const std::string& state : active) {
            for (const Json& each : written_.at(state)["transitions"].items()) all.emplace_back(&each, state);
            add_any(written_.at(state));
        }
        return all;
    }

    const Json* first_open(const PlainTree::World& world) {
        for (const auto& [transition, clock] : tried()) {
            if (!transition->has("when") ||
                evaluate((*transition)["when"].text(), world.now - entered_[clock]).boolean())
                return transition;
        }
        return nullptr;
    }

    void take(const Json& transition, PlainTree::World& world) {
        if (trees_.contains(active.back())) trees_.at(active.back()).halt(world);
        const std::string& target = transition["to"].text();
        while (!active.empty() && !contains(around.at(target), active.back())) {
            world.log.push_back("exit " + active.back());
            active.pop_back();
        }
        assign(transition["set"]);
        for (std::size_t depth = active.size(); depth < around.at(target).size(); ++depth)
            activate(around.at(target)[depth], world);
        enter(target, world);
    }

    void enter(const std::string& state, PlainTree::World& world) {
        activate(state, world);
        const Json& written = written_.at(state);
        if (!written.has("states")) return;
        const bool remembers = written["history"].boolean() && last_child.contains(state);
        enter(std::string(remembers ? last_child[state] : written["initial"].text()), world);
    }

    std::map<std::string, Texts> around;  ///< each state's ancestors, from the outside in

private:
    void add_states(const Json& outer, Texts path, const std::vector<Json>& trees) {
        for (const auto& [name, written] : outer["states"].members()) {
            written_[name] = written;
            around[name] = path;
            if (written.has("tree")) trees_.emplace(name, trees.at(std::stoul(written["tree"].text())));
            path.push_back(name);
            add_states(written, path, trees);
            path.pop_back();
        }
    }

    void activate(const std::string& state, PlainTree::World& world) {
        if (!active.empty() && written_[active.back()]["history"].boolean()) last_child[active.back()] = state;
        active.push_back(state);
        entered_[state] = world.now;
        status_.reset();
        assign(written_[state]["set"]);
        world.log.push_back("enter " + state);
    }

    void assign(const Json& set) {
        for (const auto& [name, text] : set.members()) values[name] = evaluate(text.text(), 0);
    }

    [[nodiscard]] Json evaluate(const std::string& text, double state_time) const {
        std::map<std::string, Json> all = values;
        all["state_time"] = state_time;
        all["succeeded"] = status_ == bt::Status::success;
        all["failed"] = status_ == bt::Status::failure;
        expr::Scope scope;
        const expr::Expression expression(text, scope);
        expr::Blackboard blackboard = scope.blackboard();
        for (const expr::Scope::Name& name : scope.names())
            expr::write(blackboard, *scope.find(name.text), expr::Literal::of(all[name.text]));
        return expr::literal_of(expression.evaluate(blackboard), blackboard).json();
    }

    Json machine_;
    std::map<std::string, Json> written_;
    std::map<std::string, PlainTree> trees_;
    std::map<std::string, double> entered_;
    std::optional<bt::Status> status_;
};

}  // namespace mazekit::test
