#include "mazekit/core/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <filesystem>
#include <utility>

#include "mazekit/core/error.hpp"
#include "mazekit/core/input.hpp"
#include "mazekit/core/paths.hpp"

namespace mazekit {
namespace {

int open_draft(const std::string& folder, std::string& draft) {
    static std::atomic<unsigned> drafts = 0;
    while (true) {
        const std::string path = path_in(folder, fmt::format(".mazekit-{}-{}.tmp", ::getpid(), drafts++));
        const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0) draft = path;
        if (descriptor >= 0 || errno != EEXIST) return descriptor;
    }
}

}  // namespace

OutputFile::OutputFile(std::string path, Replace replace) : path_(std::move(path)), replace_(replace) {
    refuse_if_protected();
    struct stat old{};
    const bool exists = ::stat(path_.c_str(), &old) == 0;
    if (!exists && errno != ENOENT) fail();
    if (exists && (!S_ISREG(old.st_mode) || is_stream(path_))) {
        descriptor_ = ::open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    } else if (!exists || ::access(path_.c_str(), W_OK) == 0) {
        guard_.emplace();
        target_ = real_path(path_);
        descriptor_ = open_draft(folder_of(target_), draft_);
        if (exists && descriptor_ >= 0) ::fchmod(descriptor_, old.st_mode & 0777);
    }
    if (descriptor_ < 0) fail();
}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
    if (!draft_.empty()) ::unlink(draft_.c_str());
}

void OutputFile::write(std::string_view bytes) {
    if (guard_) throw_if_interrupted();
    if (!write_all(descriptor_, bytes)) fail();
}

void OutputFile::commit() {
    if (::close(std::exchange(descriptor_, -1)) != 0) fail();
    if (draft_.empty()) return;
    refuse_if_protected();
    if (::rename(draft_.c_str(), target_.c_str()) != 0) fail();
    draft_.clear();
}

void OutputFile::refuse_if_protected() const {
    if (replace_ == Replace::nothing && path_exists(path_)) {
        throw UsageError(fmt::format("{} already exists, and is left as it is", path_));
    }
    if (replace_ == Replace::all_but_inputs && is_input(path_)) {
        throw UsageError(fmt::format("{} is an input of this command; write to another file", path_));
    }
}

void OutputFile::fail() const {
    throw UsageError(fmt::format("cannot write {}: {}", path_, std::generic_category().message(errno)));
}

void write_file(const std::string& path, std::string_view bytes, Replace replace) {
    OutputFile file(path, replace);
    file.write(bytes);
    file.commit();
}

void make_folder(const std::string& path) {
    std::error_code error;
    if (!path.empty()) std::filesystem::create_directories(path, error);
    if (error) throw UsageError(fmt::format("cannot make the folder {}: {}", path, error.message()));
}

bool write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) bytes.remove_prefix(count);
    }
    return true;
}

}  // namespace mazekit
