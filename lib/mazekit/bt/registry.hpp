#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "mazekit/bt/arguments.hpp"
#include "mazekit/bt/context.hpp"
#include "mazekit/expr/expression.hpp"
#include "mazekit/runtime/api.hpp"

namespace mazekit::bt {

/// Reads one item's properties as its tree is compiled. A value that is missing or wrong is a located error.
class MAZEKIT_API Binding : public PropertyReader {
public:
    Binding(const Item& item, expr::Scope& scope, Findings& findings)
        : PropertyReader(item, findings), item_(item), scope_(scope) {}

    [[nodiscard]] const Item& item() const { return item_; }
    [[nodiscard]] bool has(std::string_view property) const { return item_.property(property) != nullptr; }

    Time time(std::string_view property) { return duration_of(number(property, 0)); }
    expr::Expression expression(std::string_view property) { return expression(formula(property)); }
    /// With its tree's parameters as constants.
    expr::Expression expression(const expr::Formula& formula);

    /// The slot of the blackboard name that the property holds.
    expr::Slot reads(std::string_view property);
    expr::Slot writes(std::string_view property);

private:
    const Item& item_;
    expr::Scope& scope_;
};

/// What a brain is compiled for. The defaults suit a game.
struct CompileOptions {
    /// Tells the context's observer all that happens. A brain that is not observed pays nothing for this.
    bool observed = false;
    /// For a test. If set, the brain is observed, the observer can stub its leaves and conditions, types need no code,
    /// and a machine's parameters are on the blackboard. It says whether a childless composite or a subtree is ever
    /// stubbed too; while it is, it is a leaf.
    std::function<bool(const Item&)> is_stubbed;
    /// For a file, whose game binds its code later: every type that does not run as a built-in is the game's.
    bool for_file = false;
    /// The parameters are slots that can be set, as they always are in a file; see runtime/parameters.hpp.
    bool keeps_parameters = false;

    [[nodiscard]] bool is_observed() const { return observed || is_stubbed; }
};

/// A game's own leaves, conditions and services, by type name. Each is a function of a Context, or a function of a
/// Binding that makes one for each item of the type. Agents share these functions, so state belongs on the blackboard
/// or in the host.
class MAZEKIT_API Registry {
public:
    template <class Code>
    Registry& leaf(const std::string& type, Code code) {
        leaves[type] = [made = maker(std::move(code))](Binding& binding) { return as_leaf(made(binding)); };
        return *this;
    }

    template <class Code>
    Registry& condition(const std::string& type, Code code) {
        conditions[type] = maker(std::move(code));
        return *this;
    }

    template <class Code>
    Registry& service(const std::string& type, Code code) {
        services[type] = maker(std::move(code));
        return *this;
    }

    /// The registry must outlive the result.
    [[nodiscard]] Implemented implemented() const;

    /// Of that kind, sorted.
    [[nodiscard]] std::vector<std::string> names(Kind kind) const;

    std::map<std::string, std::function<Leaf(Binding&)>> leaves;
    std::map<std::string, std::function<Test(Binding&)>> conditions;
    std::map<std::string, std::function<Action(Binding&)>> services;

private:
    template <class Code>
    static auto maker(Code code) {
        if constexpr (std::is_invocable_v<Code, Binding&>) {
            return code;
        } else {
            return [code = std::move(code)](Binding& /*binding*/) { return code; };
        }
    }

    template <class Code>
    static Leaf as_leaf(Code code) {
        if constexpr (std::is_same_v<Code, Leaf>) {
            return code;
        } else {
            return {.tick = std::move(code)};
        }
    }
};

}  // namespace mazekit::bt
