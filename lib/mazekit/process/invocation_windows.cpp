#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <system_error>

#include "mazekit/process/invocation.hpp"
#include "mazekit/process/libuv.hpp"
#include "mazekit/process/path.hpp"

namespace mazekit::process {
namespace {

using Paths = std::vector<std::filesystem::path>;
using Extensions = std::array<const wchar_t*, 2>;

struct Refusals : std::error_category {
    enum Why : std::uint8_t { unsafe_text = 1, other_script };

    [[nodiscard]] const char* name() const noexcept override { return "invocation"; }

    [[nodiscard]] std::string message(int why) const override {
        if (why == other_script)
            return "Windows starts only .exe, .com, .bat and .cmd files, so name the program that runs it first";
        return "It is a batch file, and cmd.exe would not take a \", a % or a line break in its path or arguments as "
               "text";
    }

    [[noreturn]] static void refuse(Why why) {
        static const Refusals refusals;
        throw std::system_error(why, refusals);
    }
};

/// Where libuv looks too: in the folder and then, for a bare name, on PATH.
Paths places_of(const std::filesystem::path& program, const std::string& folder) {
    const std::filesystem::path here = std::filesystem::absolute(as_path(folder.empty() ? "." : folder));
    Paths places{here / program};
    const wchar_t* const listed = program.has_parent_path() ? nullptr : ::_wgetenv(L"PATH");
    for (std::wstring_view rest = listed != nullptr ? listed : L""; !rest.empty();) {
        std::wstring entry(rest.substr(0, rest.find(L';')));
        rest.remove_prefix(std::min(entry.size() + 1, rest.size()));
        std::erase(entry, L'"');
        places.push_back(here / entry / program);
    }
    return places;
}

bool is_plain_file(const std::filesystem::path& path) {
    const DWORD attributes = ::GetFileAttributesW(path.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) == 0;
}

/// The first file that has one of the extensions, or is there once it is added.
std::optional<std::filesystem::path> find_program(const Paths& places, const Extensions& extensions) {
    for (const std::filesystem::path& place : places) {
        for (const wchar_t* extension : extensions) {
            std::filesystem::path file = place;
            if (::_wcsicmp(place.extension().c_str(), extension) != 0) file += extension;
            if (is_plain_file(file)) return file.lexically_normal().make_preferred();
        }
    }
    return std::nullopt;
}

/// Between quotes, cmd.exe takes all else as text. A plain word goes bare, since a script's %1 keeps the quotes.
std::string batch_word(const std::string& word) {
    if (word.find_first_of("\"%\r\n") != std::string::npos) Refusals::refuse(Refusals::unsafe_text);
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.:/\\";
    if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) return word;
    // The program that the script hands it to would take a last backslash to escape the quote.
    const std::size_t backslashes = word.size() - (word.find_last_not_of('\\') + 1);
    return '"' + word + std::string(backslashes, '\\') + '"';
}

std::string command_interpreter() {
    std::array<wchar_t, MAX_PATH> folder{};
    ::GetSystemDirectoryW(folder.data(), folder.size());
    return (std::filesystem::path(folder.data()) / "cmd.exe").string();
}

}  // namespace

Invocation invocation_of(const std::vector<std::string>& command, const std::string& folder) {
    // Windows drops the dots and blanks that end a name.
    const Paths places = places_of(as_path(command[0].substr(0, command[0].find_last_not_of(". ") + 1)), folder);
    if (find_program(places, {L".com", L".exe"})) return {command[0], command};
    const std::optional<std::filesystem::path> script = find_program(places, {L".bat", L".cmd"});
    if (!script && std::ranges::any_of(places, is_plain_file)) Refusals::refuse(Refusals::other_script);
    if (!script) return {command[0], command};

    std::string line = batch_word(script->string());
    for (auto word = command.begin() + 1; word != command.end(); ++word) line += ' ' + batch_word(*word);
    return {command_interpreter(), {"cmd.exe", "/d", "/e:on", "/v:off", "/s", "/c", '"' + line + '"'}, true};
}

}  // namespace mazekit::process
