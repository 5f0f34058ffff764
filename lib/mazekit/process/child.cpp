#include "mazekit/process/child.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>
#include <utility>

#include "mazekit/core/error.hpp"
#include "mazekit/core/ranges.hpp"

namespace mazekit::process {
namespace {

using Clock = std::chrono::steady_clock;

class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { reset(); }

    [[nodiscard]] int get() const { return number_; }
    int release() { return std::exchange(number_, -1); }

    void reset(int number = -1) {
        if (number_ >= 0) ::close(number_);
        number_ = number;
    }

private:
    int number_;
};

struct Link {
    Descriptor ours;
    Descriptor theirs;

    explicit Link(bool both_ways) {
        std::array<int, 2> ends{};
        const int status = both_ways ? ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data())
                                     : ::pipe2(ends.data(), O_CLOEXEC);
        if (status != 0) throw std::system_error(errno, std::generic_category());
        ours.reset(ends[0]);
        theirs.reset(ends[1]);
        ::fcntl(ours.get(), F_SETFL, O_NONBLOCK);
    }
};

/// `redirections` are pairs of our descriptor and the number that it gets in the child, whose stdin is empty.
pid_t spawn(const std::vector<std::string>& command, const std::string& folder,
            const std::vector<std::pair<int, int>>& redirections, bool own_group, std::string variable = {}) {
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    for (const auto& [ours, theirs] : redirections) ::posix_spawn_file_actions_adddup2(&actions, ours, theirs);
    ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (!folder.empty()) ::posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());

    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    sigset_t ignored_here;
    ::sigemptyset(&ignored_here);
    ::sigaddset(&ignored_here, SIGPIPE);
    ::sigaddset(&ignored_here, SIGXFSZ);
    ::posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | (own_group ? POSIX_SPAWN_SETPGROUP : 0));

    std::vector<char*> arguments =
        collect(command, [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    arguments.push_back(nullptr);
    std::vector<char*> environment(variable.empty() ? 0 : 1, variable.data());
    for (char** inherited = environ; *inherited != nullptr; ++inherited) environment.push_back(*inherited);
    environment.push_back(nullptr);
    pid_t pid = 0;
    const int error = ::posix_spawnp(&pid, arguments[0], &actions, &attributes, arguments.data(), environment.data());
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), command[0]);
    return pid;
}

/// Leaves the child unreaped, so that its number is not reused before its group is killed.
bool has_ended(pid_t pid) {
    siginfo_t info{};
    return ::waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

Ending kill_and_reap(pid_t pid, bool timed_out) {
    ::kill(pid, SIGKILL);
    int status = 0;
    while (::waitpid(pid, &status, 0) < 0 && errno == EINTR) {
    }
    if (timed_out) return {Ending::How::timed_out};
    return WIFSIGNALED(status) ? Ending{Ending::How::signalled, WTERMSIG(status)} : Ending{.code = WEXITSTATUS(status)};
}

/// Passes on what has arrived, up to a pipe's largest capacity. False once the other end is closed.
bool drain(int descriptor, const std::function<void(std::string_view)>& take) {
    std::array<char, 1 << 16> buffer;
    for (int reads = 0; reads < 16; ++reads) {
        const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
        if (count <= 0) return count < 0 && (errno == EAGAIN || errno == EINTR);
        take({buffer.data(), static_cast<std::size_t>(count)});
    }
    return true;
}

/// Gives false if the time ran out first.
bool relay_until_exit(const Run& run, pid_t pid, int output, int errors) {
    // Where the kernel has no pidfd, the exit is noticed at the next look instead.
    const Descriptor exit_notice(static_cast<int>(::syscall(SYS_pidfd_open, pid, 0)));
    std::array<pollfd, 3> watched{{{output, POLLIN, 0}, {errors, POLLIN, 0}, {exit_notice.get(), POLLIN, 0}}};
    for (const auto deadline = Clock::now() + run.limit; Clock::now() < deadline;) {
        if (run.stop != nullptr && *run.stop) throw Interrupted();
        ::poll(watched.data(), watched.size(), exit_notice.get() < 0 ? 1 : 20);
        const bool ended = has_ended(pid);
        if (watched[0].fd >= 0 && !drain(output, run.on_output)) watched[0].fd = -1;
        if (watched[1].fd >= 0 && !drain(errors, run.on_errors)) watched[1].fd = -1;
        if (ended) return true;
    }
    return false;
}

}  // namespace

std::string Ending::describe() const {
    if (how == How::timed_out) return "ran past its time limit";
    if (how == How::signalled) return fmt::format("was killed by signal {} ({})", code, ::strsignal(code));
    return fmt::format("exited with status {}", code);
}

Ending run(const Run& run) {
    Link output(false), errors(false);
    const pid_t pid =
        spawn(run.command, run.folder, {{output.theirs.get(), STDOUT_FILENO}, {errors.theirs.get(), STDERR_FILENO}},
              true, run.variable);
    output.theirs.reset();
    errors.theirs.reset();
    const auto finish = [&](bool timed_out) {
        ::kill(-pid, SIGKILL);
        return kill_and_reap(pid, timed_out);
    };
    try {
        return finish(!relay_until_exit(run, pid, output.ours.get(), errors.ours.get()));
    } catch (...) {
        finish(false);
        throw;
    }
}

void start_detached(const std::vector<std::string>& command) {
    const pid_t pid = spawn(command, {}, {{STDERR_FILENO, STDOUT_FILENO}}, true);
    std::thread([pid] { ::waitpid(pid, nullptr, 0); }).detach();
}

Conversation::Conversation(const std::vector<std::string>& command) {
    Link link(true);
    pid_ = spawn(command, {}, {{link.theirs.get(), 3}, {STDERR_FILENO, STDOUT_FILENO}}, false);
    channel_ = link.ours.release();
}

Conversation::~Conversation() {
    ::close(channel_);
    if (pid_ != 0) kill_and_reap(pid_, false);
}

std::optional<std::string> Conversation::ask(std::string_view line, Seconds limit) {
    const std::string request = std::string(line) + '\n';
    std::string_view unsent = request;
    std::string answer;
    pollfd watched{channel_, 0, 0};
    const auto deadline = Clock::now() + limit;
    while (pid_ != 0 && !answer.ends_with('\n')) {
        const ssize_t sent = unsent.empty() ? 0 : ::send(channel_, unsent.data(), unsent.size(), MSG_NOSIGNAL);
        unsent.remove_prefix(std::max<ssize_t>(sent, 0));
        watched.events = unsent.empty() ? POLLIN : POLLIN | POLLOUT;
        ::poll(&watched, 1, 10);
        const bool ended = has_ended(pid_);
        if (!drain(channel_, [&](std::string_view bytes) { answer += bytes; })) watched.fd = -1;
        if (ended || Clock::now() > deadline) ending_ = kill_and_reap(std::exchange(pid_, 0), !ended);
    }
    return pid_ != 0 ? std::optional(std::move(answer)) : std::nullopt;
}

}  // namespace mazekit::process
