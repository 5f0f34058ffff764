#pragma once

#include <mazekit/runtime.h>

#include <functional>
#include <list>
#include <memory>

#include "mazekit/fsm/compile.hpp"
#include "support/sketch.hpp"

namespace mazekit::test {

inline std::string brain_file(const std::vector<Sketch>& trees, const Json& machine = {}) {
    return fsm::compile_to_file(*machine_of(trees, machine, {}), {});
}

/// A game that has a brain through the C API. All its code logs what it does, in the words of a Rig.
class Engine {
public:
    using Agent = std::unique_ptr<mazekit_agent, decltype(&mazekit_free_agent)>;

    explicit Engine(const std::string& file)
        : brain_(mazekit_load(file.data(), file.size(), &error), mazekit_free_brain) {}

    [[nodiscard]] mazekit_brain* brain() const { return brain_.get(); }

    /// `result` is what its tick gives.
    int bind(mazekit_kind kind, const std::string& name, std::function<int()> result = [] { return MAZEKIT_RUNNING; }) {
        const bool is_state = kind == MAZEKIT_STATE;
        Bound& bound =
            bound_.emplace_back(Bound{(is_state ? "enter " : "start ") + name, kind == MAZEKIT_CONDITION ? "" : name,
                                      (is_state ? "exit " : "halt ") + name, std::move(result)});
        mazekit_code code{[](void* host, int, void* data) { return log(host, static_cast<Bound*>(data)->start); },
                          [](void* host, int, void* data) {
                              log(host, static_cast<Bound*>(data)->tick);
                              return static_cast<Bound*>(data)->result();
                          },
                          [](void* host, int, void* data) { return log(host, static_cast<Bound*>(data)->stop); },
                          &bound};
        if (kind == MAZEKIT_CONDITION || kind == MAZEKIT_SERVICE) code.start = code.stop = nullptr;
        return mazekit_bind(brain(), kind, name.c_str(), &code, &error);
    }

    Agent agent() { return {mazekit_new_agent(brain(), 1, this, &error), mazekit_free_agent}; }
    int slot(const char* name) { return mazekit_slot(brain(), name, &error); }

    /// Such as "start A, A, halt B: success".
    std::string tick(const Agent& agent, double seconds) {
        const int status = mazekit_tick(agent.get(), bt::from_seconds(seconds));
        std::string events = std::exchange(log_, {});
        if (status == MAZEKIT_NO_TREE) return events;
        return events + (events.empty() ? "" : ": ") + std::string(bt::status_names.at(status));
    }

    static std::string save(const Agent& agent) {
        std::string bytes(mazekit_save(agent.get(), nullptr, 0), '\0');
        mazekit_save(agent.get(), bytes.data(), bytes.size());
        return bytes;
    }

    int restore(const Agent& agent, const std::string& bytes) {
        return mazekit_restore(agent.get(), bytes.data(), bytes.size(), &error);
    }

    [[nodiscard]] std::string message() const { return error.message; }

    mazekit_error error{};

private:
    struct Bound {
        std::string start, tick, stop;
        std::function<int()> result;
    };

    static int log(void* host, const std::string& event) {
        std::string& events = static_cast<Engine*>(host)->log_;
        events += (events.empty() || event.empty() ? "" : ", ") + event;
        return 0;
    }

    std::unique_ptr<mazekit_brain, decltype(&mazekit_free_brain)> brain_;
    std::list<Bound> bound_;
    std::string log_;
};

}  // namespace mazekit::test
