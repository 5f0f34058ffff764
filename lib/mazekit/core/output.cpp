#include "mazekit/core/output.hpp"

#include <fmt/format.h>

#include <cassert>
#include <filesystem>
#include <utility>

#include "mazekit/core/error.hpp"
#include "mazekit/core/input.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/process/path.hpp"

namespace mazekit {

namespace fs = std::filesystem;
using process::as_path;
using Mode = process::File::Mode;

OutputFile::OutputFile(std::string path, Replace replace) : path_(std::move(path)), replace_(replace) {
    refuse_if_protected();
    try {
        const fs::file_status old =
            is_stream(path_) ? fs::file_status(fs::file_type::character) : fs::status(as_path(path_));
        if (fs::exists(old)) file_.emplace(path_, Mode::append);  // which also shows that a file may be written
        if (fs::exists(old) && !fs::is_regular_file(old)) return;
        open_draft();
        std::error_code not_supported;
        if (fs::exists(old)) fs::permissions(as_path(draft_), old.permissions() & fs::perms::all, not_supported);
    } catch (const std::system_error& error) {
        fail(error);
    }
}

OutputFile::~OutputFile() {
    file_.reset();
    std::error_code ignored;
    if (!draft_.empty()) fs::remove(as_path(draft_), ignored);
}

void OutputFile::open_draft() {
    guard_.emplace();
    target_ = real_path(path_);
    for (unsigned number = 0; draft_.empty(); ++number) {
        const std::string name = path_in(folder_of(target_), fmt::format(".mazekit-{}.tmp", number));
        try {
            file_.emplace(name, Mode::create);
            draft_ = name;
        } catch (const std::system_error& error) {
            if (error.code() != std::errc::file_exists) throw;
        }
    }
}

void OutputFile::write(std::string_view bytes) try {
    assert(file_.has_value());
    if (guard_) process::throw_if_interrupted();
    file_->write(bytes);
} catch (const std::system_error& error) {
    fail(error);
}

void OutputFile::commit() try {
    assert(file_.has_value());
    file_->close();
    if (draft_.empty()) return;
    refuse_if_protected();
    fs::rename(as_path(draft_), as_path(target_));
    draft_.clear();
} catch (const std::system_error& error) {
    fail(error);
}

void OutputFile::refuse_if_protected() const {
    if (replace_ == Replace::nothing && path_exists(path_))
        throw UsageError(fmt::format("{} already exists, and is left as it is", path_));
    if (replace_ == Replace::all_but_inputs && is_input(path_))
        throw UsageError(fmt::format("{} is an input of this command; write to another file", path_));
}

void OutputFile::fail(const std::system_error& error) const {
    throw UsageError(fmt::format("cannot write {}: {}", path_, error.code().message()));
}

void write_file(const std::string& path, std::string_view bytes, Replace replace) {
    OutputFile file(path, replace);
    file.write(bytes);
    file.commit();
}

void make_folder(const std::string& path) {
    std::error_code error;
    if (!path.empty()) fs::create_directories(as_path(path), error);
    if (error) throw UsageError(fmt::format("cannot make the folder {}: {}", path, error.message()));
}

}  // namespace mazekit
