#include "mazekit/sim/trace_diff.hpp"

#include <fmt/format.h>

#include <utility>

#include "mazekit/bt/description.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::sim {
namespace {

/// Narrows two values that differ down to the first part of them that does.
void narrow(const Json& a, const Json& b, Parting& parting) {
    const auto descend = [&](const std::string& step, const Json& in_a, const Json& in_b) {
        const bool is_index = step.starts_with('[');
        if (is_index && !parting.field.empty()) {
            parting.field += step;
        } else {
            parting.actor += (parting.actor.empty() ? "" : ".") + std::exchange(parting.field, step);
        }
        narrow(in_a, in_b, parting);
    };
    if (a.is_object() && b.is_object()) {
        for (const Json* side : {&a, &b}) {
            for (const auto& [key, value] : side->members()) {
                if (a[key] != b[key] || a.has(key) != b.has(key)) return descend(key, a[key], b[key]);
            }
        }
    }
    for (std::size_t i = 0; i < a.items().size() && a.items().size() == b.items().size(); ++i) {
        if (a.items()[i] != b.items()[i]) return descend(fmt::format("[{}]", i), a.items()[i], b.items()[i]);
    }
    parting.a = brief(a);
    parting.b = brief(b);
}

}  // namespace

std::optional<TraceParting> find_parting(const TraceSource& a, const TraceSource& b) {
    for (Tick row = 1;; ++row) {
        const std::optional<Json> ours = a(), theirs = b();
        if (!ours && !theirs) return std::nullopt;
        if (ours && theirs && *ours == *theirs) continue;

        const Json& any = ours ? *ours : *theirs;
        Parting parting{parse_integer<Tick>(any["tick"].spelling()).value_or(row)};
        if (ours && theirs) {
            narrow(*ours, *theirs, parting);
            if (parting.actor.empty() && any["actor"] == (*theirs)["actor"]) parting.actor = bt::shown(any["actor"]);
        } else {
            parting = {parting.tick, {}, "the trace", ours ? "goes on" : "has ended", theirs ? "goes on" : "has ended"};
        }
        return TraceParting{parting, ours.value_or(Json()), theirs.value_or(Json())};
    }
}

}  // namespace mazekit::sim
