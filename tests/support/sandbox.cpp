#include "support/sandbox.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "mazekit/core/markup.hpp"
#include "mazekit/core/output.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/process/child.hpp"

namespace mazekit::test {

namespace fs = std::filesystem;

Json Output::json() const { return test::json(out); }

bool Output::says(const std::string& text) const { return has(out + err, text); }

Texts Output::findings() const {
    return collect(json()["diagnostics"].items(), [](const Json& found) {
        return fmt::format("{} {}:{}:{}", found["rule"].text(), found["file"].text(), found["line"].spelling(),
                           found["column"].spelling());
    });
}

Sandbox::Sandbox() : path_(fs::temp_directory_path() / "mazekit-XXXXXX"), previous_(fs::current_path()) {
    REQUIRE(::mkdtemp(path_.data()) != nullptr);
    fs::current_path(path_);
    ::setenv("XDG_CACHE_HOME", (path_ + "/.cache").c_str(), 1);
}

Sandbox::~Sandbox() {
    std::error_code ignored;
    fs::current_path(previous_, ignored);
    fs::remove_all(path_, ignored);
}

void write(const std::string& path, const std::string& text) {
    make_folder(folder_of(path));
    write_file(path, text, Replace::anything);
}

std::string read(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

Output run(const std::string& command) {
    Output output;
    const char* other_tools = std::getenv("MAZEKIT_BIN");
    const std::string line =
        fmt::format("PATH={}:$PATH SAMPLES={}; {}", shell_word(other_tools != nullptr ? other_tools : MAZEKIT_BIN),
                    shell_word(source_path("samples")), command);
    const process::Ending ending = process::run({{"sh", "-c", line},
                                                 "",
                                                 [&](std::string_view bytes) { output.out += bytes; },
                                                 [&](std::string_view bytes) { output.err += bytes; }},
                                                process::Seconds(300));
    output.exit = ending.how == process::Ending::How::exited ? ending.code : -1;
    return output;
}

Json json(const std::string& text) {
    const std::optional<Json> parsed = parse_json(text);
    REQUIRE_MESSAGE(parsed.has_value(), "not JSON: ", text);
    return *parsed;
}

Texts places(const Findings& findings) {
    return collect(findings.sorted(), [](const Diagnostic& found) {
        return fmt::format("{} {}:{}", found.rule.id, found.location.line, found.location.column);
    });
}

Texts rules_of(const Findings& findings) {
    return collect(findings.sorted(), [](const Diagnostic& found) { return std::string(found.rule.id); });
}

std::string messages(const Findings& findings) { return join(collect(findings.sorted(), &Diagnostic::message), "\n"); }

std::string repeated(const std::string& text, std::size_t times) {
    std::string all;
    for (std::size_t i = 0; i < times; ++i) all += text;
    return all;
}

std::string source_path(const std::string& path) { return MAZEKIT_SOURCE "/" + path; }

}  // namespace mazekit::test
