#include "mazekit/map/formats/godot/tracks.hpp"

#include "mazekit/core/text.hpp"

namespace mazekit::map::godot {
namespace {

/// One coordinate's keys: its value by time.
using Keys = std::map<double, double>;

/// Between keys it changes steadily, and outside them not at all.
double value_at(const Keys& keys, double time, double otherwise) {
    if (keys.empty()) return otherwise;
    const auto after = keys.lower_bound(time);
    if (after == keys.begin()) return after->second;
    const auto before = std::prev(after);
    if (after == keys.end()) return before->second;
    return std::lerp(before->second, after->second, (time - before->first) / (after->first - before->first));
}

struct PositionKeys {
    Keys x;
    Keys y;

    /// `property` is what follows the node in a track's path.
    void add(std::string_view property, const Value& keys) {
        constexpr std::size_t numbers_a_bezier_key = 5;  // its value, and then its handles
        const std::vector<double> times = keys["times"].numbers(), bezier = keys["points"].numbers();
        const std::vector<Value> values = keys["values"].items();
        Keys& one = property.ends_with(":y") ? y : x;
        for (std::size_t i = 0; i < times.size(); ++i) {
            if (!std::isfinite(times[i])) continue;
            if (i * numbers_a_bezier_key < bezier.size()) one[times[i]] = bezier[i * numbers_a_bezier_key];
            if (i >= values.size()) continue;
            if (property == "position") {
                x[times[i]] = values[i].vector().x;
                y[times[i]] = values[i].vector().y;
            } else {
                one[times[i]] = values[i].number();
            }
        }
    }

    /// In the scene's pixels, from where the node is saved.
    [[nodiscard]] std::vector<Corner> track_of(const Node& node, bool loops) const {
        const Corner saved = node["position"].vector();
        const Transform above = node.parent != nullptr ? node.parent->transform : Transform();
        Keys times = x;
        times.insert(y.begin(), y.end());
        std::vector<Corner> track = collect(times, [&](const auto& key) {
            return above.turned({value_at(x, key.first, saved.x) - saved.x, value_at(y, key.first, saved.y) - saved.y});
        });
        if (loops && !track.empty()) track.push_back(track.front());
        track.erase(std::unique(track.begin(), track.end()), track.end());
        return track;
    }
};

/// A Curve2D as a line.
std::vector<Corner> points_along(const Section& curve) {
    constexpr int steps_a_bend = 16;
    const std::vector<Corner> stored = curve["_data"]["points"].points();  // for each: in, out and position
    std::vector<Corner> line;
    if (stored.size() >= 3) line.push_back(stored[2]);
    for (std::size_t i = 3; i + 2 < stored.size(); i += 3) {
        const Corner from = stored[i - 1], out = stored[i - 2], in = stored[i], to = stored[i + 2];
        const int steps = out == Corner() && in == Corner() ? 1 : steps_a_bend;
        for (int step = 1; step <= steps; ++step) {
            const double done = 1.0 * step / steps, left = 1 - done;
            const auto bezier = [&](double Corner::* axis) {
                return left * left * (left * from.*axis + 3 * done * (from.*axis + out.*axis)) +
                       done * done * (done * to.*axis + 3 * left * (to.*axis + in.*axis));
            };
            line.push_back({bezier(&Corner::x), bezier(&Corner::y)});
        }
    }
    return line;
}

/// In its path's pixels. Round a bend, a follower that rotates would swing this round too.
Corner offset_from_path(const Node& follower) {
    const double angle = follower["rotates"].boolean(true) ? follower["rotation"].number() : 0;
    const Transform turn{{std::cos(angle), std::sin(angle)}, {-std::sin(angle), std::cos(angle)}};
    return turn(Corner{follower["h_offset"].number(), follower["v_offset"].number()});
}

}  // namespace

Tracks::Tracks(const SceneTree& tree, Loader& loader) : tree_(tree), loader_(loader) {
    for (const Node& node : tree.nodes) {
        if (node.type == "AnimationPlayer") add_player(node);
        if (node.type == "PathFollow2D" && node.parent != nullptr) add_follower(node);
    }
}

std::vector<Corner> Tracks::of(const Node& node) const {
    for (const Node* moved = &node; moved != nullptr && moved->is_2d(); moved = moved->parent) {
        if (const auto track = by_node_.find(moved); track != by_node_.end()) return track->second;
    }
    return {};
}

/// It takes the animation that plays by itself, or else the first that moves something, which a script would play.
void Tracks::add_player(const Node& player) {
    std::map<std::string, Value> libraries;
    for (const Section* section : player.sections) {
        for (const auto& [key, value] : section->entries) {
            constexpr std::string_view one = "libraries/";
            if (key.starts_with(one)) libraries[std::string(key.substr(one.size()))] = value;
            const std::vector<Value> all = key == "libraries" ? value.items() : std::vector<Value>();
            for (std::size_t i = 0; i + 1 < all.size(); i += 2) libraries[all[i].text()] = all[i + 1];
        }
    }
    const Node* root = tree_.find(player, player["root_node"].is_set() ? player["root_node"].text() : "..");
    const std::string autoplay = player["autoplay"].text();
    const bool is_scripted = autoplay.empty() || autoplay == "RESET";
    for (const auto& [library_name, use] : libraries) {
        const Section* library = root != nullptr ? loader_.resource(use) : nullptr;
        const std::vector<Value> all = library != nullptr ? (*library)["_data"].items() : std::vector<Value>();
        for (std::size_t i = 0; i + 1 < all.size(); i += 2) {
            const std::string name = (library_name.empty() ? "" : library_name + '/') + all[i].text();
            const bool may_play = name == autoplay || (is_scripted && name != "RESET");
            const Section* animation = may_play ? loader_.resource(all[i + 1]) : nullptr;
            if (animation != nullptr && add_animation(*animation, *root)) return;
        }
    }
}

/// Says whether it moves anything.
bool Tracks::add_animation(const Section& animation, const Node& root) {
    std::map<int, std::map<std::string_view, Value>> tracks;
    for (auto [key, value] : animation.entries) {
        if (const auto number = take_index(key, "tracks/")) tracks[*number][key] = value;
    }
    std::map<const Node*, PositionKeys> moved;
    for (auto& [number, track] : tracks) {
        const std::string path = track["path"].text();
        std::string_view property = path;
        const Node* node = tree_.find(root, take_until(property, ':'));
        const bool is_position = property == "position" || property == "position:x" || property == "position:y";
        if (is_position && node != nullptr && node->is_2d() && track["enabled"].boolean(true))
            moved[node].add(property, track["keys"]);
    }
    bool moves_any = false;
    for (const auto& [node, keys] : moved) {
        std::vector<Corner> track = keys.track_of(*node, animation["loop_mode"].integer() == 1);
        moves_any |= track.size() > 1;
        if (track.size() > 1) by_node_[node] = std::move(track);
    }
    return moves_any;
}

/// It carries its children, and the nodes that they move from afar.
void Tracks::add_follower(const Node& follower) {
    const Section* curve = loader_.resource((*follower.parent)["curve"]);
    if (curve == nullptr) return;
    const Shape line = follower.parent->transform(Shape{points_along(*curve)}.moved(offset_from_path(follower)));
    const auto add = [&](const Node& moved, const Node& carrier) {
        const Corner at = moved.transform.origin, held = carrier.transform.origin, own = follower.transform.origin;
        by_node_[&moved] = line.moved({held.x - own.x - at.x, held.y - own.y - at.y}).corners;
    };
    add(follower, follower);
    for (const Node* child : follower.children) {
        if (child->type != "RemoteTransform2D" || !(*child)["remote_path"].is_set()) continue;
        if (const Node* moved = tree_.find(*child, (*child)["remote_path"].text())) add(*moved, *child);
    }
}

}  // namespace mazekit::map::godot
