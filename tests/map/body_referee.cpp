#include "map/body_referee.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>

namespace mazekit::test::bodies {
namespace {

constexpr double hair = 1e-6, sky = 24 * 16;

enum Item : std::uint8_t {
    key_item = 1,
    boots_item = 2,
    gem_item = 4,
    exit_item = 8,
    second_key_item = 16,
    wrong_key_item = 32
};

constexpr unsigned fitting_keys = key_item | second_key_item;

/// For a piece that can be taken.
unsigned item_of(const Piece& piece) {
    if (piece.kind == Kind::key) return std::array{key_item, second_key_item, wrong_key_item}[piece.number];
    return 1U << (static_cast<int>(piece.kind) - static_cast<int>(Kind::key));
}

struct Body {
    double x = 0, y = 0;  ///< its left, and its feet
    double across = 0, down = 0;
    int air_jumps_used = 0, coyote_frames = 0, dash_frames = 0;
    bool has_dashed = false, can_cut = false, is_standing = false;
    bool is_pressed = false;  ///< against something, sideways
    unsigned items = 0;
    double fallen = 0;  ///< in its latest frame
};

bool is_slope(const Piece& piece) { return piece.kind == Kind::rising_slope || piece.kind == Kind::falling_slope; }

/// The highest that it is between two x.
double top_of(const Piece& piece, double left, double right) {
    if (piece.kind == Kind::rising_slope && right < piece.right) return piece.top + (piece.right - right);
    if (piece.kind == Kind::falling_slope && left > piece.left) return piece.top + (left - piece.left);
    return piece.top;
}

bool overlaps(const Piece& piece, double left, double top, double right, double bottom) {
    return left < piece.right - hair && right > piece.left + hair && top < piece.bottom - hair &&
           bottom > top_of(piece, left, right) + hair;
}

Moves scaled(Moves moves, double strength) {
    for (double* speed : {&moves.run, &moves.jump, &moves.wall_push, &moves.wall_jump, &moves.dash}) *speed *= strength;
    if (moves.fall_gravity == 0) moves.fall_gravity = moves.gravity;
    return moves;
}

/// What one frame can make of a body.
class Rules {
public:
    Rules(const Stage& stage, const Terms& terms)
        : stage_(stage),
          terms_(terms),
          plain_(scaled(stage.moves, terms.strength)),
          gifted_(scaled(stage.gifted, terms.strength)),
          width_(stage.body_width),
          height_(stage.body_height),
          door_price_(stage.door_price),
          pieces_(stage.pieces) {
        const bool is_side_on = plain_.gravity > 0;
        for (Piece& piece : pieces_) {
            if (is_side_on && piece.kind == Kind::wall && piece.top == 0) piece.top = -sky;
        }
        const double far = 1000, roof = is_side_on ? -sky : 0;
        pieces_.push_back({Kind::wall, -far, -far, 0, far});
        pieces_.push_back({Kind::wall, stage.width, -far, far, far});
        pieces_.push_back({Kind::wall, -far, -far, far, roof});
        pieces_.push_back({is_side_on ? Kind::hazard : Kind::wall, -far, stage.height, far, far});
        std::erase_if(pieces_, [&](const Piece& piece) {
            return piece.kind == Kind::coin ||
                   (!is_side_on && piece.kind >= Kind::platform && piece.kind <= Kind::spring);
        });
    }

    [[nodiscard]] const Moves& moves_of(const Body& body) const {
        return (body.items & boots_item) != 0 ? gifted_ : plain_;
    }

    [[nodiscard]] Body put(double x, double y, unsigned items) const {
        return {.x = x - width_ / 2, .y = y, .items = items};
    }

    /// Fills `next`, `cut_short` and `dies`.
    void play_frame(const Body& body) {
        next.clear();
        cut_short.clear();
        dies = false;
        look_round(body);
        const Moves& moves = moves_of(body);
        const double nudge = moves.run / terms_.fineness;
        const double speeds[]{0, -moves.run, moves.run, -nudge, nudge};
        const std::span<const double> steerings(speeds, terms_.fineness == 1 ? 3 : 5);
        if (moves.gravity == 0) return climb(body, steerings);
        if (body.dash_frames > 0) return dash(body);

        const bool is_held = holds(body);
        if (is_held) climb(body, steerings);
        if (is_in_shaft(body)) return;
        const bool has_footing = is_held || body.is_standing;
        Body own = body;
        if (has_footing) {
            own.air_jumps_used = 0;
            own.has_dashed = false;
        }
        for (const double wanted : steerings) {
            Body steered = own;
            steered.across = std::clamp(wanted, own.across - moves.acceleration, own.across + moves.acceleration);
            if (is_held) steered.across = wanted;
            steer_on(steered, has_footing);
        }
        // It can always stop on a ledge.
        if (body.is_standing && body.across != 0) {
            next.push_back(own);
            next.back().across = 0;
        }
        for (const int way : {-1, 1}) {
            if (moves.dash_frames > 0 && !own.has_dashed) begin_dash(own, way);
            if (moves.wall_jump > 0 && is_against_wall(own, -way)) {
                own.across = way * moves.wall_push;
                jump(own, moves.wall_jump);
            }
        }
    }

    std::vector<Body> next;
    std::vector<Body> cut_short;  ///< by a hazard or a link
    bool dies = false;

private:
    /// Keeps the pieces that one frame can come to, since tests are not optimised.
    void look_round(const Body& body) {
        const double margin = 20 + height_ + std::abs(body.down);  // it can jump, and then be lifted by a spring
        solids_ = others_ = 0;
        for (const Piece *piece = pieces_.data(), *end = piece + pieces_.size(); piece != end; ++piece) {
            const bool is_lift = piece->kind == Kind::lift;
            if (body.x - 10 > piece->right + (is_lift ? piece->to_x : 0) || body.x + width_ + 10 < piece->left ||
                body.y - height_ - margin > piece->bottom + (is_lift ? piece->to_y : 0) || body.y + margin < piece->top)
                continue;
            const bool is_open = piece->kind == Kind::door && std::popcount(body.items & fitting_keys) >= door_price_;
            (piece->kind <= Kind::door && !is_open ? solid_[solids_++] : other_[others_++]) = piece;
        }
    }

    [[nodiscard]] bool touches(const Body& body, const Piece& piece) const {
        return overlaps(piece, body.x, body.y - height_, body.x + width_, body.y);
    }

    [[nodiscard]] bool is_over(const Body& body, const Piece& piece) const {
        const double right = piece.right + (piece.kind == Kind::lift ? piece.to_x : 0);
        return body.x < right - hair && body.x + width_ > piece.left + hair;
    }

    [[nodiscard]] bool can_hold(const Body& body, const Piece& piece) const {
        return piece.kind >= Kind::lift && piece.kind <= Kind::shaft && is_over(body, piece);
    }

    /// The lowest that the feet can be on a lift or a ladder.
    [[nodiscard]] double foot_of(const Piece& piece) const {
        if (piece.kind == Kind::lift) return piece.top + piece.to_y;
        return piece.bottom + height_ - (piece.kind == Kind::shaft ? 0 : hair);
    }

    [[nodiscard]] bool holds(const Body& body) const {
        for (int i = 0; i < others_; ++i) {
            if (can_hold(body, *other_[i]) && body.y >= other_[i]->top && body.y <= foot_of(*other_[i])) return true;
        }
        return false;
    }

    /// Nothing but a shaft leads into a wall.
    [[nodiscard]] bool is_in_shaft(const Body& body) const {
        for (int i = 0; i < solids_; ++i) {
            if (touches(body, *solid_[i])) return true;
        }
        return false;
    }

    [[nodiscard]] bool is_opened(const Body& body, const Piece& solid) const {
        for (int i = 0; i < others_; ++i) {
            const Piece& shaft = *other_[i];
            if (shaft.kind == Kind::shaft && solid.kind != Kind::door && body.x >= shaft.left &&
                body.x + width_ <= shaft.right && solid.top >= shaft.top && solid.bottom <= shaft.bottom)
                return true;
        }
        return false;
    }

    [[nodiscard]] bool is_against_wall(const Body& body, int side) const {
        Body moved = body;
        moved.x += side * 0.001;
        for (int i = 0; i < solids_; ++i) {
            const Kind upright = side > 0 ? Kind::falling_slope : Kind::rising_slope;
            if ((solid_[i]->kind == Kind::wall || solid_[i]->kind == upright) && touches(moved, *solid_[i]))
                return true;
        }
        return false;
    }

    /// Each is true if something stopped it.
    bool move_sideways(Body& body, double by) const {
        double x = body.x + by;
        bool is_stopped = false;
        for (int i = 0; i < solids_ && by != 0; ++i) {
            const Piece& solid = *solid_[i];
            if (body.y <= solid.top + hair || body.y - height_ >= solid.bottom - hair) continue;
            const double cut = body.y < solid.bottom ? solid.bottom - body.y : 0;
            const double first = solid.left + (solid.kind == Kind::rising_slope ? cut : 0) - width_;
            const double last = solid.right - (solid.kind == Kind::falling_slope ? cut : 0);
            const bool hits = by > 0 ? body.x <= first + hair && x > first : body.x >= last - hair && x < last;
            if (hits) x = by > 0 ? first : last;
            is_stopped |= hits;
        }
        body.x = x;
        return is_stopped;
    }

    enum class Way : std::uint8_t { plain, dropping, climbing };

    bool move_vertically(Body& body, double by, Way way = Way::plain) const {
        double y = body.y + by;
        bool is_stopped = false;
        for (int i = 0; i < solids_; ++i) {
            const Piece& solid = *solid_[i];
            if (!is_over(body, solid) || (way == Way::climbing && is_opened(body, solid))) continue;
            const double limit = by > 0 ? top_of(solid, body.x, body.x + width_) : solid.bottom + height_;
            const bool hits = by > 0 ? body.y <= limit + hair && y >= limit : body.y >= limit - hair && y < limit;
            if (hits) y = limit;
            is_stopped |= hits;
        }
        for (int i = 0; i < others_ && by > 0 && way != Way::climbing; ++i) {
            const Piece& ledge = *other_[i];
            if ((ledge.kind != Kind::platform && ledge.kind != Kind::door) || !is_over(body, ledge)) continue;
            const bool can_drop = ledge.kind == Kind::door || moves_of(body).drop_through;
            if (body.y > ledge.top + hair || y < ledge.top || (way == Way::dropping && can_drop && body.y == ledge.top))
                continue;
            y = ledge.top;
            is_stopped = true;
        }
        body.y = y;
        return is_stopped;
    }

    void climb(const Body& body, std::span<const double> steerings) {
        const bool is_inside = is_in_shaft(body), is_side_on = plain_.gravity > 0;
        for (const double across : steerings) {
            for (const double down : steerings) {
                Body moved{.x = body.x, .y = body.y, .items = body.items};
                if (!is_inside) move_sideways(moved, across);
                const bool still_holds = !is_side_on || holds(moved);
                if (still_holds && down != 0) move_vertically(moved, down, Way::climbing);
                if (still_holds && is_side_on && !holds(moved) && down < 0) {
                    stop_on_tops(moved, body.y);
                } else {
                    finish(moved, body.y);
                }
            }
        }
    }

    /// For a body that has its speed sideways.
    void steer_on(Body body, bool has_footing) {
        const Moves& moves = moves_of(body);
        if (has_footing || body.coyote_frames > 0) {
            jump(body, moves.jump);
        } else if (body.air_jumps_used < moves.air_jumps) {
            Body again = body;
            ++again.air_jumps_used;
            jump(again, moves.jump);
        }
        body.coyote_frames = body.is_standing ? moves.coyote_frames : std::max(body.coyote_frames - 1, 0);
        if (body.is_standing && walk_on_slope(body)) return;
        fly(body);
        if (body.is_standing) {
            body.coyote_frames = 0;
            fly(body, Way::dropping);
        } else if (body.can_cut) {
            body.down = 0;
            fly(body);
        }
    }

    bool walk_on_slope(Body body) {
        if (std::none_of(solid_, solid_ + solids_, [](const Piece* piece) { return is_slope(*piece); })) return false;
        const double from = body.y, rise = std::abs(body.across);
        move_vertically(body, -rise);
        if (move_sideways(body, body.across)) body.across = 0;
        if (!move_vertically(body, from - body.y + rise + 0.001) || body.y == from) return false;
        body.coyote_frames = 0;
        finish(body, body.y);
        return true;
    }

    void jump(Body body, double speed) {
        const Moves& moves = moves_of(body);
        body.down = -speed - (moves.gravity_on_takeoff ? 0 : moves.gravity);
        body.can_cut = moves.short_jumps;
        body.coyote_frames = 0;
        fly(body);
    }

    void begin_dash(Body body, int way) {
        body.across = way * moves_of(body).dash;
        body.down = 0;
        body.dash_frames = moves_of(body).dash_frames;
        body.coyote_frames = 0;
        body.has_dashed = true;
        body.can_cut = body.is_standing = false;
        dash(body);
    }

    void dash(Body body) {
        body.is_pressed = move_sideways(body, body.across);
        --body.dash_frames;
        finish(body, body.y);
    }

    void fly(Body body, Way way = Way::plain) {
        const Moves& moves = moves_of(body);
        const double from = body.y;
        body.down += body.down < 0 ? moves.gravity : moves.fall_gravity;
        if (body.down > moves.fall_speed) body.down = moves.fall_speed;
        body.is_pressed = move_sideways(body, body.across);
        if (body.is_pressed) body.across = 0;
        const bool is_stopped = move_vertically(body, body.down, way);
        body.is_standing = is_stopped && body.down > 0;
        if (is_stopped) body.down = body.coyote_frames = 0;
        body.can_cut &= body.down < 0;
        stop_on_tops(body, from);
        finish(body, from);
    }

    /// It can stop at the top of any ladder or lift that it has just passed.
    void stop_on_tops(const Body& body, double from) {
        for (int i = 0; i < others_; ++i) {
            const Piece& piece = *other_[i];
            if (can_hold(body, piece) && (from - piece.top) * (body.y - piece.top) <= 0)
                finish({.x = body.x, .y = piece.top, .items = body.items}, from);
        }
    }

    /// Applies what the body has touched since its feet were at the height `from`.
    void finish(Body body, double from) {
        const double top = (from < body.y ? from : body.y) - height_, bottom = from < body.y ? body.y : from;
        body.fallen = body.y - from;
        const Piece *spring = nullptr, *link = nullptr;
        for (int i = 0; i < others_; ++i) {
            const Piece& piece = *other_[i];
            if (!overlaps(piece, body.x, top, body.x + width_, bottom)) continue;
            if (piece.kind == Kind::hazard || piece.kind == Kind::link) {
                const double y = std::min(body.y, std::max(from, piece.top));
                if (from < piece.top) cut_short.push_back({.x = body.x, .y = y, .fallen = y - from});
            }
            if (piece.kind == Kind::link && from >= piece.top) cut_short.push_back(body);
            if (piece.kind == Kind::hazard) return void(dies = true);
            if (piece.kind == Kind::spring && touches(body, piece)) spring = &piece;
            if (piece.kind == Kind::link) link = &piece;
            if (piece.kind >= Kind::key) body.items |= item_of(piece);
        }
        if (link != nullptr) {
            body = put(link->to_x, link->to_y, body.items);
        } else if (spring != nullptr) {
            body = {.x = body.x, .y = body.y, .across = body.across, .items = body.items};
            body.down = -stage_.launch * terms_.strength;
            move_vertically(body, spring->top - body.y);
        }
        next.push_back(body);
    }

    const Stage& stage_;
    const Terms& terms_;
    const Moves plain_, gifted_;
    const double width_, height_;
    const int door_price_;
    std::vector<Piece> pieces_;
    const Piece *solid_[128]{}, *other_[128]{};
    int solids_ = 0, others_ = 0;
};

class Search {
public:
    Search(const Stage& stage, const Terms& terms) : stage_(stage), terms_(terms), rules_(stage, terms) {
        ruling_.is_touched.resize(stage.pieces.size());
        for (const Piece& piece : stage.pieces) {
            if (piece.kind == Kind::gem) needed_ |= gem_item;
            if (piece.kind == Kind::coin) untouched_.push_back(&piece);
        }
    }

    Ruling run() {
        number_of(rules_.put(stage_.start_x, stage_.start_y, terms_.has_key ? fitting_keys : 0));
        explore(true);
        ruling_.can_die = !deaths_.empty();
        while (!deaths_.empty()) {
            for (const int dead : std::exchange(deaths_, {}))
                join(dead, number_of(rules_.put(stage_.start_x, stage_.start_y, states_[dead].body.items)));
            explore(false);
        }
        ruling_.has_softlock = ruling_.can_win && has_trap();
        return ruling_;
    }

private:
    struct State {
        Body body;
        std::uint64_t cell;
        int next_in_bucket;
        int last_way_in = -1;
        bool wins = false;
    };

    struct Way {
        int from, next_in;
    };

    /// Bodies in one cell are taken for one. It is one step wide, so that what is lost by that does not add up.
    [[nodiscard]] std::uint64_t cell_of(const Body& body) const {
        const Moves& moves = rules_.moves_of(body);
        const double fine = terms_.fineness, pull = moves.gravity > 0 ? moves.gravity : 1;
        const bool keeps_speed = moves.acceleration < 100;
        auto cell = static_cast<std::uint64_t>(body.x * fine / moves.run + 0.37);
        cell = cell * 2 + (body.down == 0 ? 1 : 0);
        cell = cell * 4096 + static_cast<int>(3000 - body.y * fine / (body.down == 0 ? 2 : 4));
        cell = cell * 256 + static_cast<int>(body.down / pull + 100.001);
        cell = cell * 64 + (keeps_speed ? static_cast<int>(body.across / moves.acceleration + 32.5) : 0);
        cell = (cell * 4 + body.air_jumps_used) * 16 + body.coyote_frames;
        cell = cell * 32 + body.dash_frames + (body.dash_frames > 0 && body.across > 0 ? 16 : 0);
        cell = cell * 2 + (body.is_pressed && moves.wall_jump > 0 ? 1 : 0);
        return cell * 512 + body.items * 8 + (body.has_dashed ? 4 : 0) + (body.can_cut ? 2 : 0) +
               (body.is_standing ? 1 : 0);
    }

    int number_of(const Body& body) {
        const std::uint64_t cell = cell_of(body);
        int& first = buckets_[cell % buckets_.size()];
        const State* states = states_.data();
        for (int known = first; known != -1; known = states[known].next_in_bucket) {
            if (states[known].cell == cell) return known;
        }
        states_.push_back({body, cell, first});
        return first = static_cast<int>(states_.size()) - 1;
    }

    void join(int from, int to) {
        int& last = states_[to].last_way_in;
        ways_.push_back({from, last});
        last = static_cast<int>(ways_.size()) - 1;
    }

    void explore(bool counts) {
        for (; done_ < std::ssize(states_); ++done_) {
            const Body body = states_[done_].body;
            rules_.play_frame(body);
            if (counts) {
                note_touches(body);
                for (const Body& last : rules_.cut_short) note_touches(last);
            }
            if (rules_.dies) deaths_.push_back(done_);
            for (Body& next : rules_.next) {
                // An exit is only floor until all else is done. After a win, the search goes on for what it touches.
                const bool wins = (next.items & needed_) == needed_;
                if (counts) taken_ |= next.items;
                next.items &= ~exit_item;
                states_[done_].wins |= wins;
                ruling_.can_win |= wins && counts;
                const int to = number_of(next);
                if (!wins) join(done_, to);
            }
        }
        for (std::size_t i = 0; i < stage_.pieces.size(); ++i) {
            const Piece& piece = stage_.pieces[i];
            if (piece.kind >= Kind::key && piece.kind != Kind::coin && (taken_ & item_of(piece)) != 0)
                ruling_.is_touched[i] = true;
        }
    }

    void note_touches(const Body& body) {
        const double left = body.x - terms_.slack, right = body.x + stage_.body_width + terms_.slack;
        const double top = body.y - std::max(body.fallen, 0.0) - stage_.body_height - terms_.slack;
        const double bottom = body.y - std::min(body.fallen, 0.0) + terms_.slack;
        for (std::size_t i = untouched_.size(); i-- > 0;) {
            const Piece* coin = untouched_[i];
            if (!overlaps(*coin, left, top, right, bottom)) continue;
            ruling_.is_touched[coin - stage_.pieces.data()] = true;
            std::erase(untouched_, coin);
        }
    }

    /// Whether the start leads to a state that leads to no win.
    [[nodiscard]] bool has_trap() const {
        const auto flood = [&](std::vector<int> queue, std::vector<char>& is_met, const auto& each_next) {
            for (const int state : queue) is_met[state] = 1;
            for (std::size_t i = 0; i < queue.size(); ++i) {
                each_next(queue[i], [&](int state) {
                    if (std::exchange(is_met[state], 1) == 0) queue.push_back(state);
                });
            }
        };
        const auto each_before = [&](int state, const auto& visit) {
            for (int way = states_[state].last_way_in; way != -1; way = ways_[way].next_in) visit(ways_[way].from);
        };
        std::vector<int> winners, losers;
        std::vector<char> can_win(states_.size()), can_lose(states_.size());
        for (int state = 0; state < std::ssize(states_); ++state) {
            if (states_[state].wins) winners.push_back(state);
        }
        flood(winners, can_win, each_before);
        for (int state = 0; state < std::ssize(states_); ++state) {
            if (can_win[state] == 0) losers.push_back(state);
        }
        flood(losers, can_lose, each_before);
        return can_lose[0] != 0;
    }

    const Stage& stage_;
    const Terms& terms_;
    Rules rules_;
    Ruling ruling_;
    unsigned needed_ = exit_item, taken_ = 0;
    std::vector<const Piece*> untouched_;
    std::vector<int> buckets_ = std::vector<int>(std::size_t{100'003} * terms_.fineness * terms_.fineness + 2, -1);
    std::vector<State> states_;
    std::vector<Way> ways_;
    std::vector<int> deaths_;
    int done_ = 0;
};

}  // namespace

bool Stage::is_in_wall(double x, double y, double depth) const {
    const double left = x - body_width / 2 + depth, right = x + body_width / 2 - depth;
    return left < 0 || right > width || std::ranges::any_of(pieces, [&](const Piece& piece) {
               return piece.kind < Kind::door && overlaps(piece, left, y - body_height + depth, right, y - depth);
           });
}

Ruling judge(const Stage& stage, const Terms& terms) { return Search(stage, terms).run(); }

}  // namespace mazekit::test::bodies
