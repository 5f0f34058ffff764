#include "brain.hpp"

#include <functional>

#include "agent.hpp"
#include "classes.hpp"

namespace mazekit::godot {
namespace {

mazekit_kind kind_of(const Variant& kind) { return static_cast<mazekit_kind>(kind.integer()); }

template <mazekit_kind kind, Part part>
int call_game(void* agent, int index, void* /*data*/) {
    return static_cast<Agent*>(agent)->call(kind, index, part);
}

template <mazekit_kind kind>
constexpr mazekit_code whole_code{call_game<kind, Part::start>, call_game<kind, Part::tick>,
                                  call_game<kind, Part::stop>};

constexpr std::array codes_by_kind{
    whole_code<MAZEKIT_LEAF>,
    mazekit_code{.tick = call_game<MAZEKIT_CONDITION, Part::tick>},
    mazekit_code{.tick = call_game<MAZEKIT_SERVICE, Part::tick>},
    mazekit_code{.start = call_game<MAZEKIT_STATE, Part::start>, .stop = call_game<MAZEKIT_STATE, Part::stop>},
};

}  // namespace

Call::Call(const Variant& method_name, const Variant& argument_array, bool returns_nothing)
    : name(method_name.text()), method(name.c_str()), is_void(returns_nothing) {
    const std::int64_t count = argument_array.call(Name("size"))->integer();
    for (std::int64_t number = 0; number < count; ++number) {
        const Variant index(number);
        argument_addresses.push_back(&arguments.emplace_back(*argument_array.call(Name("get"), std::array{&index})));
    }
}

Variant Brain::load(const Variant& bytes) {
    mazekit_error error;
    const std::span<char> file = bytes.bytes();
    shared_ = std::make_shared<SharedBrain>();
    shared_->brain.reset(mazekit_load(file.data(), file.size(), &error));
    if (brain() == nullptr) return error.message;
    for (const mazekit_kind kind : {MAZEKIT_LEAF, MAZEKIT_CONDITION, MAZEKIT_SERVICE, MAZEKIT_STATE}) {
        for (int index = 0; mazekit_name(brain(), kind, index) != nullptr; ++index) shared_->calls[kind].emplace_back();
    }
    return {};
}

Variant Brain::name(const Variant& kind, const Variant& index) {
    return mazekit_name(brain(), kind_of(kind), index.integer());
}

Variant Brain::runs_as(const Variant& kind, const Variant& index) {
    return mazekit_runs_as(brain(), kind_of(kind), index.integer());
}

Variant Brain::property_name(const Variant& kind, const Variant& index, const Variant& number) {
    return mazekit_property_name(brain(), kind_of(kind), index.integer(), number.integer());
}

Variant Brain::property(const Variant& kind, const Variant& index, const Variant& name) {
    mazekit_value value{};
    mazekit_property(brain(), kind_of(kind), index.integer(), name.text().c_str(), &value, nullptr);
    return Variant::of_value(value);
}

Variant Brain::slot(const Variant& name) {
    mazekit_error error;
    const int slot = mazekit_slot(brain(), name.text().c_str(), &error);
    return slot != MAZEKIT_FAILED ? Variant(slot) : Variant(error.message);
}

Variant Brain::parameter_default(const Variant& name) {
    mazekit_value value{};
    mazekit_parameter_default(brain(), name.text().c_str(), &value, nullptr);
    return Variant::of_value(value);
}

Variant Brain::set_parameter(const Variant& name, const Variant& value) {
    return set_parameter_by(name, value, std::bind_front(mazekit_set_parameter, brain()));
}

Variant Brain::bind(const Variant& kind, const Variant& name) {
    mazekit_error error;
    const mazekit_code& code = codes_by_kind.at(kind.integer());
    return mazekit_bind(brain(), kind_of(kind), name.text().c_str(), &code, &error) == 0 ? nullptr : error.message;
}

Variant Brain::set_call(const Variant& kind, const Variant& index, const Variant& part, const Variant& method,
                        const Variant& arguments, const Variant& is_void) {
    SharedBrain::Parts& parts = shared_->calls.at(kind.integer()).at(index.integer());
    parts.at(part.integer()) = std::make_unique<Call>(method, arguments, is_void.truth());
    return {};
}

Variant Brain::new_agent(const Variant& seed, const Variant& node, const Variant& parent) {
    mazekit_error error;
    auto agent = std::make_unique<Agent>(shared_, node, parent);
    if (!agent->start(seed.integer(), error)) return error.message;
    return Variant::of_object(make_object(std::move(agent)));
}

}  // namespace mazekit::godot
