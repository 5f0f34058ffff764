#include "mazekit/map/checks/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <set>
#include <unordered_map>

#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/checks/check.hpp"
#include "mazekit/map/checks/movement_notes.hpp"
#include "mazekit/map/load/accepted.hpp"
#include "mazekit/map/model/rules.hpp"
#include "mazekit/map/world/each_world.hpp"

namespace mazekit::map {
namespace {

struct CheckedFile {
    const LevelFile* file = nullptr;
    std::optional<std::uint64_t> fingerprint;
};

std::optional<unsigned> level_number(std::string_view path) {
    const std::string_view name = name_of(path);
    if (!name.starts_with("level") || !name.ends_with(".txt")) return std::nullopt;
    return parse_integer<unsigned>(name.substr(5, name.size() - 9));
}

void check_name(const LevelFile& file, Findings& findings) {
    const Rule rule = file.legend->rule(rules::level_name);
    if (rule.severity == Severity::off) return;
    const std::optional<unsigned> number = level_number(file.path);
    if (number && *number < 100 && name_of(file.path) == fmt::format("level{}.txt", *number)) return;
    findings.add(rule, whole_file(file.path),
                 quote(name_of(file.path)) + " will not be loaded; call it level1.txt to level99.txt");
}

/// Files named outright may be just those that changed, so they say nothing of gaps.
void check_gaps(const std::string& folder, const std::vector<const CheckedFile*>& files, Findings& findings) {
    if (std::ranges::all_of(files, [](const CheckedFile* checked) { return checked->file->named; })) return;
    std::vector<std::pair<unsigned, const LevelFile*>> numbered;
    for (const CheckedFile* checked : files) {
        const unsigned number = level_number(checked->file->path).value_or(0);
        if (number > 0) numbered.emplace_back(number, checked->file);
    }
    std::ranges::sort(numbered);
    const auto is_gap = [](const auto& a, const auto& b) { return b.first - a.first > 1; };
    if (numbered.empty()) return;
    if (numbered.front().first == 1 && std::ranges::adjacent_find(numbered, is_gap) == numbered.end()) return;

    std::set<unsigned> present;  // also those that are excluded from this check
    for (const std::string& name : names_in(folder)) {
        if (const auto number = level_number(name)) present.insert(*number);
    }

    std::vector<std::string> gaps;
    const LevelFile* first_after = nullptr;
    unsigned next = 1;
    for (const unsigned number : present) {
        if (next < number && number <= numbered.back().first) {
            gaps.push_back(next + 1 == number ? fmt::to_string(next) : fmt::format("{} to {}", next, number - 1));
            if (first_after == nullptr)
                first_after =
                    std::ranges::find_if(numbered, [&](const auto& each) { return each.first >= number; })->second;
        }
        next = number + 1;
    }
    if (first_after == nullptr) return;
    findings.add(first_after->legend->rule(rules::level_gap), whole_file(first_after->path),
                 fmt::format("this folder has no level {}, so a game that counts up stops early; renumber the levels",
                             shortened(join(gaps, ", "), 80)));
}

void check_duplicates(const std::vector<const CheckedFile*>& files, Findings& findings) {
    std::unordered_map<std::uint64_t, const LevelFile*> first_with(files.size());
    for (const CheckedFile* checked : files) {
        if (!checked->fingerprint) continue;
        const auto [first, is_new] = first_with.emplace(*checked->fingerprint, checked->file);
        if (is_new || first->second->legend != checked->file->legend) continue;
        findings.add(
            checked->file->legend->rule(rules::duplicate_level), whole_file(checked->file->path),
            fmt::format("this is the same level as {}; change or remove it", quote(name_of(first->second->path))));
    }
}

/// Where the error that kept a file from being read is excused, nothing else says so.
void report_unread(const std::vector<LevelFile>& files, const std::vector<bool>& were_read, Findings& findings) {
    if (findings.errors() > 0) return;
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (were_read[i] || !files[i].legend) continue;
        findings.add(files[i].legend->rule(rules::not_checked), whole_file(files[i].path),
                     "an error that is excused keeps this file from being read, so it was not checked");
    }
}

}  // namespace

Omissions check_level_files(const std::vector<LevelFile>& files, unsigned jobs, Findings& findings,
                            const Effort& effort) {
    return check_level_files(files, jobs, findings, [&](const World& world, Findings& found) {
        return check_world(world, found, nullptr, {.effort = effort});
    });
}

Omissions check_level_files(const std::vector<LevelFile>& files, unsigned jobs, Findings& findings,
                            const CheckWorld& check) {
    std::atomic<std::size_t> softlocks_skipped = 0;
    std::vector<CheckedFile> results(files.size());
    for (std::size_t i = 0; i < files.size(); ++i) results[i].file = &files[i];
    MovementNotes movement_notes;
    std::vector<bool> were_read =
        each_world(files, jobs, findings, [&](std::size_t file, const World& world, Findings& found) {
            movement_notes.add(world);
            const Verdict verdict = check(world, found);
            if (verdict.skipped_softlocks && files[file].legend->rule(rules::softlock).severity != Severity::off)
                ++softlocks_skipped;
            if (!world.levels().front()->is_text || files[file].legend->is_collection) return;
            check_name(files[file], found);
            results[file].fingerprint = world.levels().front()->fingerprint;
        });

    std::map<std::string, std::vector<const CheckedFile*>> folders;
    for (const CheckedFile& result : results) {
        if (result.file->legend) folders[folder_of(result.file->path)].push_back(&result);
    }
    for (const auto& [folder, in_folder] : folders) {
        Findings found = findings.blank();
        excuse_accepted(in_folder.front()->file->legend, found);
        check_gaps(folder, in_folder, found);
        check_duplicates(in_folder, found);
        findings.merge(found);
    }
    report_unread(files, were_read, findings);
    check_unused_accepts(files, were_read, findings);
    movement_notes.report(findings);
    if (softlocks_skipped > 0) {
        findings.note(fmt::format("softlocks were not looked for in {} where the player can push a crate",
                                  counted(softlocks_skipped, "level")));
    }
    return {std::move(were_read), softlocks_skipped};
}

}  // namespace mazekit::map
