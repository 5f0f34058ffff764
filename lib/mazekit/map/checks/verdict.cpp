#include "mazekit/map/checks/steps.hpp"

#include <fmt/format.h>

#include "mazekit/core/text.hpp"
#include "mazekit/map/checks/doors.hpp"
#include "mazekit/map/model/rules.hpp"

namespace mazekit::map {
namespace {

/// One finding, which points at one thing and may name others.
class Finding {
public:
    Finding(const Reporter& reporter, const Verdict& verdict)
        : reporter_(reporter), world_(reporter.world), verdict_(verdict) {}

    void operator()(std::monostate) {}

    void operator()(const Loss& loss) {
        if (loss.door.symbol == nullptr) {
            point_at(loss.wanted);
            places_.push_back(loss.player);
            report(
                rules::unwinnable,
                fmt::format("no one route takes in all that is needed: the best leads to {}, and from there is no way "
                            "to this {}; add a way back",
                            position(loss.player), loss.wanted.symbol->describe()));
            return;
        }
        point_at(loss.door);
        const std::string count = loss.keys_needed == 0
                                      ? std::string()
                                      : fmt::format(": winning takes {}, and the player can get {}",
                                                    grouped(loss.keys_needed), grouped(loss.keys_there));
        const std::string door = loss.door.symbol->describe();
        const std::string lack = loss.door.count == 1
                                     ? fmt::format("no {} is left for this {}", describe_key(loss.key), door)
                                     : fmt::format("this {} takes {} {}, and too few are left", door,
                                                   grouped(loss.door.count), describe_keys(loss.key));
        report(rules::unwinnable, fmt::format("{}, on the way to {}{}; add {} before it, or take out a door", lack,
                                              mention(loss.wanted), count, loss.door.count == 1 ? "one" : "more"));
    }

    void operator()(const Jam& jam) {
        point_at(jam.thing);
        report(rules::unwinnable, describe(jam));
    }

    void operator()(const Softlock& softlock) {
        const Loss& loss = softlock.loss;
        const bool wastes_key = softlock.opened.symbol != nullptr && softlock.opened.kind == loss.door.kind;
        point_at(wastes_key ? Named(softlock.opened) : one_way_thing(softlock));
        report(rules::softlock, wastes_key ? describe_waste(softlock) : describe_no_return(loss),
               letters_of(softlock.steps));
    }

    void operator()(const SequenceBreak& found) {
        point_at(found.reached);
        report(rules::sequence_break,
               fmt::format(R"(this {} can be reached without the {}, which it should come "after"; close that way)",
                           found.reached.symbol->describe(), earlier_than(found.reached)),
               letters_of(found.steps));
    }

    void operator()(const Undecided& doubt) {
        point_at(doubt.thing);
        report(rules::not_proven, describe(doubt));
    }

private:
    [[nodiscard]] std::string describe(const Undecided& doubt) const {
        const std::string thing = doubt.thing.symbol == nullptr ? "" : doubt.thing.symbol->describe();
        const bool is_solved = verdict_.result == Verdict::Result::solved;
        switch (doubt.cause) {
            case Undecided::Cause::oversized:
                return fmt::format("this {} does not cover exactly one tile, so the level was not searched; resize it",
                                   thing);
            case Undecided::Cause::missed_ways:
                return fmt::format(
                    "whether {} depends on taking several like this {} in one move, and not every way of doing so was "
                    "tried; make them \"optional\", or add a way back",
                    is_solved ? "this level has a softlock" : "this level can be won", thing);
            case Undecided::Cause::sequence_budget:
                return fmt::format(
                    "the search ran out of its budget before it knew whether this {} can be reached without the {}; "
                    "try a higher --effort",
                    thing, earlier_than(doubt.thing));
            case Undecided::Cause::sequence_crates:
                return fmt::format(
                    "only crates keep the player from this {} without the {}, and pushing them aside was not tried",
                    thing, earlier_than(doubt.thing));
            case Undecided::Cause::budget: break;
        }
        if (is_solved)
            return "this level can be won, but the search for softlocks ran out of its budget; try a higher --effort";
        return "the search ran out of its budget before it knew whether this level can be won; try a higher --effort";
    }

    [[nodiscard]] std::string describe(const Jam& jam) const {
        const std::string thing = jam.thing.symbol == nullptr ? "" : jam.thing.symbol->describe();
        switch (jam.cause) {
            case Jam::Cause::too_few_crates:
                return fmt::format(
                    "there are fewer crates than targets, so none is left for this {}; add a crate, or take out a "
                    "target",
                    thing);
            case Jam::Cause::cornered:
                return fmt::format(
                    "this {} is in a corner, where it can never be pushed; move it, or put a target under it", thing);
            case Jam::Cause::stranded:
                return fmt::format(
                    "this {} cannot be pushed to any target, even with no other in its way; move it, or make room to "
                    "get behind it",
                    thing);
            case Jam::Cause::wedged:
                return fmt::format(
                    "this {} and those beside it hold each other in place, off the targets; move them apart", thing);
            case Jam::Cause::lonely_target:
                return fmt::format("no crate can be pushed to this {}; move it, or make room to push one there", thing);
            case Jam::Cause::no_order: break;
        }
        return "every order of pushes was tried, and none wins; make more room, or move a crate or a target";
    }

    [[nodiscard]] std::string describe_waste(const Softlock& softlock) {
        const Loss& loss = softlock.loss;
        const std::string door = softlock.opened.symbol->describe();
        if (softlock.is_only_key && loss.door.count == 1) {
            places_.push_back(loss.door.place);
            return fmt::format(
                "opening this {} first uses the only {}, and {} needs one; add a key, or take out a door", door,
                describe_key(loss.key), mention(loss.wanted));
        }
        const std::string shortage = describe_shortage(loss);
        return fmt::format("opening this {} can leave {}; add a key, or take out a door", door, shortage);
    }

    [[nodiscard]] std::string describe_no_return(const Loss& loss) {
        const Symbol* step = subject_.symbol;
        const bool is_plain_floor = step != nullptr && step->one_way != Direction::none && step->name == "floor";
        const std::string past = fmt::format("past this {}{}", is_plain_floor ? "one-way " : "",
                                             step == nullptr ? "point" : step->describe());
        if (loss.door.symbol != nullptr)
            return fmt::format("{} the player can have {}; add a way back, or put {} past here", past,
                               describe_shortage(loss), loss.door.count == 1 ? "one" : "more");
        if (loss.wanted.symbol->roles.has(Role::goal))
            return fmt::format("{} there is no way back to {}, if it was left behind; add a way back, or move it", past,
                               mention(loss.wanted));
        return fmt::format("{} there is no way to {}; add a way back", past, mention(loss.wanted));
    }

    /// What makes a step one that cannot be taken back.
    [[nodiscard]] Named one_way_thing(const Softlock& softlock) const {
        for (const Place place : {softlock.enters, softlock.from}) {
            const auto [level, tile] = world_.find(place);
            for (const Thing& thing : world_.levels()[level]->things_at(tile)) {
                if (thing.symbol->one_way != Direction::none || thing.symbol->roles.has(Role::link))
                    return {place, thing.symbol};
            }
        }
        return {
            softlock.steps.empty() || softlock.steps.back().name.empty() ? softlock.enters : softlock.steps.back().to,
            softlock.opened.symbol};
    }

    /// With no place, it is the player's start.
    void point_at(Named thing) {
        subject_ = thing.place == nowhere ? Named{verdict_.start} : thing;
        level_ = world_.find(subject_.place).first;
        places_.assign(1, subject_.place);
    }

    [[nodiscard]] std::string position(Place place) const { return world_.position(place, level_); }

    /// It is marked in a drawing too.
    [[nodiscard]] std::string mention(Named thing) {
        places_.push_back(thing.place);
        return "the " + thing.symbol->describe() + " at " + position(thing.place);
    }

    /// Such as "no key for the door at 3, 4, on the way to the exit at 5, 6".
    [[nodiscard]] std::string describe_shortage(const Loss& loss) {
        const std::string door = mention(loss.door);
        const std::string wanted = mention(loss.wanted);
        if (loss.door.count == 1)
            return fmt::format("no {} for {}, on the way to {}", describe_key(loss.key), door, wanted);
        return fmt::format("too few {} for {}, which takes {}, on the way to {}", describe_keys(loss.key), door,
                           grouped(loss.door.count), wanted);
    }

    [[nodiscard]] std::string earlier_than(Named later) const {
        return world_.levels()[level_]->legend->symbols[later.symbol->after.value_or(Legend::nothing)].describe();
    }

    void report(const Rule& standard, std::string message, const std::string& moves = {}) const {
        const Level& level = *world_.levels()[level_];
        const Tile tile = world_.find(subject_.place).second;
        if (world_.starts.size() > 1 && subject_.place != verdict_.start)
            message.insert(0, "from the start at " + position(verdict_.start) + ", ");
        const std::vector<Thing> things = level.things_at(tile);
        const auto thing = std::ranges::find(things, subject_.symbol, &Thing::symbol);
        Spot spot = thing == things.end() ? level.spot(tile) : level.spot(*thing);
        LevelSpot in_level = spot.in_level ? *spot.in_level : LevelSpot{level.name};
        in_level.moves = moves;
        spot.in_level = std::make_shared<LevelSpot>(std::move(in_level));

        const Rule rule = level.legend->rule(standard);
        reporter_.findings.add(rule, spot, message);
        if (reporter_.marks != nullptr && rule.severity != Severity::off)
            reporter_.marks->push_back({rule, places_, message});
    }

    const Reporter& reporter_;
    const World& world_;
    const Verdict& verdict_;
    Named subject_;
    std::size_t level_ = 0;
    std::vector<Place> places_;  ///< the subject's, and then those of what the message names
};

}  // namespace

void report_verdict(const Reporter& reporter, const Verdict& verdict) {
    std::visit(Finding(reporter, verdict), verdict.problem);
}

}  // namespace mazekit::map
