#include "mazekit/map/diff/compare.hpp"

#include <fmt/format.h>

#include "mazekit/core/document.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/input.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/checks/check.hpp"
#include "mazekit/map/diff/old_findings.hpp"
#include "mazekit/map/diff/play.hpp"
#include "mazekit/map/load/map_cache.hpp"
#include "mazekit/map/model/rules.hpp"

namespace mazekit::map {
namespace {

/// Checks the earlier version and then today's. A world that is the same in both is checked once.
class TwoChecks {
public:
    TwoChecks(const ComparisonRequest& request, const std::vector<LevelFile>& files, OldFiles old)
        : request_(request),
          files_(files),
          old_(std::move(old)),
          pairs_(pair_levels(old_, files, request.jobs)),
          old_findings_(old_, pairs_) {
        for (const LevelFile& file : old_.files) {
            if (file.contents) edited_.insert(file.path);
        }
    }

    [[nodiscard]] const OldFiles& old() const { return old_; }

    void check_before() {
        before_.add_excuse(old_findings_.remembering());
        check_level_files(old_.files, request_.jobs, before_, [&](const World& world, Findings& found) {
            Checked checked{world, found.blank()};
            checked.verdict = check(world, checked.findings, played_before_);
            found.merge(checked.findings);
            const std::scoped_lock lock(mutex_);
            if (old_.is_in_place && !world.levels().front()->is_text) checked_.emplace(world.levels().front(), checked);
            return checked.verdict;
        });
    }

    void check_now(Comparison& comparison, Findings& findings) {
        Findings now = findings.blank();
        now.add_excuse(old_findings_.recognising());
        comparison.omissions = check_level_files(files_, request_.jobs, now, [&](const World& world, Findings& found) {
            const auto known = checked_.find(world.levels().front());
            if (known == checked_.end() || known->second.world != world) return check(world, found, played_now_);
            found.merge(known->second.findings);
            return known->second.verdict;
        });
        findings.merge(now);
        comparison.old_findings = OldFindings::count(now);
        const std::size_t in_the_way =
            OldFindings::count(now, {rules::not_checked, rules::not_proven, rules::unwinnable});
        if (in_the_way > 0) {
            findings.note(fmt::format("{} some levels from being checked in full, so a new fault there would be missed",
                                      counted(in_the_way, "old finding keeps", "old findings keep")));
        }
        if (request_.wants_changes) comparison.changes = list_changes(now, comparison.omissions);
        comparison.pairs = std::move(pairs_);
    }

private:
    struct Checked {
        World world;
        Findings findings;
        Verdict verdict;
    };

    /// Whether the thing there is one that the earlier version lacks.
    [[nodiscard]] bool is_added(const LevelSpot& at) const {
        const auto pair = std::ranges::find(pairs_, at.level, &LevelPair::name);
        if (pair == pairs_.end()) return false;
        if (!pair->before) return true;
        if (!at.id.empty()) return !contains(pair->edits.ids, at.id, [](const auto& each) { return each.second; });
        const auto has_it = [&](const Box& box) {
            return box_round(box, {at.tile->first + 0.5, at.tile->second + 0.5, 0, 0}) == box;
        };
        return std::ranges::any_of(pair->edits.changes,
                                   [&](const Change& change) { return std::ranges::any_of(change.boxes, has_it); });
    }

    Verdict check(const World& world, Findings& findings, PlayRecord& played) const {
        const auto is_edited = [&](const LevelPtr& level) { return edited_.contains(level->file()); };
        const bool may_differ =
            request_.wants_changes && (!old_.is_in_place || std::ranges::any_of(world.levels(), is_edited));
        Question question{.wants_steps = may_differ && world.has(objectives), .effort = request_.effort};
        question.was_in_reach = [&](const Spot& spot) { return !is_added(*spot.in_level); };
        if (may_differ) question.take_reach = [&](const Reach& reach) { played.add_reach(reach); };
        const std::size_t excused = findings.excused().size();
        Verdict verdict = check_world(world, findings, nullptr, question);
        // A way that leaves out what is excused cannot be compared with one that does not.
        if (request_.wants_changes) played.add_world(world, findings.excused().size() == excused ? verdict : Verdict());
        return verdict;
    }

    [[nodiscard]] std::vector<Change> legend_changes() const {
        std::set<std::string> paths;
        for (const LevelFile& file : files_) {
            if (file.legend && !file.legend->is_built_in) paths.insert(file.legend->name);
        }
        std::vector<Change> changes;
        for (const std::string& path : old_.is_in_place ? std::set<std::string>() : paths) {
            Findings ignored;
            const std::string old_path = old_.as_before(path);
            const auto before = read_document(old_path, ignored), now = read_document(path, ignored);
            const auto texts = before && now ? differences({.properties = before->root}, {.properties = now->root})
                                             : std::vector<std::string>();
            for (const std::string& text : texts) changes.push_back({Change::Kind::legend, text, {}, path});
            if (!path_exists(old_path) && is_folder(old_.root) &&
                !relative_path(path, old_.new_root).starts_with("../"))
                changes.push_back({Change::Kind::legend, "added", {}, path});
        }
        return changes;
    }

    [[nodiscard]] std::vector<Change> list_changes(const Findings& now, const Omissions& omissions) const {
        std::vector<Change> changes;
        std::map<std::string, std::string> names;  // by real path
        std::set<std::string> unknown;             // where a finding is not seen, and yet need not be gone
        for (std::size_t i = 0; i < files_.size(); ++i) {
            names[real_path(files_[i].path)] = files_[i].path;
            if (!omissions.were_read[i]) unknown.insert(real_path(files_[i].path));
        }
        for (const LevelPair& pair : pairs_) {
            if (!pair.before && !pair.now && request_.earlier.differs(pair.name))
                changes.push_back({Change::Kind::level,
                                   "changed, but errors keep its two versions from being compared",
                                   {},
                                   pair.name});
            for (const Change& change : pair.edits.changes) changes.emplace_back(change).level = pair.name;
        }
        std::ranges::move(played_now_.changes_since(played_before_, old_, pairs_), std::back_inserter(changes));
        for (Change& change : old_findings_.gone(before_, now)) {
            const auto [path, level] = split_level_name(change.level);
            if (unknown.contains(path)) continue;
            change.level = (names.contains(path) ? names[path] : relative_path(path)) + level;
            changes.push_back(std::move(change));
        }
        std::ranges::stable_sort(
            changes, [](const Change& a, const Change& b) { return is_naturally_before(a.level, b.level); });
        const std::vector<Change> of_legends = legend_changes();
        changes.insert(changes.begin(), of_legends.begin(), of_legends.end());
        return changes;
    }

    const ComparisonRequest& request_;
    const std::vector<LevelFile>& files_;
    OldFiles old_;
    std::vector<LevelPair> pairs_;
    OldFindings old_findings_;
    std::set<std::string> edited_;  ///< the files that have changed, if the old ones are in place
    Findings before_ = old_.findings;
    std::mutex mutex_;
    std::map<LevelPtr, Checked> checked_;  ///< the earlier worlds, by their first levels
    PlayRecord played_before_;
    PlayRecord played_now_;
};

}  // namespace

Comparison compare_levels(const ComparisonRequest& request, Findings& findings) {
    Comparison comparison{find_levels(request.search, findings)};
    std::vector<LevelFile> files = comparison.files.files;
    if (std::ranges::any_of(files, [](const LevelFile& file) { return !file.parts.empty(); }))
        throw UsageError("whole files are compared; name a file or a folder, and not one level of a file");

    if (findings.errors() > 0) {
        // Which files are levels is not known, so none can be called removed.
        comparison.omissions = check_level_files(files, request.jobs, findings, request.effort);
        comparison.changes = {{Change::Kind::legend,
                               "its errors keep the levels from being compared",
                               {},
                               findings.sorted().front().location.file}};
        return comparison;
    }

    // Most changes are to a few maps. Then the others need be read only once, and no old copy need be made.
    std::vector<std::string> read = input_paths();
    const auto cache = std::make_shared<MapCache>();
    for (LevelFile& file : files) file.cache = cache;
    if (std::optional<OldFiles> old = old_files_in_place(files, request.earlier, request.jobs)) {
        const std::vector<std::string> compared = input_paths();
        TwoChecks checks(request, files, std::move(*old));
        checks.check_before();
        std::ranges::set_difference(input_paths(), compared, std::back_inserter(read));
        if (has_only_maps_changed(checks.old(), request.earlier, read)) {
            checks.check_now(comparison, findings);
            return comparison;
        }
    }
    TwoChecks checks(request, comparison.files.files,
                     old_files_in_copy(request.search, comparison.files.files, request.earlier));
    checks.check_before();
    checks.check_now(comparison, findings);
    return comparison;
}

}  // namespace mazekit::map
