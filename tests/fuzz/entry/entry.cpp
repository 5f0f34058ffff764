// libFuzzer's way in. $TARGET names the target; tests/fuzz/run sets everything up.
#include <cstdint>
#include <cstdlib>

#include "fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const mazekit::fuzz::Target target = mazekit::fuzz::targets().at(std::getenv("TARGET"));
    mazekit::fuzz::try_target(target, {bytes, bytes + size});
    return 0;
}
