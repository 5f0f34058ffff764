#include "mazekit/core/input.hpp"

#include <mutex>
#include <set>

namespace mazekit {
namespace {

std::mutex inputs_mutex;
std::set<process::FileInfo::Id> inputs;
std::set<std::string> spelled_paths;

void add_input(const std::string& path, const std::optional<process::FileInfo>& info) {
    const std::scoped_lock lock(inputs_mutex);
    spelled_paths.insert(path);
    if (info) inputs.insert(info->id);
}

}  // namespace

InputFile::InputFile(const std::string& path) : file_(path, process::File::Mode::read), info_(file_.info()) {
    add_input(path, info_);
}

bool InputFile::read_more(std::string& bytes, std::size_t most) {
    const std::size_t had = bytes.size();
    bytes.resize(had + most);
    bytes.resize(had + file_.read(std::span(bytes).subspan(had)));
    return bytes.size() > had;
}

std::optional<std::string> InputFile::read_all(std::size_t most) {
    if (info_ && info_->size > most) return std::nullopt;
    std::string bytes;
    // Asking for one byte more than a file has shows, in one read, that it has not grown.
    while (read_more(bytes, info_ ? info_->size + 1 : 1 << 16) && (!info_ || bytes.size() != info_->size)) {
        if (bytes.size() > most) return std::nullopt;
    }
    return bytes;
}

void note_input(const std::string& path) { add_input(path, process::file_info(path)); }

std::vector<std::string> input_paths() {
    const std::scoped_lock lock(inputs_mutex);
    return {spelled_paths.begin(), spelled_paths.end()};
}

bool is_input(const std::string& path) {
    const std::optional<process::FileInfo> info = process::file_info(path);
    const std::scoped_lock lock(inputs_mutex);
    return info && inputs.contains(info->id);
}

}  // namespace mazekit
