#pragma once

#include <functional>
#include <string>

#include "mazekit/cli/outputs.hpp"
#include "mazekit/draw/recording_page.hpp"

namespace mazekit::tools {

/// Until Ctrl-C, writes the page anew whenever the recording changes, or any other file that `read` has read.
/// While `read` throws, the page keeps what it had and, if that lasts, says why.
void follow_recording(const std::string& path, const cli::Output& output,
                      const std::function<draw::RecordingPage()>& read);

}  // namespace mazekit::tools
