#include <fmt/format.h>

#include <cmath>

#include "mazekit/core/text.hpp"
#include "mazekit/map/diff/alignment.hpp"
#include "mazekit/map/diff/edits.hpp"

namespace mazekit::map {
namespace {

/// In tiles. Files round positions differently, so less than this is no change.
constexpr double least_move = 0.005;

bool are_alike(Corner a, Corner b) { return std::abs(a.x - b.x) < least_move && std::abs(a.y - b.y) < least_move; }

bool are_alike(const std::vector<Corner>& a, const std::vector<Corner>& b) {
    return std::ranges::equal(a, b, [](Corner one, Corner other) { return are_alike(one, other); });
}

/// The corners of all its shapes, from the top left of its box.
std::vector<Corner> form_of(const EditorObject& object) {
    const Box box = object.outline.shape.bounds();
    std::vector<Corner> corners = object.outline.shape.corners;
    for (const Shape& shape : object.collision)
        corners.insert(corners.end(), shape.corners.begin(), shape.corners.end());
    return Shape{corners}.moved({-box.x, -box.y}).corners;
}

/// Without what is told apart: whether it is hidden, and the place that a Godot node has among its properties.
Traits plain_traits(Traits traits, const Contents& level) {
    traits.is_visible = true;
    if (level.project) traits.properties.erase("position").erase("transform");
    return traits;
}

std::string kind_of(const EditorObject& object) {
    const Traits& traits = *object.traits;
    if (!traits.class_name.empty()) return traits.class_name;
    return traits.tile ? fmt::format("tile {} of {}", *traits.tile, quote(traits.tileset)) : "object";
}

std::string label_of(const EditorObject& object) {
    const std::string& name = object.traits->name;
    return name.empty() || lowercase(name) == lowercase(kind_of(object)) ? kind_of(object)
                                                                         : kind_of(object) + ' ' + quote(name);
}

class ObjectComparer {
public:
    ObjectComparer(const Contents& before, const Contents& now, Edits& edits)
        : before_(before), now_(now), edits_(edits) {}

    void compare() {
        for (const auto& [old, object] : pair_objects()) {
            if (old == nullptr || object == nullptr) {
                const bool is_old = old != nullptr;
                const EditorObject& only = is_old ? *old : *object;
                const std::string verb = is_old ? "removed" : "added";
                note(only, verb, fmt::format("{} {} at {}", label_of(only), verb, place_of(only, is_old)),
                     {box_of(only, is_old)});
            } else {
                if (!old->id.empty()) edits_.ids[old->id] = object->id;
                compare(*old, *object);
            }
        }
        for (auto& [what, changes] : alike_) add_together(what.first, what.second, changes);
    }

private:
    [[nodiscard]] Pairs<EditorObject> pair_objects() const {
        using Key = std::function<std::string(const EditorObject&, bool)>;
        const Key place = [&](const EditorObject& object, bool is_old) {
            const Box box = box_of(object, is_old);
            return fmt::format("{:.0f} {:.0f} {}", std::round(box.x * 16) + 0.0, std::round(box.y * 16) + 0.0,
                               kind_of(object));
        };
        const Key id = [](const EditorObject& object, bool) {
            return object.id.empty() ? "" : object.id + '\n' + kind_of(object);
        };
        const Key name = [](const EditorObject& object, bool) {
            return object.traits->name.empty() ? "" : label_of(object);
        };
        const Key values = [](const EditorObject& object, bool) {
            const std::vector<std::string> all = differences({}, *object.traits);
            return join(all, "\n") + '\n';
        };
        const Key id_and_middle = [&](const EditorObject& object, bool is_old) {
            return object.id.empty() ? "" : object.id + '\n' + place_of(object, is_old);
        };
        const Key no_id = [](const EditorObject& object, bool) { return object.id.empty() ? kind_of(object) : ""; };
        const auto both = [](const Key& a, const Key& b) {
            return
                [=](const EditorObject& object, bool is_old) { return a(object, is_old) + '\n' + b(object, is_old); };
        };
        // An editor may number objects anew, so what is just as it was comes before an id.
        return pair_up<EditorObject>(
            before_.objects, now_.objects,
            {both(both(place, values), id), both(place, values), id, place, id_and_middle, name, no_id});
    }

    [[nodiscard]] Box box_of(const EditorObject& object, bool is_old) const {
        return object.outline.shape.moved(is_old ? Corner{1.0 * edits_.shift.x, 1.0 * edits_.shift.y} : Corner())
            .bounds();
    }

    [[nodiscard]] std::string place_of(const EditorObject& object, bool is_old) const {
        const Point at = now_.numbered(Shape::rectangle(box_of(object, is_old)).middle());
        return fmt::format("{}, {}", at.x, at.y);
    }

    void compare(const EditorObject& old, const EditorObject& object) {
        const Box was = box_of(old, true), is = box_of(object, false);
        const std::string from = place_of(old, true), to = place_of(object, false);
        std::vector<std::string> all =
            differences(plain_traits(*old.traits, before_), plain_traits(*object.traits, now_));
        const bool is_resized = !are_alike(Corner{was.width, was.height}, Corner{is.width, is.height});
        if (is_resized) {
            all.push_back(fmt::format("resized from {:.3g} by {:.3g} to {:.3g} by {:.3g} tiles", was.width, was.height,
                                      is.width, is.height));
        } else if (!are_alike(form_of(old), form_of(object)) || old.outline.flips != object.outline.flips) {
            all.emplace_back("turned, flipped or reshaped");
        }
        if (old.traits->is_visible != object.traits->is_visible) {
            // Most often it is their layer that was shown or hidden.
            const std::string verb = object.traits->is_visible ? "shown" : "hidden";
            alike_[{object.traits->layer, verb}].push_back(
                {Change::Kind::object, fmt::format("{} at {}: {}", label_of(object), to, verb), {is}});
        }
        if (!are_alike(old.track, object.track)) all.emplace_back("has another track");

        const bool has_new_corner = !are_alike(Corner{was.x, was.y}, Corner{is.x, is.y});
        const bool has_moved = has_new_corner && (!is_resized || from != to);
        if (has_moved) {
            const std::string how =
                from != to ? fmt::format("from {} to {}", from, to)
                           : fmt::format("by {:.3g}, {:.3g} pixels at {}", (is.x - was.x) * now_.tile_size.x,
                                         (is.y - was.y) * now_.tile_size.y, to);
            note(object, "moved", fmt::format("{} moved {}", label_of(object), how), {was, is});
        }
        if (!all.empty())
            note(object, "changed: " + join(all, ", "),
                 fmt::format("{} at {}: {}", label_of(object), to, join(all, ", ")), {is});
    }

    void note(const EditorObject& object, const std::string& verb, std::string text, std::vector<Box> boxes) {
        alike_[{kind_of(object), verb}].push_back({Change::Kind::object, std::move(text), std::move(boxes)});
    }

    /// Many of one kind to which the same was done are one change.
    void add_together(const std::string& kind, const std::string& verb, std::vector<Change>& changes) {
        constexpr std::size_t most_apart = 5;
        if (changes.size() <= most_apart) {
            std::ranges::move(changes, std::back_inserter(edits_.changes));
            return;
        }
        Change all{Change::Kind::object, fmt::format("{}: {} {}", kind, counted(changes.size(), "object"), verb)};
        for (const Change& change : changes)
            all.boxes.insert(all.boxes.end(), change.boxes.begin(), change.boxes.end());
        edits_.changes.push_back(std::move(all));
    }

    const Contents& before_;
    const Contents& now_;
    Edits& edits_;
    std::map<std::pair<std::string, std::string>, std::vector<Change>> alike_;  ///< by their kind, and what was done
};

}  // namespace

void add_object_edits(const Contents& before, const Contents& now, Edits& edits) {
    ObjectComparer(before, now, edits).compare();
}

}  // namespace mazekit::map
