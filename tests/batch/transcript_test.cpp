#include "mazekit/batch/external/transcript.hpp"

#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

batch::Transcript transcript_of(const std::string& log, bool is_stderr, const batch::FailOn& fail_on = {}) {
    batch::Transcript transcript;
    transcript.on_result = [](const Json& /*result*/) {};
    transcript.fail_on = fail_on;
    for (const char byte : "starting\n" + log)
        is_stderr ? transcript.add_errors({&byte, 1}) : transcript.add_output({&byte, 1});
    transcript.finish();
    return transcript;
}

TEST_CASE("the usual engines' script errors are found on either stream") {
    for (const std::string log : {
             "SCRIPT ERROR: shoot: Invalid call. Nonexistent function 'fire' in base 'Node'.\n   At: res://boss.gd:3.",
             "USER SCRIPT ERROR: Invalid get index 'hp' (on base: 'Nil').",
             "ERROR: System.InvalidOperationException: no boss",
             "NullReferenceException: Object reference not set to an instance of an object",
             "[12:00:01] Exception: no boss",
             "Unhandled exception. System.IndexOutOfRangeException: too far",
             "[2025.01.02-10.00.00:000][ 12]LogScript: Warning: Accessed None trying to read property Gun",
             "ERROR:SCRIPT: /main/boss.script:12: attempt to index a nil value",
             "Error: boss.lua:4: no gun",
             "boss.lua:4: attempt to call a nil value",
             "luajit: boss.lua:4: no gun\nstack traceback:\n\t[C]: in function 'error'",
             "Traceback (most recent call last):",
             "TypeError: boss.fire is not a function",
             "RangeError [ERR_OUT_OF_RANGE]: too far",
             "Error: no gun\n    at fire (/game/boss.js:4:9)",
         }) {
        for (const bool is_stderr : {false, true}) {
            const batch::Transcript transcript = transcript_of(log, is_stderr);
            REQUIRE_MESSAGE(transcript.has_script_error(), log);
            CHECK(transcript.describe_script_error() == "printed a script error: " + log.substr(0, log.find('\n')));
        }
    }
    CHECK(transcript_of("\x1b[1;35mSCRIPT ERROR\x1b[0m: no gun", true).has_script_error());
}

TEST_CASE("what healthy engines print is no script error") {
    for (const std::string log : {
             "ERROR: set_locale: Unsupported locale 'C', falling back to 'en'.\n   At: core/translation.cpp:969.",
             "WARNING: ObjectDB instances leaked at exit (run with --verbose for details).",
             "ERROR: 2 resources still in use at exit (run with --verbose for details).\n   at: clear (resource.cpp:7)",
             "ERROR: 5 RID allocations of type 'P11GodotBody3D' were leaked at exit.",
             "ERROR: Shader Sprites/Default shader is not supported on this GPU",
             "Fallback handler could not load library Game_Data/Mono/libc.so",
             "UnityEngine.StackTraceUtility:ExtractStackTrace ()",
             "LogWindows: Failed to load 'aqProf.dll' (GetLastError=126)",
             "DEBUG:SCRIPT: boss fired",
             "[INFO 12:00:01] boss.lua:4: fired",
             "Error: no sound card\ncarrying on",
             "(node:7) ExperimentalWarning: this may change\n    at load (/game/boss.js:4:9)",
             R"({"outcome": "won", "said": "SCRIPT ERROR: a joke"})",
         })
        CHECK_FALSE_MESSAGE(transcript_of(log, false).has_script_error(), log);
}

TEST_CASE("an error is quoted with its place, however much follows it") {
    const std::string log = "SCRIPT ERROR: no gun\n   At: res://boss.gd:3.\n" + repeated("leaked\n", 50);
    CHECK(transcript_of(log, true).tail().starts_with(
        "\n  its first error:\n    | SCRIPT ERROR: no gun\n    |    At: res://boss.gd:3.\n  its last output:"));
}

TEST_CASE("of Python's traceback, the exception and its innermost frames are kept") {
    const std::string frames = repeated("  File \"game.py\", line 2, in play\n    play()\n", 40);
    const std::string log = "Traceback (most recent call last):\n" + frames +
                            "  File \"boss.py\", line 9, in fire\n    guns[0]\nKeyError: 0\n" + repeated("bye\n", 50);
    const batch::Transcript transcript = transcript_of(log, true);
    CHECK(transcript.describe_script_error() == "printed a script error: KeyError: 0");
    CHECK(has(transcript.tail(), "line 9, in fire\n    |     guns[0]\n    | KeyError: 0\n  its last output:"));
    CHECK(transcript.tail().size() < 600);
}

TEST_CASE("errors that fail nothing are shown with a failure, if they came after the last result") {
    const std::string log =
        "ERROR: old news\n{\"outcome\": \"won\"}\nERROR: Cannot open file 'res://boss.tscn'.\n"
        "   at: load (resource.cpp:7)\n" +
        repeated("leaked\n", 50);
    CHECK(transcript_of(log, false)
              .tail()
              .starts_with("\n  its first errors:\n    | ERROR: Cannot open file "
                           "'res://boss.tscn'.\n    |    at: load (resource.cpp:7)\n  its last output:"));
}

TEST_CASE("fail_on replaces the usual forms") {
    CHECK(transcript_of("12:00 OOPS no gun", true, Texts{"BAD", "OOPS"}).has_script_error());
    CHECK_FALSE(transcript_of("SCRIPT ERROR: no gun", true, Texts{"OOPS"}).has_script_error());
    CHECK_FALSE(transcript_of("Error: no gun\n    at fire (boss.js:4:9)", true, Texts{}).has_script_error());
}

}  // namespace
}  // namespace mazekit::test
