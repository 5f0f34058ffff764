#pragma once

#include <atomic>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "mazekit/bt/tree.hpp"
#include "mazekit/owl/pattern.hpp"
#include "mazekit/owl/project.hpp"

namespace mazekit::owl {

/// Judges values against the properties of one project. Threads can share it.
class ValueRules {
public:
    explicit ValueRules(const Project& project);

    /// "string", "number", "bool" or "enum", through a custom type if need be; empty if the type is unknown.
    [[nodiscard]] std::string_view basic_type(const Json& property) const;

    /// Reports `rule` at `spot` if the property does not allow the value.
    void check(const Json& property, const Json& value, const Rule& rule, const Spot& spot, Findings& findings) const;

    /// The same rules, for a value that is not known yet.
    [[nodiscard]] bt::Allowed allowed(const Json& property) const;

    /// Reports the mistakes in the project's `types`.
    void check_custom_types(Findings& findings) const;

private:
    struct CustomType {
        Json written;
        std::optional<Pattern> pattern;
        /// A pattern that gave up once is not tried again: a thousand values would make a hang of it after all.
        mutable std::atomic<bool> is_too_slow = false;
    };

    /// What the value must be, and the part of the property that says so.
    struct Demand {
        std::string text;
        const Json* source;
    };

    [[nodiscard]] std::optional<Demand> unmet_demand(const Json& property, const Json& value, Findings& findings) const;

    [[nodiscard]] bool is_listed(const Json& value, const Json& values) const;

    const Project& project_;
    std::map<const Json::Array*, std::set<std::string>> long_lists_;  ///< of enums, which heirs share
    std::map<std::string, CustomType, std::less<>> custom_;
};

}  // namespace mazekit::owl
