#include "mazekit/process/child.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <csignal>
#include <utility>

#include "mazekit/process/group.hpp"
#include "mazekit/process/interrupt.hpp"
#include "mazekit/process/invocation.hpp"
#include "mazekit/process/libuv.hpp"
#include "mazekit/process/system.hpp"

namespace mazekit::process {
namespace {

using Clock = std::chrono::steady_clock;

/// Each as NAME=VALUE.
std::vector<std::string> environment_with(Variables variables) {
    uv_env_item_t* ours = nullptr;
    int count = 0;
    check(::uv_os_environ(&ours, &count));
    for (int i = 0; i < count; ++i) variables.emplace(ours[i].name, ours[i].value);
    ::uv_os_free_environ(ours, count);
    std::vector<std::string> all;
    all.reserve(variables.size());
    for (const auto& [name, value] : variables) all.push_back(std::string(name).append("=").append(value));
    return all;
}

/// Our end of a pipe to or from a child.
struct Pipe : uv_pipe_t {
    Pipe() : uv_pipe_t{} {}

    uv_stream_t* stream() { return reinterpret_cast<uv_stream_t*>(this); }
    static Pipe& of(void* pipe) { return *static_cast<Pipe*>(static_cast<uv_pipe_t*>(pipe)); }

    void start_reading() {
        const auto lend_buffer = [](uv_handle_t* self, std::size_t /*wanted*/, uv_buf_t* lent) {
            *lent = ::uv_buf_init(of(self).buffer.data(), of(self).buffer.size());
        };
        const auto take = [](uv_stream_t* self, ssize_t count, const uv_buf_t* lent) {
            if (count > 0) of(self).received.append(lent->base, count);
            if (count < 0) of(self).is_reading = false;
        };
        is_reading = check(::uv_read_start(stream(), lend_buffer, take)) == 0;
    }

    /// One write is under way at a time, and the next takes all that was queued meanwhile.
    void write_queued() {
        auto* self = reinterpret_cast<uv_handle_t*>(this);
        if (!writing.empty() || ::uv_is_closing(self) != 0) return;
        writing = std::exchange(queued, {});
        const uv_buf_t bytes = ::uv_buf_init(writing.data(), writing.size());
        const auto carry_on = [](uv_write_t* done, int /*status*/) {
            of(done->handle).writing.clear();
            of(done->handle).write_queued();
        };
        if (!writing.empty() && ::uv_write(&write, stream(), &bytes, 1, carry_on) != 0) writing.clear();
        if (writing.empty() && closes_when_written) ::uv_close(self, nullptr);
    }

    std::array<char, 1 << 16> buffer;
    std::string received;
    bool is_reading = false;

    uv_write_t write{};
    std::string writing;
    std::string queued;
    bool closes_when_written = false;
};

/// The child's end of a pipe, which we close once it has started. libuv's own links are sockets, and a game cannot open
/// one of those as /dev/stdout.
class FarEnd {
public:
    FarEnd(Pipe& ours, bool child_reads) {
        std::array<uv_file, 2> ends{};
        check(::uv_pipe(ends.data(), child_reads ? 0 : UV_NONBLOCK_PIPE, child_reads ? UV_NONBLOCK_PIPE : 0));
        descriptor = ends[child_reads ? 0 : 1];
        check(::uv_pipe_open(&ours, ends[child_reads ? 1 : 0]));
    }
    FarEnd(const FarEnd&) = delete;
    FarEnd& operator=(const FarEnd&) = delete;

    ~FarEnd() {
        uv_fs_t request;
        ::uv_fs_close(nullptr, &request, descriptor, nullptr);
    }

    uv_file descriptor;
};

}  // namespace

class Child::State {
public:
    explicit State(Launch launch) : launch_(std::move(launch)) {
        assert(!launch_.command.empty());
        for (Pipe* pipe : {&input_, &output_, &errors_}) check(::uv_pipe_init(&loop_, pipe, 0));
        check(::uv_timer_init(&loop_, &timer_));
        if (launch_.link == Link::side_channel) {
            const auto both_ways = static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE);
            spawn({{UV_IGNORE}, inherited(2), inherited(2), {both_ways, {output_.stream()}}}, 0);
        } else {
            const FarEnd in(input_, true), out(output_, false), err(errors_, false);
            group_.emplace([&](unsigned flags) {
                return spawn({inherited(in.descriptor), inherited(out.descriptor), inherited(err.descriptor)}, flags);
            });
            errors_.start_reading();
        }
        output_.start_reading();
    }

    ~State() {
        if (ending_) return;
        if (group_) group_->kill();
        ::uv_process_kill(&process_, SIGKILL);
        ::uv_read_stop(output_.stream());
        if (errors_.is_reading) ::uv_read_stop(errors_.stream());
        while (!ending_) ::uv_run(&loop_, UV_RUN_ONCE);
    }

    Pipe& input() { return launch_.link == Link::side_channel ? output_ : input_; }

    std::optional<Ending> wait(Seconds limit, const std::atomic<bool>* stop) {
        constexpr double most_between_looks = 0.02;  // at `stop`
        const auto deadline = Clock::now() + limit;
        while (!ending_) {
            if (stop != nullptr && *stop) throw Interrupted();
            const double left = std::clamp(Seconds(deadline - Clock::now()).count(), 0.0, most_between_looks);
            const bool had_output = relay(static_cast<int>(std::ceil(1000 * left)));
            if (!ending_ && (had_output || left == 0)) return std::nullopt;
        }
        // A stray may hold the pipes open and keep writing, so we cannot wait for their end.
        const auto has_more = [&] { return output_.is_reading || errors_.is_reading || !output_.received.empty(); };
        for (int round = 0; round < 100 && has_more(); ++round) {
            if (!relay(Group::lag_milliseconds) && Group::lag_milliseconds == 0) break;
        }
        return ending_;
    }

private:
    int spawn(std::vector<uv_stdio_container_t> streams, unsigned flags) {
        const auto on_exit = [](uv_process_t* process, std::int64_t status, int signal) {
            State& state = *static_cast<State*>(process->data);
            state.ending_ =
                signal != 0 ? Ending{Ending::How::signalled, signal} : Ending{.code = static_cast<int>(status)};
            if (state.group_) state.group_->kill();
        };
        std::vector<std::string> variables =
            launch_.variables.empty() ? std::vector<std::string>() : environment_with(launch_.variables);
        const Invocation invocation = invocation_of(launch_.command, launch_.folder);
        if (invocation.is_quoted) flags |= UV_PROCESS_WINDOWS_VERBATIM_ARGUMENTS;
        std::vector<char*> arguments = c_strings(invocation.arguments), environment = c_strings(variables);
        const uv_process_options_t options{.exit_cb = on_exit,
                                           .file = invocation.program.c_str(),
                                           .args = arguments.data(),
                                           .env = variables.empty() ? nullptr : environment.data(),
                                           .cwd = launch_.folder.empty() ? nullptr : launch_.folder.c_str(),
                                           .flags = flags,
                                           .stdio_count = static_cast<int>(streams.size()),
                                           .stdio = streams.data()};
        process_.data = this;
        check(::uv_spawn(&loop_, &process_, &options), launch_.command[0]);
        return process_.pid;
    }

    /// Waits at most that long for something to happen, and says whether there was output to pass on.
    bool relay(int milliseconds) {
        // The timer repeats, or one that is due at once would leave the loop waiting with none.
        ::uv_update_time(&loop_);
        ::uv_timer_start(&timer_, [](uv_timer_t* /*timer*/) {}, milliseconds, 1);
        if (output_.received.empty()) ::uv_run(&loop_, milliseconds == 0 ? UV_RUN_NOWAIT : UV_RUN_ONCE);
        // A second look finds the errors that were printed before this output. Any more output waits for its turn.
        const std::string output = std::exchange(output_.received, {});
        if (!output.empty() && errors_.is_reading) ::uv_run(&loop_, UV_RUN_NOWAIT);
        const std::string errors = std::exchange(errors_.received, {});
        if (!output.empty()) launch_.on_output(output);
        if (!errors.empty()) launch_.on_errors(errors);
        return !output.empty() || !errors.empty();
    }

    Launch launch_;
    std::optional<Ending> ending_;
    std::optional<Group> group_;
    Pipe input_;
    Pipe output_;
    Pipe errors_;
    uv_process_t process_{};
    uv_timer_t timer_{};
    Loop loop_;
};

std::string Ending::describe() const {
    if (how == How::timed_out) return "ran past its time limit";
    if (how == How::signalled) return "was killed by " + describe_signal(code);
    // Windows reports a crash by a status such as 0xC0000005.
    return code < 0 ? fmt::format("exited with status 0x{:X}", static_cast<unsigned>(code))
                    : fmt::format("exited with status {}", code);
}

Child::Child(Launch launch) : state_(std::make_unique<State>(std::move(launch))) { ignore_broken_pipes(); }

Child::~Child() = default;

void Child::send(std::string_view bytes) {
    state_->input().queued += bytes;
    state_->input().write_queued();
}

void Child::close_input() {
    state_->input().closes_when_written = true;
    state_->input().write_queued();
}

std::optional<Ending> Child::wait(Seconds limit, const std::atomic<bool>* stop) { return state_->wait(limit, stop); }

Ending run(Child::Launch launch, Seconds limit, const std::atomic<bool>* stop) {
    Child child(std::move(launch));
    child.close_input();
    for (const auto deadline = Clock::now() + limit; Clock::now() < deadline;) {
        if (const std::optional<Ending> ending = child.wait(deadline - Clock::now(), stop)) return *ending;
    }
    return {Ending::How::timed_out};
}

Conversation::Conversation(const std::vector<std::string>& command) {
    child_.emplace(Child::Launch{.command = command,
                                 .on_output = [this](std::string_view bytes) { answer_ += bytes; },
                                 .link = Child::Link::side_channel});
}

std::optional<std::string> Conversation::ask(std::string_view line, Seconds limit) {
    if (!child_) return std::nullopt;
    child_->send(std::string(line) + '\n');
    for (const auto deadline = Clock::now() + limit; !answer_.ends_with('\n');) {
        const std::optional<Ending> ending = child_->wait(deadline - Clock::now());
        if (!ending && Clock::now() < deadline) continue;
        ending_ = ending.value_or(Ending{Ending::How::timed_out});
        child_.reset();
        return std::nullopt;
    }
    return std::exchange(answer_, {});
}

}  // namespace mazekit::process
