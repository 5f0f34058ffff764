#pragma once

#include <string>
#include <vector>

namespace mazekit::report {

struct TestCase {
    std::string file;
    std::string name;     ///< within the file; may be empty
    std::string failure;  ///< one line; empty if it passed
    std::string kind;
    std::string details;
    std::string output;
    std::string title;  ///< stands for the file in the test's name, if given
    bool skipped = false;
};

/// JUnit XML. Each test's name holds its file, and is made unique, since CI servers merge tests of one name.
std::string junit(const std::string& suite, const std::vector<TestCase>& cases);

}  // namespace mazekit::report
