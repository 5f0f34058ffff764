#include "follow.hpp"

#include <chrono>
#include <map>
#include <thread>
#include <tuple>

#include "mazekit/cli/console.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/input.hpp"
#include "mazekit/process/path.hpp"

namespace mazekit::tools {
namespace {

/// What tells that files have changed, by path. A missing file has none.
using FileStamps =
    std::map<std::string, std::tuple<process::FileInfo::Id, std::uint64_t, std::filesystem::file_time_type>>;

FileStamps stamps_of(const std::vector<std::string>& paths) {
    FileStamps stamps;
    for (const std::string& path : paths) {
        std::error_code ignored;
        if (const auto info = process::file_info(path))
            stamps[path] = {info->id, info->size, std::filesystem::last_write_time(process::as_path(path), ignored)};
    }
    return stamps;
}

class Follower {
public:
    Follower(std::string path, const cli::Output& output, const std::function<draw::RecordingPage()>& read)
        : path_(std::move(path)), output_(output), read_(read), page_{path_} {}

    void look() {
        std::vector<std::string> paths = input_paths();
        paths.push_back(path_);
        const FileStamps stamps = stamps_of(paths);
        const bool has_changed = std::exchange(stamps_, stamps) != stamps;
        // A source that is missing has no stamp to change, so a failure is tried again now and then.
        const bool is_retry = failing_since_ && Clock::now() - last_try_ >= patience;
        if (!stamps.contains(path_))
            fail("waiting for " + path_ + " to be written");
        else if (has_changed || is_retry)
            refresh();
    }

    void finish() { write({.is_followed = false, .problem = problem_}); }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::seconds patience{1};

    void refresh() {
        last_try_ = Clock::now();
        try {
            page_ = read_();
        } catch (const UsageError& error) {
            return fail(error.what());
        } catch (const InputError& error) {
            return fail(error.what());
        }
        failing_since_.reset();
        if (!std::exchange(problem_, "").empty()) cli::say("the page is up to date");
        write({.is_followed = true});
    }

    /// A file that is being written is missing or damaged for a moment, which is not worth a word.
    void fail(const std::string& problem) {
        if (!failing_since_) failing_since_ = Clock::now();
        const bool is_news = Clock::now() - *failing_since_ >= patience && problem != problem_;
        if (is_news) cli::say(problem_ = problem);
        if (is_news || written_.empty()) write({.is_followed = true, .problem = problem_});
    }

    void write(const draw::Following& following) {
        std::string html = page_.html(following);
        if (html == written_) return;
        output_.deliver(cli::kinds::page, html);
        written_ = std::move(html);
    }

    std::string path_;
    const cli::Output& output_;
    const std::function<draw::RecordingPage()>& read_;
    draw::RecordingPage page_;
    std::string written_;
    std::string problem_;
    FileStamps stamps_;
    Clock::time_point last_try_;
    std::optional<Clock::time_point> failing_since_;
};

}  // namespace

void follow_recording(const std::string& path, const cli::Output& output,
                      const std::function<draw::RecordingPage()>& read) {
    const process::InterruptGuard guard;
    static_cast<void>(output.claim(cli::kinds::page));
    cli::say("following " + path + " in " + output.path + "; Ctrl-C ends it");
    Follower follower(path, output, read);
    try {
        for (;; std::this_thread::sleep_for(std::chrono::milliseconds(100))) {
            process::throw_if_interrupted();
            follower.look();
        }
    } catch (const Interrupted&) {
        process::interrupt_flag() = false;  // it is the usual way to end, and the last write must get through
        follower.finish();
    }
}

}  // namespace mazekit::tools
