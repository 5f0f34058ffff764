#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/core/document.hpp"
#include "mazekit/expr/literal.hpp"
#include "mazekit/expr/syntax.hpp"

namespace mazekit::aitest {

/// A value for one of TestFile::names, or a result for one of TestFile::stubs.
struct Entry {
    std::size_t name = 0;
    expr::Literal value;
    Spot spot;
};

struct Expectation {
    std::optional<std::string> status;
    std::optional<std::string> state;
    std::optional<std::vector<std::string>> events;
    std::vector<Entry> blackboard;
};

struct Step {
    std::vector<Entry> set;
    std::vector<Entry> stubs;
    std::uint32_t repeat = 1;
    std::vector<std::size_t> always;  ///< in TestFile::always
    Expectation expect;
    Spot spot;
};

inline constexpr std::uint32_t longest_repeat = 1'000'000;

/// For each name, the entries to choose among.
struct Exploration {
    std::vector<std::vector<Entry>> set;
    std::vector<std::vector<Entry>> stubs;
    std::optional<std::uint64_t> ticks;
};

struct Case {
    std::string name;  ///< no other case of its file has it
    Spot spot;
    std::uint64_t seed = 1;
    std::vector<std::size_t> always;
    std::vector<Step> steps;
    std::optional<Exploration> explore;  ///< in place of steps
};

/// The cases of a *.test.json.
struct TestFile {
    struct Name {
        std::string text;
        Spot first_use;
    };

    double dt = 0;
    std::uint64_t seed = 1;   ///< of the cases that give none
    std::vector<Name> names;  ///< on the blackboard
    std::vector<Name> stubs;
    std::vector<expr::Formula> always;
    std::vector<Case> cases;
};

/// The document must have a test file's shape. If this adds errors, no case can run.
TestFile read_test_file(const Document& document, Findings& findings);

/// What is set, stubbed and repeated, as a file would have it.
Json steps_json(const std::vector<Step>& steps, const TestFile& file);

}  // namespace mazekit::aitest
