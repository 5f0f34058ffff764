#pragma once

#include <map>
#include <string>
#include <vector>

#include "mazekit/aitest/test_file.hpp"
#include "mazekit/runtime/program.hpp"
#include "mazekit/why/rerun.hpp"

namespace mazekit::why {

/// Says what a recorded game did in the terms of a test: values that are set, and stubs.
class Script {
public:
    /// A test sets values only between ticks, has one answer for a label in each, and ticks at an even pace. These are
    /// the ways to make up for that.
    struct Style {
        bool writes_early = false;  ///< what the game's code wrote in a tick is set before that tick, and not after it
        bool stubs_chance = false;  ///< each RandomChance is stubbed with what it drew
        bool keeps_time = false;    ///< a long tick is repeated
    };

    /// The first three must outlive this. Parameters that a test can set only once are as at the moment `settled`.
    Script(const Recorded& recorded, const Rerun& rerun, const std::vector<Moment>& moments, std::size_t settled);

    /// With the names and stubs that the steps refer to.
    [[nodiscard]] const aitest::TestFile& file() const { return file_; }

    /// The parameters, the first values, and a stub for all of the game's code.
    [[nodiscard]] aitest::Step opening() const;
    /// All the values and answers of that moment.
    [[nodiscard]] aitest::Step step(std::size_t index, Style style) const;
    /// The values that the brain had given itself before that moment.
    [[nodiscard]] std::vector<aitest::Entry> memory(std::size_t index) const;
    /// From that moment up to the last, which is left out.
    [[nodiscard]] std::vector<aitest::Step> steps(std::size_t first, double dt, Style style) const;
    /// Values and answers among which to look for a way to a state.
    [[nodiscard]] aitest::Exploration choices() const;

    [[nodiscard]] bool is_event(std::size_t name) const;
    /// Takes out whatever sets what is so already, and joins each step that is left empty to the one before. The last
    /// step stays apart.
    void tidy(std::vector<aitest::Step>& steps) const;

private:
    /// A parameter that any step can set.
    struct Tunable {
        std::size_t name = 0;
        const runtime::Parameter* parameter = nullptr;
        expr::Literal usual;    ///< while the game has not set it
        std::size_t since = 0;  ///< the first moment at which it is set
    };

    void add_parameters(const Recorded& recorded, std::size_t settled);
    [[nodiscard]] std::vector<expr::Literal> choices_for(expr::Slot slot) const;

    const Rerun& rerun_;
    const std::vector<Moment>& moments_;
    const runtime::Program& program_;
    aitest::TestFile file_;
    std::vector<expr::Slot> given_;          ///< by the game; a slot is also a name's place in the file
    std::vector<aitest::Entry> parameters_;  ///< of the first step
    std::vector<Tunable> tunables_;
    std::map<std::string, std::size_t> stubs_;
    std::vector<aitest::Entry> first_stubs_;
};

/// `over` replaces the entries that have its names.
void overlay(std::vector<aitest::Entry>& entries, const std::vector<aitest::Entry>& over);

}  // namespace mazekit::why
