#include "agent.hpp"

#include <algorithm>
#include <functional>

namespace mazekit::godot {
namespace {

/// By MazekitAgent.Status. Failure is 0 there, since that is what a typed method gives after a script error.
constexpr std::array statuses{MAZEKIT_FAILURE, MAZEKIT_SUCCESS, MAZEKIT_RUNNING, MAZEKIT_NO_TREE};

Variant bytes_from(int (*write)(const mazekit_agent*, void*, std::size_t), const mazekit_agent* agent) {
    const int size = write(agent, nullptr, 0);
    if (size == MAZEKIT_FAILED) return {};
    std::string bytes(size, '\0');
    write(agent, bytes.data(), bytes.size());
    return Variant::of_bytes(bytes);
}

Variant write_with(int (*write)(mazekit_agent*, int, const mazekit_value*), mazekit_agent* agent, const Variant& slot,
                   const Variant& value) {
    std::string text;
    const std::optional<mazekit_value> given = value.value(text);
    return given && write(agent, slot.integer(), &*given) == 0;
}

}  // namespace

Agent::Agent(std::shared_ptr<SharedBrain> shared, const Variant& node, const Variant& parent)
    : shared_(std::move(shared)), node_(node), parent_(parent) {}

bool Agent::start(std::uint64_t seed, mazekit_error& error) {
    agent_.reset(mazekit_new_agent(shared_->brain.get(), seed, this, &error));
    return agent_ != nullptr;
}

int Agent::call(mazekit_kind kind, int index, Part part) {
    const int failure = kind == MAZEKIT_CONDITION ? 0 : MAZEKIT_FAILURE;
    const Call* call = shared_->calls[kind][index][static_cast<std::size_t>(part)].get();
    const Variant& target = kind == MAZEKIT_STATE ? node_ : parent_;
    if (call == nullptr || !target.truth()) return failure;

    const std::optional<Variant> result = target.call(call->method, call->argument_addresses);
    if (!result) {
        const Variant method(call->name.c_str());
        if (node_.truth()) node_.call(Name("_refuse_call"), std::array{&method});
        return failure;
    }
    if (kind == MAZEKIT_LEAF && part == Part::tick) return status_of(*call, *result);
    return result->truth() ? 1 : 0;
}

mazekit_status Agent::status_of(const Call& call, const Variant& result) {
    const GDExtensionVariantType type = result.type();
    if (type == GDEXTENSION_VARIANT_TYPE_NIL && call.is_void) return MAZEKIT_SUCCESS;
    if (type == GDEXTENSION_VARIANT_TYPE_BOOL || type == GDEXTENSION_VARIANT_TYPE_INT) {
        const auto number = static_cast<std::size_t>(result.integer());
        if (number < statuses.size() && statuses[number] != MAZEKIT_NO_TREE) return statuses[number];
    }
    const Variant method(call.name.c_str());
    if (node_.truth()) node_.call(Name("_refuse_result"), std::array{&method, &result});
    return MAZEKIT_FAILURE;
}

Variant Agent::set_value(const Variant& slot, const Variant& value) {
    return write_with(mazekit_set, agent_.get(), slot, value);
}

Variant Agent::send(const Variant& slot, const Variant& payload) {
    return write_with(mazekit_send, agent_.get(), slot, payload);
}

Variant Agent::get_value(const Variant& slot) {
    mazekit_value value{};
    mazekit_get(agent_.get(), slot.integer(), &value);
    return Variant::of_value(value);
}

Variant Agent::set_parameter(const Variant& name, const Variant& value) {
    return set_parameter_by(name, value, std::bind_front(mazekit_set_agent_parameter, agent_.get()));
}

Variant Agent::state(const Variant& depth) {
    return mazekit_name(shared_->brain.get(), MAZEKIT_STATE, mazekit_state(agent_.get(), depth.integer()));
}

Variant Agent::random() { return mazekit_random(agent_.get()); }

Variant Agent::tick(const Variant& now) {
    const int status = mazekit_tick(agent_.get(), mazekit_time(now.number()));
    if (status == MAZEKIT_FAILED) return {};
    return static_cast<int>(std::ranges::find(statuses, status) - statuses.begin());
}

Variant Agent::halt(const Variant& now) {
    return mazekit_halt(agent_.get(), mazekit_time(now.number())) == 0 ? Variant(true) : Variant();
}

Variant Agent::record(const Variant& seconds) {
    return mazekit_record(agent_.get(), seconds.number(), 0) == 0 ? Variant(true) : Variant();
}

Variant Agent::recording() { return bytes_from(mazekit_recording, agent_.get()); }

Variant Agent::save() { return bytes_from(mazekit_save, agent_.get()); }

Variant Agent::restore(const Variant& bytes) {
    mazekit_error error;
    const std::span<char> saved = bytes.bytes();
    return mazekit_restore(agent_.get(), saved.data(), saved.size(), &error) != MAZEKIT_FAILED ? nullptr
                                                                                               : error.message;
}

Variant Agent::dropped(const Variant& index) { return mazekit_dropped(agent_.get(), index.integer()); }

}  // namespace mazekit::godot
