#include "support/sketch.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/fsm/read.hpp"
#include "mazekit/runtime/observer.hpp"

namespace mazekit::test {

Sketch::Sketch(const char* type, const std::vector<Sketch>& children) : json(Json::object({{"type", type}})) {
    if (!children.empty()) json.set("childNodes", collect(children, &Sketch::json));
}

Sketch Sketch::key(const std::string& name, const Json& value) const {
    Sketch changed = *this;
    changed.json.set(name, value);
    return changed;
}

Sketch Sketch::with(const std::string& name, const Json& value) const {
    return key("properties", Json(json["properties"]).set(name, value));
}
Sketch Sketch::under(const Sketch& decorator) const {
    return key("decorators", Json(json["decorators"]).push(decorator.json));
}
Sketch Sketch::served_by(const Sketch& service) const {
    return key("services", Json(json["services"]).push(service.json));
}

fsm::MachinePtr machine_of(const std::vector<Sketch>& trees, const Json& machine, const bt::Registry& registry) {
    Json saved = Json::object({{"trees", collect(trees, &Sketch::json)}});
    if (!machine.is_null()) saved.set("machine", machine);
    const Document document = made_document("brain", saved);
    Findings findings;
    fsm::MachinePtr read = fsm::from_standalone(document, document.root, registry.implemented(), findings);
    throw_if_errors(findings);
    return read;
}

Rig::Rig(const std::vector<Sketch>& trees, const Json& machine, bool observed)
    : behaviour_(machine_of(trees, machine, logging_registry()), logging_registry(), {}, {.observed = observed}) {
    agent = behaviour_.agent();
}

fsm::Registry Rig::logging_registry() {
    const auto logging = [this](const std::string& event) {
        return [this, event](bt::Context&) { log_.push_back(event); };
    };
    fsm::Registry registry;
    for (const std::string name : {"A", "B", "C", "D"}) {
        const auto tick = [this, name](bt::Context&) {
            log_.push_back(name);
            return results_.try_emplace(name[0], bt::Status::running).first->second;
        };
        registry.leaf(name, bt::Leaf{logging("start " + name), tick, logging("halt " + name)});
    }
    for (const std::string name : {"L", "M", "N", "O", "P", "Q", "R", "U", "V", "W", "X", "Y", "Z"})
        registry.optional_state(name, {logging("enter " + name), logging(name), logging("exit " + name)});
    registry.service("S", logging("S")).service("T", logging("T"));
    registry.condition("Flag", [this](bt::Context&) { return flag; });
    return registry;
}

Rig& Rig::give(const std::string& results) {
    for (const std::string& each : split(results, ' '))
        results_[each[0]] = static_cast<bt::Status>(std::string_view("+-~").find(each[1]));
    return *this;
}

Rig& Rig::set(const std::string& name, const Json& value) {
    expr::write(agent.blackboard, behaviour_.scope().find(name).value(), expr::Literal::of(value));
    return *this;
}

Json Rig::get(const std::string& name) const {
    return expr::literal_of(agent.blackboard[behaviour_.scope().find(name).value()], agent.blackboard).json();
}

std::string Rig::at(double seconds) {
    next_ = seconds + 1;
    fsm::Observer silent;
    bt::Context context = agent.at(bt::from_seconds(seconds));
    context.observer = &silent;
    const std::optional<bt::Status> status = behaviour_.tick(agent, context);
    std::string events = join(std::exchange(log_, {}), ", ");
    if (!status) return events;
    return events + (events.empty() ? "" : ": ") + std::string(bt::status_names[static_cast<int>(*status)]);
}

}  // namespace mazekit::test
