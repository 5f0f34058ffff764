#include "mazekit/batch/plan/builder.hpp"

#include <fmt/format.h>

#include <map>

#include "mazekit/batch/external/worker.hpp"
#include "mazekit/batch/plan/game_files.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/markup.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/process/file.hpp"
#include "mazekit/process/stopwatch.hpp"

namespace mazekit::batch {
namespace {

process::Ending watch_build(const Build& build, process::Seconds limit, const Control& control, Transcript& log) {
    process::Child child({build.words, build.folder, [&](std::string_view bytes) { log.add_output(bytes); },
                          [&](std::string_view bytes) { log.add_errors(bytes); }});
    child.close_input();
    for (const process::Stopwatch watch; watch.elapsed() < limit;) {
        if (const auto ending = child.wait(std::min(limit - watch.elapsed(), process::Seconds(0.25)), control.stop))
            return *ending;
        if (control.status) control.status(fmt::format("building, {:.0f} s", watch.elapsed().count()));
    }
    return {process::Ending::How::timed_out};
}

void run_build(const Build& build, const Settings& settings, const Control& control) try {
    const process::Seconds limit(settings.build_timeout.value_or(1800));
    Transcript log;
    log.on_result = [](const Json& /*result*/) {};
    log.on_unreadable = [](std::string_view /*text*/, std::string_view /*why*/) {};
    const process::Ending ending = watch_build(build, limit, control, log);
    if (control.status) control.status({});
    if (ending.is_clean()) return;

    log.finish();
    std::string how = ending.describe();
    if (ending.how == process::Ending::How::timed_out)
        how += fmt::format(" (--build-timeout {} s)", number_text(limit.count()));
    const std::string line = in_folder(settings.build_folder, join(collect(build.words, shell_word), " "));
    throw GameFailure(fmt::format("the build {}\n  to run it again: {}{}{}", printable(how + log.cause()),
                                  printable(line), log.tail(), settings.advice_line()));
} catch (const std::system_error& error) {
    throw UsageError("cannot run the build " + why_it_cannot_run(build.words[0], error) +
                     (settings.advice.empty() ? "" : "; " + settings.advice));
}

}  // namespace

Build::Build(const Settings& settings) {
    if (settings.build.empty()) return;
    words = split_words(settings.build, "the build's");
    folder = real_path(settings.build_folder);
}

void Builder::run(const Settings& settings, const Control& control, WorkerPool& workers) {
    const Build build(settings);
    if (build.words.empty() || build == last_) return;
    workers.finish();
    std::map<std::string, std::filesystem::file_time_type> named;
    for (const std::string& word : build.words) {
        const std::string path = path_in(build.folder, word);
        if (process::file_info(path)) named[word] = time_written(path);
    }
    run_build(build, settings, control);
    last_ = build;
    sources_.clear();
    for (const auto& [word, written] : named) {
        if (time_written(path_in(build.folder, word)) == written) sources_.push_back(word);
    }
}

}  // namespace mazekit::batch
