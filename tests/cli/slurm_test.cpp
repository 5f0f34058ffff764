#include <fmt/format.h>

#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

struct SlurmArray : Sandbox {
    const std::string batch = "mazekit-sim run $SAMPLES/pacman/levels/level1.txt --games 12 --format json";

    /// Runs each task with the variables that Slurm gives it, up to the first that fails.
    [[nodiscard]] Output submit(const std::vector<int>& tasks) const {
        Output output;
        for (std::size_t i = 0; i < tasks.size() && output.exit == 0; ++i) {
            output =
                run(fmt::format("SLURM_ARRAY_TASK_ID={} SLURM_ARRAY_TASK_MIN={} SLURM_ARRAY_TASK_MAX={} "
                                "SLURM_ARRAY_TASK_COUNT={} {} --shard auto -o '{{shard}}.json'",
                                tasks[i], tasks.front(), tasks.back(), tasks.size(), batch));
        }
        return output;
    }
};

TEST_CASE_FIXTURE(SlurmArray, "tasks that are sent again play their own shards") {
    const std::string whole = run(batch).out;
    REQUIRE(submit({0, 1, 2, 3, 4, 5}).exit == 0);
    for (const std::vector<int>& again : {std::vector{4}, {0}, {1}, {1, 2, 5}, {3, 4}}) {
        for (const int task : again) run(fmt::format("rm {}.json", task + 1));
        CHECK(submit(again).exit == 0);
        CHECK(run("mazekit-sim merge *.json --format json").out == whole);
    }
    CHECK(submit({0}).exit == 0);
    CHECK(submit({0, 1, 2}).says("--shard I/6"));
    CHECK(run("mazekit-sim merge *.json --format json").out == whole);
}

TEST_CASE_FIXTURE(SlurmArray, "part of an array, with no shard to go by, is refused") {
    CHECK(submit({7}).says("--shard 7/N"));
    CHECK(submit({1, 2, 5}).exit == 2);
    CHECK(run("ls").out.empty());
}

}  // namespace
}  // namespace mazekit::test
