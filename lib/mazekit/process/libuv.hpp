#pragma once

#include <uv.h>

#include <cstddef>
#include <string>
#include <vector>

/// For the sources of this folder alone.
namespace mazekit::process {

/// Gives libuv's result, or throws std::system_error if that is an error.
std::ptrdiff_t check(std::ptrdiff_t result, const std::string& what = {});

/// An event loop, which closes its handles as it goes. Declare it after them, so that they outlive it.
struct Loop : uv_loop_t {
    Loop();
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;
    ~Loop();
};

/// One of our descriptors, as a child's stream.
inline uv_stdio_container_t inherited(int descriptor) { return {UV_INHERIT_FD, {.fd = descriptor}}; }

/// As `argv`, with a null at the end. The words must outlive it.
std::vector<char*> c_strings(const std::vector<std::string>& words);

}  // namespace mazekit::process
