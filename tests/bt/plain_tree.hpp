#pragma once

#include <map>
#include <utility>

#include "mazekit/bt/context.hpp"
#include "mazekit/core/ranges.hpp"
#include "support/sandbox.hpp"
#include "support/sketch.hpp"

namespace mazekit::test {

/// The semantics of trees written the obvious way, with a node's state inside the node, to hold the compiler to. It
/// logs as a Rig does.
class PlainTree {
public:
    using Status = bt::Status;

    struct World {
        std::map<std::string, Status> results;
        bool flag = true;
        double now = 0;
        Texts log;
    };

    explicit PlainTree(const Json& item) : item_(item) {
        for (const char* wrappers : {"decorators", "services"}) {
            Json::Array rest = item[wrappers].items();
            if (rest.empty()) continue;
            item_ = rest.front();
            rest.erase(rest.begin());
            children_.emplace_back(Json(item).set(wrappers, rest));
            return;
        }
        for (const Json& child : item["childNodes"].items()) children_.emplace_back(child);
    }

    Status tick(World& world) {
        if (!is_running_)
            progress_ = {world.now + item_["firstTickTime"].number(), std::vector<bool>(children_.size())};
        const Status status = step(world);
        is_running_ = status == Status::running;
        return status;
    }

    void halt(World& world) {
        if (!std::exchange(is_running_, false)) return;
        if (type() == "Cooldown") ready_at_ = world.now + property("Seconds");
        if (world.results.contains(type())) world.log.push_back("halt " + type());
        halt_children(world);
    }

private:
    struct Progress {
        double time = 0;  ///< of entry, or when a service is due
        std::vector<bool> finished;
        std::size_t count = 0;
    };

    [[nodiscard]] const std::string& type() const { return item_["type"].text(); }
    [[nodiscard]] double property(const char* name) const { return item_["properties"][name].number(); }

    Status halt_children(World& world, std::size_t from = 0, Status result = Status::failure) {
        for (; from < children_.size(); ++from) children_[from].halt(world);
        return result;
    }

    Status step(World& world) {
        if (type().ends_with("Sequence")) return in_order(world, Status::success);
        if (type().ends_with("Selector")) return in_order(world, Status::failure);
        if (type() == "Parallel")
            return together(world,
                            item_["properties"]["Policy"] == Json("RequireOne") ? Status::failure : Status::success);
        if (!children_.empty()) return wrap(world, children_[0]);
        if (type() == "Wait")
            return world.now - progress_.time >= property("Seconds") ? Status::success : Status::running;
        if (!is_running_) world.log.push_back("start " + type());
        world.log.push_back(type());
        return world.results.at(type());
    }

    Status in_order(World& world, Status goes_on) {
        std::size_t& child = progress_.count;
        for (child = type().starts_with("Reactive") ? 0 : child; child < children_.size(); ++child) {
            if (const Status status = children_[child].tick(world); status != goes_on)
                return halt_children(world, child + 1, status);
        }
        return goes_on;
    }

    Status together(World& world, Status needed) {
        for (std::size_t child = 0; child < children_.size(); ++child) {
            const Status status = progress_.finished[child] ? needed : children_[child].tick(world);
            if (status != needed && status != Status::running) return halt_children(world, 0, status);
            progress_.finished[child] = status == needed;
        }
        return contains(progress_.finished, false) ? Status::running : needed;
    }

    Status wrap(World& world, PlainTree& inner) {
        if ((type() == "Flag" || type() == "Cooldown") && (!is_running_ || item_["periodic"].boolean())) {
            const bool holds = type() == "Flag" ? world.flag : world.now >= ready_at_;
            if (holds == item_["inverseCheckCondition"].boolean()) {
                halt(world);
                return Status::failure;
            }
        }
        if (type() == "TimeLimit" && is_running_ && world.now - progress_.time >= property("Seconds"))
            return halt_children(world);
        if (type() == "S" && world.now >= progress_.time) {
            world.log.emplace_back("S");
            progress_.time = world.now + item_["timeBetweenTicks"].number();
        }
        const Status status = inner.tick(world);
        return status == Status::running ? status : after(status == Status::success, world.now);
    }

    Status after(bool succeeded, double now) {
        if (type() == "Cooldown") ready_at_ = now + property("Seconds");
        const bool repeats = type() == (succeeded ? "Loop" : "Retry");
        if (repeats && static_cast<double>(++progress_.count) != property("Count")) return Status::running;
        return bt::status_of(type() == "Success" || (type() != "Failure" && succeeded != (type() == "Invert")));
    }

    Json item_;
    std::vector<PlainTree> children_;
    bool is_running_ = false;
    Progress progress_;
    double ready_at_ = 0;
};

/// Gives the leaves and the flag the same random results in both.
inline void choose_results(Random& random, PlainTree::World& world, Rig& rig) {
    for (const std::string leaf : {"A", "B", "C", "D"}) {
        const std::uint32_t result = std::min(random.pick(4), 2U);
        world.results[leaf] = static_cast<bt::Status>(result);
        rig.give(leaf + "+-~"[result]);
    }
    rig.flag = world.flag = random.pick(5) > 0;
}

}  // namespace mazekit::test
