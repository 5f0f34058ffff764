#include "mazekit/core/input.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <set>
#include <system_error>

namespace mazekit {
namespace {

class InputLog {
public:
    void add(const struct stat& file) {
        const std::scoped_lock lock(mutex_);
        if (S_ISREG(file.st_mode)) files_.emplace(file.st_dev, file.st_ino);
    }

    bool has(const struct stat& file) {
        const std::scoped_lock lock(mutex_);
        return files_.contains({file.st_dev, file.st_ino});
    }

private:
    std::mutex mutex_;
    std::set<std::pair<dev_t, ino_t>> files_;
};

InputLog input_log;

}  // namespace

InputFile::InputFile(const std::string& path) : descriptor_(::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) throw std::system_error(errno, std::generic_category(), path);
    struct stat file{};
    if (::fstat(descriptor_, &file) != 0 || !S_ISREG(file.st_mode)) return;
    size_ = file.st_size;
    input_log.add(file);
}

InputFile::~InputFile() { ::close(descriptor_); }

bool InputFile::read_more(std::string& bytes, std::size_t most) {
    const std::size_t had = bytes.size();
    bytes.resize(had + most);
    const ssize_t count = ::read(descriptor_, bytes.data() + had, most);
    if (count < 0) throw std::system_error(errno, std::generic_category());
    bytes.resize(had + count);
    return count > 0;
}

std::optional<std::string> InputFile::read_all(std::size_t most) {
    if (size_ > most) return std::nullopt;
    std::string bytes;
    while (read_more(bytes, size_.value_or(1 << 16) + 1) && bytes.size() != size_) {
        if (bytes.size() > most) return std::nullopt;
    }
    return bytes;
}

void note_input(const std::string& path) {
    struct stat file{};
    if (::stat(path.c_str(), &file) == 0) input_log.add(file);
}

bool is_input(const std::string& path) {
    struct stat file{};
    return ::stat(path.c_str(), &file) == 0 && input_log.has(file);
}

}  // namespace mazekit
