#include "mazekit/map/model/query.hpp"

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/expr/expression.hpp"
#include "mazekit/map/model/text_functions.hpp"

namespace mazekit::map {

struct Query::Compiled {
    explicit Compiled(expr::Formula read) : formula(std::move(read)), expression(formula, scope) {
        for (const expr::TextCall& call : formula.syntax.calls) {
            arguments.push_back(collect(call.arguments, [&](const expr::Syntax& argument) {
                return std::make_unique<Compiled>(expr::Formula{{}, argument, formula.spot});
            }));
        }
        for (const std::string& name : formula.syntax.names) add_names_read_by(name);
    }

    [[nodiscard]] std::optional<std::size_t> find_call(const std::string& name) const {
        return index_of(formula.syntax.calls, name, &expr::TextCall::name);
    }

    void add_names_read_by(const std::string& name) {
        const std::optional<std::size_t> call = find_call(name);
        if (!call) {
            if (!contains(names, name)) names.push_back(name);
            return;
        }
        for (const auto& argument : arguments[*call]) {
            for (const std::string& inner : argument->names) add_names_read_by(inner);
        }
    }

    [[nodiscard]] Json look_up(const std::string& name, const Values& values) const {
        const std::optional<std::size_t> call = find_call(name);
        if (!call) return values(name);
        const auto value = [&](const auto& argument) { return argument->evaluate(values); };
        return call_function(formula.syntax.calls[*call].function, collect(arguments[*call], value));
    }

    [[nodiscard]] expr::Blackboard blackboard(const Values& values) const {
        expr::Blackboard board = scope.blackboard();
        for (expr::Slot slot = 0; slot < scope.names().size(); ++slot)
            expr::write(board, slot, expr::Literal::of(look_up(scope.names()[slot].text, values)));
        return board;
    }

    [[nodiscard]] Json evaluate(const Values& values) const {
        const expr::Blackboard board = blackboard(values);
        if (expression.meets_unset(board)) return {};
        return expr::literal_of(expression.evaluate(board), board).json();
    }

    expr::Formula formula;
    std::vector<std::string> names;  ///< with those inside calls, and not the calls themselves
    expr::Scope scope;
    expr::Expression expression;
    std::vector<std::vector<std::unique_ptr<Compiled>>> arguments;  ///< of each of the formula's calls
};

Query::Query(const Document& document, const Json& text, Findings& findings)
    : compiled_(std::make_shared<Compiled>(expr::read_formula(text.is_string() ? text.text() : to_text(text),
                                                              document.at(text), expr::Origin::legend, findings))) {}

const std::string& Query::text() const { return compiled_->expression.text(); }
const std::vector<std::string>& Query::names() const { return compiled_->names; }

bool Query::holds(const Values& values) const { return compiled_->expression.holds(compiled_->blackboard(values)); }

Json Query::evaluate(const Values& values) const { return compiled_->evaluate(values); }

std::optional<bool> Query::decide(const Values& values) const {
    const expr::Blackboard blackboard = compiled_->blackboard(values);
    if (compiled_->expression.meets_unset(blackboard)) return std::nullopt;
    return compiled_->expression.holds(blackboard);
}

std::string Query::describe(const Values& values) const {
    const auto with_value = [&](const std::string& name) {
        const Json value = values(name);
        return name + (value.is_null() ? " unset" : " = " + brief(value));
    };
    return join(collect(names(), with_value), ", ");
}

std::vector<std::pair<std::string, std::string>> Query::texts_sought() const {
    std::vector<std::pair<std::string, std::string>> sought;
    const auto& [terms, names, texts, calls] = compiled_->formula.syntax;
    for (const expr::Term& term : terms) {
        if (term.op != expr::Operator::equal) continue;
        for (const auto& [name, text] : {std::pair(term.left, term.right), std::pair(term.right, term.left)}) {
            if (terms[name].op == expr::Operator::name && terms[text].value.is_text())
                sought.emplace_back(names[terms[name].left], texts[terms[text].value.text_index()]);
        }
    }
    return sought;
}

}  // namespace mazekit::map
