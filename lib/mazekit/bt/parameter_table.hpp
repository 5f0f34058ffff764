#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "mazekit/bt/tree.hpp"
#include "mazekit/expr/expression.hpp"
#include "mazekit/runtime/program.hpp"

namespace mazekit::bt {

/// Works out, as a file is compiled, where each parameter is read and which values a game may give it. It knows only
/// those that are declared, so with none it leaves every value a constant.
class ParameterTable {
public:
    /// `all` is whatever a setting can change, where a name may come twice, and `outer` is the machine's, traced.
    void declare(const Properties& all, const Properties& outer);

    /// The slot that has the property's value, or `none` if that is a constant. The property may be null.
    runtime::Slot slot_of(const Property* property, expr::Scope& scope);

    /// The row of the parameter that gave the property its value, or `none`.
    [[nodiscard]] runtime::Index index_of(const Property& property) const;

    /// With the parameters in it bound. `own` are its tree's, which hide the machine's.
    expr::Expression expression(const expr::Formula& formula, const Properties& own, expr::Scope& scope);

    /// Narrows each parameter to what the item's properties that it gives allow.
    void note_uses(const Item& item);

    /// Gives the program its parameters, and its names with their first values. The scope must gain no name afterwards.
    void finish(expr::Scope& scope, runtime::Program& program);

private:
    struct Row {
        runtime::Parameter parameter;
        expr::Literal standard;
        Allowed allowed;
        std::vector<std::pair<expr::Literal, runtime::Slot>> slots;  ///< by default value
    };

    static void narrow(Row& row, const Allowed& allowed);
    static void note_built_in(Row& row, const Item& item, const Property& property);

    Properties outer_;
    std::vector<Row> rows_;
    std::map<std::string, runtime::Index> indices_;
};

}  // namespace mazekit::bt
