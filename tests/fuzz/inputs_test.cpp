#include "fuzz/targets.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/walk.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

TEST_CASE_FIXTURE(Sandbox, "each kept input is taken or refused, and nothing worse") {
    run("cp -r $SAMPLES/pacman/brains/* .");
    Findings findings;
    const std::vector<FoundFile> inputs = walk({{source_path("tests/fuzz/inputs")}}, findings);
    REQUIRE_FALSE(inputs.empty());
    for (const FoundFile& input : inputs) {
        INFO(input.path);
        CHECK_NOTHROW(
            fuzz::try_target(fuzz::targets().at(std::string(name_of(folder_of(input.path)))), read(input.path)));
    }
}

}  // namespace
}  // namespace mazekit::test
