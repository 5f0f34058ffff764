#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "mazekit/bt/tree.hpp"
#include "mazekit/runtime/api.hpp"

namespace mazekit::bt {

/// Gives trees their parameters' values. Each use of a tree becomes a copy in which `params` holds the values, no
/// `{{ }}` is left, and each subtree is such a use too. Its items keep their ids, and uses with the same values are
/// one.
class MAZEKIT_API TreeUses {
public:
    /// `outer` is the machine's parameters, of which one with no value may be anything. `settings` replace the defaults
    /// of the trees' own. With `traces`, each value that a setting would change has its Property::parameter, and uses
    /// that differ in those are kept apart.
    TreeUses(Properties outer, Properties settings, bool traces = false);

    /// `tree` is of a linked forest, and `passed` may hold a `{{ }}` of the machine's. The result is the tree itself if
    /// it has no parameters, and otherwise lasts as long as this object. A value that its property refuses is an error
    /// at the place that passes it.
    const Tree* use(const Tree& tree, const Properties& passed, Findings& findings);

    [[nodiscard]] const Properties& outer() const { return outer_; }

private:
    const Tree* find_or_copy(const Tree& tree, const Properties& passed);
    void fill_in(Item& item, Findings& findings);
    /// Whether the placeholder now has its value. `own` hides the machine's parameters.
    bool fill_in(Property& property, const Properties& own, expr::Origin origin, Findings& findings) const;

    Properties outer_;
    Properties settings_;
    bool traces_;
    std::deque<Tree> uses_;
    std::size_t finished_ = 0;  ///< how many of them are filled in
    std::map<std::pair<const Tree*, std::string>, const Tree*> by_values_;
};

/// Reports a parameter that is a number or a truth in quotes, where the expression would take it for one.
MAZEKIT_API void check_quoted(const expr::Formula& formula, const Properties& params, Findings& findings);

}  // namespace mazekit::bt
