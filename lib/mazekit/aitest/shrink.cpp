#include "mazekit/aitest/explore.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "mazekit/core/ranges.hpp"

namespace mazekit::aitest {
namespace {

class Shrinker {
public:
    Shrinker(Subject& subject, Case test, Shows shows)
        : subject_(subject), best_(std::move(test)), shows_(std::move(shows)) {
        attempt([](Case& /*test*/) {});
    }

    /// Joins steps many at a time, which spares run() from playing a long case once for each.
    void join_stretches() {
        for (std::size_t count = best_.steps.size() / 2; count > 1; count /= 2) {
            drop_steps(count);
            for (std::size_t first = 0; first + count < best_.steps.size();) {
                if (!join(first, count)) first += count;
            }
        }
    }

    Case run(std::uint64_t usual_seed) {
        for (std::size_t rounds_with = SIZE_MAX; std::exchange(rounds_with, kept_) != kept_;) {
            if (best_.seed != usual_seed) attempt([&](Case& test) { test.seed = usual_seed; });
            for (std::size_t count = best_.steps.size() / 2; count > 0; count /= 2) drop_steps(count);
            for (std::size_t step = 0; step < best_.steps.size(); ++step) {
                drop_entries(step, &Step::set);
                drop_entries(step, &Step::stubs);
                join(step, 1);
                shorten(step);
            }
        }
        return best_;
    }

private:
    template <class Edit>
    bool attempt(Edit edit) {
        Case edited = best_;
        edit(edited);
        if (!shows_(edited)) return false;
        best_ = std::move(edited);
        ++kept_;
        return true;
    }

    /// Steps can go with what they set, or leave that to the next.
    void drop_steps(std::size_t count) {
        for (std::size_t first = 0; first + count < best_.steps.size();) {
            const auto drop = [&](Case& test) {
                const auto begin = test.steps.begin() + static_cast<std::ptrdiff_t>(first);
                test.steps.erase(begin, begin + static_cast<std::ptrdiff_t>(count));
            };
            const auto hand_on_and_drop = [&](Case& test) {
                for (std::size_t step = first + count; step-- > first;)
                    hand_on(test.steps[step], test.steps[first + count]);
                drop(test);
            };
            const bool are_gone = (first > 0 && attempt(drop)) || attempt(hand_on_and_drop);
            if (!are_gone) first += count;
        }
    }

    void hand_on(const Step& from, Step& to) const {
        for (const Entry& entry : from.set) {
            if (!is_event(entry) && !contains(to.set, entry.name, &Entry::name)) to.set.push_back(entry);
        }
        for (const Entry& entry : from.stubs) {
            if (!contains(to.stubs, entry.name, &Entry::name)) to.stubs.push_back(entry);
        }
        for (std::vector<Entry>* entries : {&to.set, &to.stubs}) std::ranges::sort(*entries, {}, &Entry::name);
    }

    void drop_entries(std::size_t step, std::vector<Entry> Step::* list) {
        for (std::size_t i = 0; step < best_.steps.size() && i < (best_.steps[step].*list).size();) {
            const Entry& entry = (best_.steps[step].*list)[i];
            const bool may_go = step > 0 || !entry.value.is_set() || (list == &Step::set && is_event(entry));
            const auto drop = [&](Case& test) {
                std::vector<Entry>& entries = test.steps[step].*list;
                entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(i));
            };
            if (!may_go || !attempt(drop)) ++i;
        }
    }

    /// That many of the next steps go, and this one gets their ticks and what they set, but for their events.
    bool join(std::size_t step, std::size_t count) {
        if (step + count >= best_.steps.size()) return false;
        std::uint64_t ticks = 0;
        for (const Step& each : std::span(best_.steps).subspan(step, count + 1)) ticks += each.repeat;
        if (ticks > longest_repeat) return false;
        return attempt([&](Case& test) {
            Step &earlier = test.steps[step], &later = test.steps[step + count];
            std::erase_if(later.set, [&](const Entry& entry) { return is_event(entry); });
            std::ranges::copy_if(earlier.set, std::back_inserter(later.set),
                                 [&](const Entry& entry) { return is_event(entry); });
            for (std::size_t from = step + count; from-- > step;) hand_on(test.steps[from], later);
            later.repeat = static_cast<std::uint32_t>(ticks);
            const auto begin = test.steps.begin() + static_cast<std::ptrdiff_t>(step);
            test.steps.erase(begin, begin + static_cast<std::ptrdiff_t>(count));
        });
    }

    void shorten(std::size_t step) {
        for (std::uint32_t cut = step < best_.steps.size() ? best_.steps[step].repeat - 1 : 0; cut > 0; cut /= 2) {
            while (step + 1 < best_.steps.size() && cut < best_.steps[step].repeat &&
                   attempt([&](Case& test) { test.steps[step].repeat -= cut; })) {
            }
        }
    }

    [[nodiscard]] bool is_event(const Entry& entry) const { return subject_.roles[entry.name] == Subject::Role::event; }

    Subject& subject_;
    Case best_;
    Shows shows_;
    std::size_t kept_ = 0;  ///< how many smaller cases have shown it too
};

}  // namespace

Case shrink(Subject& subject, Case failing, std::uint64_t usual_seed) {
    const bool breaks_always = play_case(subject, failing).value().miss.breaks_always;
    const auto fails_alike = [&](Case& test) {
        const std::optional<Failure> failure = play_case(subject, test);
        if (!failure || failure->miss.breaks_always != breaks_always) return false;
        test.steps.resize(failure->step + 1);
        test.steps.back().repeat = failure->miss.tick;
        return true;
    };
    return Shrinker(subject, std::move(failing), fails_alike).run(usual_seed);
}

Case shrink_while(Subject& subject, Case test, std::uint64_t usual_seed, Shows shows) {
    Shrinker shrinker(subject, std::move(test), std::move(shows));
    shrinker.join_stretches();
    return shrinker.run(usual_seed);
}

}  // namespace mazekit::aitest
