#pragma once

#include <map>

#include "mazekit/fsm/behaviour.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {

/// A short way to write a tree: `Sketch("Sequence", {"A", wait(1)}).under("Invert")`.
struct Sketch {
    Json json;

    Sketch(const char* type, const std::vector<Sketch>& children = {});

    /// A property.
    [[nodiscard]] Sketch with(const std::string& name, const Json& value) const;
    /// One of the item's own keys, such as `periodic`.
    [[nodiscard]] Sketch key(const std::string& name, const Json& value = true) const;
    /// Each is added inside those before it.
    [[nodiscard]] Sketch under(const Sketch& decorator) const;
    [[nodiscard]] Sketch served_by(const Sketch& service) const;
};

inline Sketch wait(double seconds) { return Sketch("Wait").with("Seconds", seconds); }
inline Sketch when(const std::string& expression) { return Sketch("Condition").with("Expression", expression); }

/// Trees, and a machine over them if one is given, as a brain that needs no files. A tree's path is its position.
fsm::MachinePtr machine_of(const std::vector<Sketch>& trees, const Json& machine, const bt::Registry& registry);

/// One agent, with the leaves A to D, the condition Flag and the services S and T, all of which log what they do. So
/// do the states L to R and U to Z.
class Rig {
public:
    explicit Rig(const Sketch& tree) : Rig({tree}, {}) {}
    Rig(const std::vector<Sketch>& trees, const Json& machine, bool observed = false);
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;
    ~Rig() = default;

    /// Sets what leaves give, as in "A+ B- C~" for success, failure and running. At first they all run.
    Rig& give(const std::string& results);
    Rig& set(const std::string& name, const Json& value);
    [[nodiscard]] Json get(const std::string& name) const;
    /// Ticks at that time. Gives such as "start A, A, halt B: success", where a bare name is a leaf's tick.
    std::string at(double seconds);
    /// One second after the last, from 0.
    std::string tick() { return at(next_); }
    [[nodiscard]] const std::string& state() const { return behaviour_.state(agent).name; }

    bool flag = true;
    bt::Agent agent;

private:
    fsm::Registry logging_registry();

    std::map<char, bt::Status> results_;
    Texts log_;
    double next_ = 0;
    fsm::Behaviour behaviour_;
};

}  // namespace mazekit::test
