#include "mazekit/cli/program.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <csignal>

#include "mazekit/cli/console.hpp"
#include "mazekit/cli/interrupt.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/version.hpp"
#include "mazekit/sim/runner.hpp"

namespace mazekit::cli {
namespace {

std::string running_tool = "mazekit";

void refuse_extras(const CLI::App& app) {
    const std::vector<std::string> extras = app.remaining();
    if (extras.empty() || extras == std::vector<std::string>{"--"}) return;
    const std::string word = extras[0].substr(0, extras[0].find('='));
    std::vector<std::string> known;
    if (word.starts_with('-')) {
        for (const CLI::Option* option : app.get_options()) {
            for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
        }
        throw UsageError(
            quote(word) + " is not an option" +
            (app.get_subcommands(nullptr).empty() ? suggest(word, known) : " here; put it after the command"));
    }
    for (const CLI::App* each : app.get_subcommands(nullptr)) known.push_back(each->get_name());
    if (known.empty()) throw UsageError(quote(extras[0]) + " is one argument too many; see --help");
    throw UsageError(quote(word) + " is not a command" + suggest(word, known));
}

}  // namespace

std::uint64_t parse_count(const std::string& what, const std::string& text, std::uint64_t least, std::uint64_t most) {
    const auto number = parse_integer<std::uint64_t>(text);
    if (number && *number >= least && *number <= most) return *number;
    throw UsageError(fmt::format("{} must be a whole number from {} to {}, not {}", what, grouped(least), grouped(most),
                                 quote(text)));
}

double parse_seconds(const std::string& what, const std::string& text) {
    const double seconds = parse_number(text).value_or(0);
    if (seconds <= 0 || seconds > 1e6)
        throw UsageError(what + " must be above 0 and at most 1,000,000 seconds, not " + quote(text));
    return seconds;
}

Options& Options::flag(const std::string& name, bool& value, const std::string& help) {
    return flag(name, [&value] { value = true; }, help);
}

Options& Options::flag(const std::string& name, const std::function<void()>& take, const std::string& help) {
    app_->add_flag_callback(name, take, help)->disable_flag_override();
    return *this;
}

Options& Options::custom(const std::string& name, std::string_view shown_as,
                         const std::function<void(const std::string&)>& take, const std::string& help) {
    const auto take_all = [take, name](const CLI::results_t& given) {
        for (const std::string& each : given) {
            if (each.empty()) throw UsageError(name + " is empty");
            take(each);
        }
        return true;
    };
    app_->add_option(name, take_all, help)->type_name(std::string(shown_as))->take_last();
    return *this;
}

Options& Options::text(const std::string& name, std::string_view shown_as, std::string& value,
                       const std::string& help) {
    return custom(name, shown_as, [&value](const std::string& given) { value = given; }, help);
}

Options& Options::texts(const std::string& name, std::string_view shown_as, std::vector<std::string>& values,
                        const std::string& help) {
    return custom(name, shown_as, [&values](const std::string& given) { values.push_back(given); }, help).repeatable();
}

Options& Options::choice(const std::string& name, std::span<const std::string_view> choices, std::string& value,
                         const std::string& help) {
    return choice(name, choices, [&value](const std::string& given) { value = given; }, help);
}

Options& Options::choice(const std::string& name, std::span<const std::string_view> choices,
                         const std::function<void(const std::string&)>& take, const std::string& help) {
    const std::vector<std::string> known(choices.begin(), choices.end());
    const auto check = [name, known, take](const std::string& given) {
        if (!contains(known, given)) throw UsageError(name + " cannot be " + quote(given) + suggest(given, known));
        take(given);
    };
    return custom(name, join(known, "|"), check, help);
}

Options& Options::repeatable() {
    CLI::Option* option = app_->get_options().back();
    option->take_all();
    if (option->get_positional()) option->expected(1, -1)->allow_extra_args();
    return *this;
}

Options& Options::required() {
    app_->get_options().back()->required();
    return *this;
}

Program::Program(const std::string& name, const std::string& description, const std::string& example)
    : app_(std::make_unique<CLI::App>(description, name)) {
    running_tool = name;
    app_->allow_extras()->require_subcommand(0, 1)->footer(fmt::format("Example:\n  {} {}", name, example));
    app_->set_version_flag("--version", fmt::format("{} {}", name, version()));
}

Program::~Program() = default;

Options Program::add_command(const std::string& names, const std::string& description, const std::string& example,
                             std::function<Exit()> action) {
    CLI::App* app = app_.get();
    if (const std::vector<std::string> all = split(names, ','); !all.empty()) {
        app = app_->add_subcommand(all[0], description);
        app->footer(fmt::format("Example:\n  {} {} {}", running_tool, all[0], example));
        if (all.size() > 1) app->alias(all[1]);
    }
    commands_.emplace_back(app, std::move(action));
    return Options(*app);
}

Exit Program::parse_and_run(int argc, const char* const* argv) {
    try {
        app_->parse(argc, argv);
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app_->exit(request, text);
        print(std::string(trim_end(text.str(), "\n")) + '\n');
        return Exit::ok;
    } catch (const CLI::ParseError& error) {
        throw UsageError(fmt::format("{}; see --help", error.what()));
    }
    refuse_extras(*app_);
    for (const auto& [app, action] : commands_) {
        if (!app->parsed()) continue;
        refuse_extras(*app);
        return action();
    }
    print_aside(app_->help());
    return Exit::could_not;
}

int Program::run(int argc, const char* const* argv) {
    // So that a closed pipe or a full quota is a failed write, after which unfinished files are cleared away.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    Exit exit = Exit::could_not;
    try {
        exit = parse_and_run(argc, argv);
    } catch (const InputError& error) {
        print_findings(error.findings());
        exit = Exit::failed;
    } catch (const sim::GameFailure& failure) {
        print_aside(fmt::format("{}: {}\n", running_tool, failure.what()));
        exit = Exit::failed;
    } catch (const Interrupted&) {
        say("interrupted");
        die_of_interrupt();
    } catch (const ClosedPipe&) {
        exit = Exit::could_not;
    } catch (const std::bad_alloc&) {
        say("out of memory");
    } catch (const std::exception& error) {
        say(error.what());
    }
    return static_cast<int>(exit);
}

const std::string& tool_name() { return running_tool; }

}  // namespace mazekit::cli
