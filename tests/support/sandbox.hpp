#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <string>
#include <vector>

#include "mazekit/core/document.hpp"

namespace mazekit::test {

using Texts = std::vector<std::string>;

/// How many seeded cases a long property test tries. It is a quarter under the sanitizers, which are ten times as slow.
inline int rounds(int usual) { return std::getenv("ASAN_OPTIONS") != nullptr ? usual / 4 : usual; }

struct Output {
    int exit = 0;
    std::string out;
    std::string err;

    [[nodiscard]] Json json() const;
    /// In stdout or stderr.
    [[nodiscard]] bool says(const std::string& text) const;
    /// Those of a JSON report, each as "rule file:line:column".
    [[nodiscard]] Texts findings() const;
};

/// A new folder, which is the working folder until this is destroyed. The built tools are on its commands' PATH, and
/// $SAMPLES is the samples folder.
class Sandbox {
public:
    Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

private:
    std::string path_;
    std::string previous_;
};

void write(const std::string& path, const std::string& text);
std::string read(const std::string& path);

/// By a shell, in the current Sandbox.
Output run(const std::string& command);

/// The test fails unless it is JSON.
Json json(const std::string& text);

/// Each as "rule line:column".
Texts places(const Findings& findings);
Texts rules_of(const Findings& findings);
/// Joined by line breaks.
std::string messages(const Findings& findings);

inline bool has(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

std::string repeated(const std::string& text, std::size_t times);

/// From the project's root.
std::string source_path(const std::string& path);

}  // namespace mazekit::test

template <>
struct doctest::StringMaker<mazekit::test::Texts> {
    static String convert(const mazekit::test::Texts& texts) { return to_text(mazekit::Json::array_of(texts)).c_str(); }
};

template <>
struct doctest::StringMaker<mazekit::Json> {
    static String convert(const mazekit::Json& json) { return to_text(json).c_str(); }
};

template <>
struct doctest::StringMaker<std::string> {
    static String convert(const std::string& text) { return text.c_str(); }
};
