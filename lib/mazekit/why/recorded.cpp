#include "mazekit/why/recorded.hpp"

#include <fmt/format.h>

#include <set>
#include <system_error>

#include "mazekit/core/error.hpp"
#include "mazekit/core/input.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/walk.hpp"
#include "mazekit/fsm/compile.hpp"
#include "mazekit/fsm/read.hpp"
#include "mazekit/runtime/bytes.hpp"
#include "mazekit/runtime/program_file.hpp"

namespace mazekit::why {
namespace {

using runtime::Recording;

Recording read_recording_file(const std::string& path) {
    constexpr std::size_t largest = std::size_t{64} << 20U;
    require_file(path);
    std::optional<std::string> bytes;
    try {
        bytes = InputFile(path).read_all(largest);
    } catch (const std::system_error& error) {
        throw UsageError(fmt::format("cannot read {}: {}", path, error.code().message()));
    }
    Recording recording;
    const char* problem = bytes ? read_recording(*bytes, recording) : "this is over the limit of 64 MiB";
    if (problem != nullptr) throw_error(rules::recording_damaged, whole_file(path), problem);
    return recording;
}

/// Of all the names, states and calls that either has, the share that both have.
double likeness(const Recording& recording, const runtime::Program& program) {
    std::set<std::string> recorded(recording.names.begin(), recording.names.end()), compiled;
    for (const Recording::Call& call : recording.calls) recorded.insert(' ' + call.type);
    for (const runtime::Name& name : program.names) compiled.insert(name.text);
    for (const runtime::State& state : std::span(program.states).subspan(1)) compiled.insert(' ' + state.name);
    for (const auto* calls : {&program.leaves, &program.conditions, &program.services}) {
        for (const runtime::Call& call : *calls) compiled.insert(' ' + call.types[0]);
    }
    recorded.merge(compiled);  // which leaves behind what both have
    return recorded.empty() ? 1 : static_cast<double>(compiled.size()) / static_cast<double>(recorded.size());
}

struct Candidate {
    fsm::MachinePtr machine;
    bt::Properties settings;
    bool is_same_brain = false;
    double likeness = 0;
};

Candidate read_candidate(const std::string& path, const Recording& recording, const Sources& sources,
                         owl::Workspace& workspace) {
    Findings findings;
    const fsm::MachinePtr machine = fsm::read_machine_or_tree(path, workspace, findings);
    throw_if_errors(findings);
    const bt::Properties settings =
        collect(sources.assignments, [&](const std::string& each) { return fsm::read_assignment(*machine, each); });
    const std::string brain = fsm::compile_to_file(*machine, settings);
    runtime::Program program;
    runtime::read_program(brain, program);
    return {machine, settings, runtime::checksum(brain) == recording.fingerprint, likeness(recording, program)};
}

bool may_be_source(const std::string& path, bool is_machine) {
    if (!path.ends_with(".json")) return false;
    if (path.ends_with(".fsm.json")) return is_machine;
    Findings ignored;
    const std::optional<Document> document = read_document(path, ignored);
    return document && document->root.has(is_machine ? "states" : "type");
}

Candidate find_source(const Recorded& recorded, const Sources& sources, owl::Workspace& workspace) {
    constexpr double least_likeness = 0.5;
    const bool is_machine = !recorded.recording.states.empty();
    const std::string folder = sources.path.empty() ? "." : sources.path;
    std::vector<Candidate> best;
    std::vector<std::string> unfit;
    Findings ignored;
    for (const FoundFile& file : walk({{folder}}, ignored)) {
        if (!may_be_source(file.path, is_machine)) continue;
        try {
            Candidate candidate = read_candidate(path_in("", file.path), recorded.recording, sources, workspace);
            if (candidate.is_same_brain) return candidate;
            if (candidate.likeness < (best.empty() ? least_likeness : best[0].likeness)) continue;
            if (!best.empty() && candidate.likeness > best[0].likeness) best.clear();
            best.push_back(std::move(candidate));
        } catch (const InputError& error) {
            unfit.emplace_back(error.what());
        } catch (const NotFound& error) {
            unfit.push_back(file.path + ": " + error.what());
        }
    }
    if (best.size() == 1) return best[0];
    if (best.empty()) {
        throw NotFound(fmt::format("no {} in {} is like the one in {}; name its file after the recording's{}",
                                   is_machine ? "machine" : "tree", quote(folder), recorded.path,
                                   unfit.empty() ? "" : ". One could not be tried: " + unfit[0]));
    }
    throw UsageError(fmt::format("{} could be of {} or of {}; name one after the recording", recorded.path,
                                 best[0].machine->path(), best[1].machine->path()));
}

}  // namespace

Recorded read_recorded(const std::string& path, const Sources& sources) {
    Recorded recorded{path, read_recording_file(path)};
    if (!sources.path.empty()) require_path(sources.path);
    owl::Workspace workspace(sources.plugins);
    Candidate found = sources.path.empty() || is_folder(sources.path)
                          ? find_source(recorded, sources, workspace)
                          : read_candidate(sources.path, recorded.recording, sources, workspace);
    if (const bool is_tree = found.machine->is_lone_tree; is_tree != recorded.recording.states.empty()) {
        throw UsageError(fmt::format("{} is a {}, but {} is of a {}", sources.path, is_tree ? "tree" : "machine", path,
                                     is_tree ? "machine" : "lone tree"));
    }
    recorded.machine = std::move(found.machine);
    recorded.settings = std::move(found.settings);
    recorded.is_same_brain = found.is_same_brain;
    return recorded;
}

}  // namespace mazekit::why
