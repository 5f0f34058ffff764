#include "mazekit/map/moves/shapes/space.hpp"

#include "mazekit/core/ranges.hpp"

namespace mazekit::map {
namespace {

using Blocks = std::vector<const Block*>;

bool is_ledge(const Block& block) { return block.kind == Block::Kind::platform || block.kind == Block::Kind::trapdoor; }

/// Goes down the plane, a row at a time, and stops at each row where some block begins or ends.
class StripCutter {
public:
    StripCutter(Space& space, const Scene& scene, Budget& budget, Budget::Memory& memory)
        : strips_(space.strips), zones_(space.zones), grain_(scene.grain), budget_(budget), memory_(memory) {
        const Rect& bounds = scene.layout.bounds;
        plane_ = {{bounds.x.low - scene.width, bounds.x.high + 1}, {bounds.y.low, bounds.y.high + scene.height + 2}};
        stops_ = {plane_.y.low, plane_.y.high + 1};
        for (const Block& block : scene.blocks) {
            if (!block.rect.meets(plane_)) continue;
            waiting_.push_back(&block);
            const Span rows = block.rect.y.within(plane_.y);
            stops_.insert(stops_.end(), {rows.low, rows.high + 1});
            sides_.insert(sides_.end(), {block.rect.x.low - 1, block.rect.x.high});
        }
        sort_and_drop_repeats(stops_);
        sort_and_drop_repeats(sides_);
        const auto order = [&](const Block* block) {
            return std::pair(std::max(block->rect.y.low, plane_.y.low), block->rect.x.low);
        };
        std::ranges::stable_sort(waiting_, {}, order);
    }

    void cut() {
        auto next = waiting_.begin();
        for (const Unit y : stops_) {
            const Blocks ledges = std::exchange(ledges_, {});  // of the row above
            const auto first = next;
            while (next != waiting_.end() && (*next)->rect.y.low <= y) ++next;
            update_blocks(y, {first, next});
            budget_.spend(cost::cutting_a_row + walls_.size() + effects_.size() + row_.size());
            go_on_to(y, y > plane_.y.high ? std::vector<Span>() : free_runs(), ledges);
        }
    }

private:
    /// Keeps each list in order from the left.
    void update_blocks(Unit y, std::span<const Block* const> fresh) {
        for (Blocks* list : {&walls_, &effects_, &sights_}) {
            std::erase_if(*list, [&](const Block* block) { return block->rect.y.high < y; });
            const auto old = std::ssize(*list);
            std::ranges::copy_if(fresh, std::back_inserter(*list),
                                 [&](const Block* block) { return &list_for(*block) == list; });
            std::ranges::inplace_merge(*list, list->begin() + old, {},
                                       [](const Block* block) { return block->rect.x.low; });
        }
        std::ranges::copy_if(fresh, std::back_inserter(ledges_), [](const Block* block) { return is_ledge(*block); });
    }

    [[nodiscard]] const Blocks& list_for(const Block& block) const {
        if (block.kind == Block::Kind::wall) return walls_;
        if (block.kind == Block::Kind::sight) return sights_;
        return is_ledge(block) ? ledges_ : effects_;
    }

    [[nodiscard]] std::vector<Span> free_runs() const {
        std::vector<Span> runs;
        runs.reserve(walls_.size() + 1);
        Unit from = plane_.x.low;
        for (const Block* wall : walls_) {
            if (from < wall->rect.x.low) runs.push_back({from, wall->rect.x.low - 1});
            from = std::max(from, wall->rect.x.high + 1);
        }
        if (from <= plane_.x.high) runs.push_back({from, plane_.x.high});
        return runs;
    }

    Id zone_of(const Blocks& blocks) {
        Zone zone;
        for (const Block* block : blocks) {
            zone.is_deadly |= block->kind == Block::Kind::hazard;
            if (block->kind == Block::Kind::hold) zone.grip = Zone::Grip::hold;
            if (block->kind == Block::Kind::ride) zone.grip = std::max(zone.grip, Zone::Grip::ride);
            if (block->kind == Block::Kind::spring) zone.launch = std::max(zone.launch, block->symbol->launch);
            if (block->kind == Block::Kind::one_way) zone.one_way |= 1U << index(block->one_way);
            if (block->kind == Block::Kind::trigger) zone.triggers.push_back(block->trigger);
        }
        if (zone.is_deadly) zone = {.is_deadly = true};
        sort_and_drop_repeats(zone.triggers);
        const auto [known, is_new] = zone_ids_.emplace(zone, zones_.size());
        if (is_new) zones_.push_back(std::move(zone));
        return known->second;
    }

    /// The whole row's, without regard to walls.
    std::vector<Strip::Piece> row_pieces() {
        std::vector<Strip::Piece> pieces;
        Blocks over;
        Unit x = 0;
        for (auto next = effects_.begin(); next != effects_.end() || !over.empty();) {
            if (over.empty()) x = (*next)->rect.x.low;
            for (; next != effects_.end() && (*next)->rect.x.low == x; ++next) over.push_back(*next);
            Unit last = next == effects_.end() ? farthest * 2 : (*next)->rect.x.low - 1;
            for (const Block* block : over) last = std::min(last, block->rect.x.high);
            budget_.spend(cost::finding_a_zone + over.size());
            const Id zone = zone_of(over);
            const bool goes_on = !pieces.empty() && pieces.back().zone == zone && pieces.back().x.high + 1 == x;
            goes_on ? void(pieces.back().x.high = last) : pieces.push_back({{x, last}, zone});
            x = last + 1;
            std::erase_if(over, [&](const Block* block) { return block->rect.x.high < x; });
        }
        return with_springs_in_columns(pieces);
    }

    /// A spring throws the player from where it is touched, so each narrow column of one is a piece. No column reaches
    /// round a corner.
    [[nodiscard]] std::vector<Strip::Piece> with_springs_in_columns(const std::vector<Strip::Piece>& whole) const {
        std::vector<Strip::Piece> pieces;
        for (const Strip::Piece& piece : whole) {
            if (zones_[piece.zone].launch == 0) {
                pieces.push_back(piece);
                continue;
            }
            for (Span rest = piece.x.within(plane_.x); !rest.empty(); rest.low = pieces.back().x.high + 1) {
                budget_.spend(cost::finding_a_zone);
                const Unit end_of_grain = rest.low + grain_ - 1 - (rest.low - plane_.x.low) % grain_;
                const Unit last = std::min(end_of_grain, *std::ranges::lower_bound(sides_, rest.low));
                pieces.push_back({rest.within({rest.low, last}), piece.zone});
            }
        }
        return pieces;
    }

    void go_on_to(Unit y, const std::vector<Span>& runs, const Blocks& ledges) {
        const std::vector<Strip::Piece> all_pieces = row_pieces();
        std::vector<Strip::Piece> pieces;
        std::vector<Id> row;
        row.reserve(runs.size());
        auto piece = all_pieces.begin();
        auto above = row_.begin();
        for (const Span run : runs) {
            pieces.clear();
            while (piece != all_pieces.end() && piece->x.high < run.low) ++piece;
            for (auto own = piece; own != all_pieces.end() && own->x.low <= run.high; ++own)
                pieces.push_back({own->x.within(run), own->zone});
            while (above != row_.end() && strips_[*above].x.high < run.low) ++above;
            const bool goes_on =
                above != row_.end() && strips_[*above].x == run && strips_[*above].pieces == pieces &&
                std::ranges::none_of(ledges, [&](const Block* each) { return each->rect.x.meets(run); });
            row.push_back(goes_on ? *above : begin_strip({run, {y, farthest}}, pieces));
        }
        for (const Id old : row_) {
            if (overlaps(strips_[old].x, row).empty() || overlaps(strips_[old].x, row).front() != old)
                end_strip(strips_[old], y - 1, row, ledges);
        }
        row_ = std::move(row);
        for (const Block* sight : sights_) {
            for (const Id id : overlaps(sight->rect.x, row_)) {
                if (sight->rect.y.low == y || strips_[id].y.low == y) strips_[id].sights.push_back(*sight);
            }
        }
    }

    [[nodiscard]] std::span<const Id> overlaps(Span x, const std::vector<Id>& row) const {
        const auto first = std::ranges::partition_point(row, [&](Id id) { return strips_[id].x.high < x.low; });
        return {first, std::find_if(first, row.end(), [&](Id id) { return strips_[id].x.low > x.high; })};
    }

    Id begin_strip(const Rect& rect, const std::vector<Strip::Piece>& pieces) {
        memory_.add(3 * sizeof(Strip) + pieces.size() * sizeof(Strip::Piece));
        Strip strip{rect, pieces.empty() ? Span{farthest, -farthest} : pieces.front().x.with(pieces.back().x), pieces};
        Unit from = rect.x.low;
        for (const Id id : overlaps(rect.x, row_)) {
            const Span open = strips_[id].x.within(rect.x);
            if (from < open.low) strip.ups.push_back({{from, open.low - 1}, no_id});
            strip.ups.push_back({open, id});
            from = open.high + 1;
        }
        if (from <= rect.x.high) strip.ups.push_back({{from, rect.x.high}, no_id});
        strips_.push_back(std::move(strip));
        return static_cast<Id>(strips_.size() - 1);
    }

    void end_strip(Strip& strip, Unit y, const std::vector<Id>& below, const Blocks& ledges) {
        strip.y.high = y;
        for (const Id id : overlaps(strip.x, below)) {
            strip.downs.push_back({strips_[id].x.within(strip.x), id});
            std::vector<Span> open{strip.downs.back().x};
            for (const Block* ledge : ledges) subtract(open, ledge->rect.x);
            for (const Span span : open) strip.drops.push_back({span, id});
        }
        for (const Block* ledge : ledges) {
            if (ledge->kind == Block::Kind::trapdoor && ledge->rect.x.meets(strip.x))
                strip.trapdoors.push_back(ledge->rect.x);
        }
        Unit from = strip.x.low;
        for (const Strip::Portal& drop : strip.drops) {
            add_floors(strip, {from, drop.x.low - 1});
            from = drop.x.high + 1;
        }
        add_floors(strip, {from, strip.x.high});
    }

    static void add_floors(Strip& strip, Span whole) {
        Unit from = whole.low;
        const auto add_up_to = [&](Unit last) {
            const Span part = whole.within({from, last});
            if (part.empty()) return;
            strip.floors.push_back({part, whole});
            from = last + 1;
        };
        for (const Strip::Piece& piece : strip.pieces) {
            add_up_to(piece.x.low - 1);
            add_up_to(piece.x.high);
        }
        add_up_to(whole.high);
    }

    std::vector<Strip>& strips_;
    std::vector<Zone>& zones_;
    Unit grain_;
    Budget& budget_;
    Budget::Memory& memory_;
    std::map<Zone, Id> zone_ids_{{Zone{}, plain_zone}};
    Rect plane_;
    std::vector<Unit> stops_;
    std::vector<Unit> sides_;                   ///< each x after which some block begins or ends
    Blocks waiting_;                            ///< all, from the top down
    Blocks walls_, effects_, sights_, ledges_;  ///< those in the row at hand
    std::vector<Id> row_;                       ///< its strips
};

}  // namespace

const Strip::Piece* Strip::piece_at(Unit at) const {
    const auto piece = std::ranges::partition_point(pieces, [&](const Piece& each) { return each.x.high < at; });
    return piece != pieces.end() && piece->x.has(at) ? &*piece : nullptr;
}

Space::Space(const Scene& scene, Budget& budget) : memory_(budget) { StripCutter(*this, scene, budget, memory_).cut(); }

Space::Found Space::find_free(Position near, Unit most) const {
    Found best;
    Unit least = 2 * most + 1;
    for (Id id = 0; id < strips.size() && strips[id].y.low <= near.y + most; ++id) {
        const Position at = strips[id].nearest(near);
        const Unit across = std::abs(at.x - near.x), down = std::abs(at.y - near.y);
        if (across > most || down > most || across + down >= least) continue;
        best = {id, at};
        least = across + down;
    }
    return best;
}

Id Space::go_vertically(Found from, Unit to_y) const {
    Id id = from.strip;
    while (id != no_id && !strips[id].y.has(to_y)) {
        const std::vector<Strip::Portal>& edge = to_y < from.at.y ? strips[id].ups : strips[id].downs;
        const auto portal =
            std::ranges::find_if(edge, [&](const Strip::Portal& each) { return each.x.has(from.at.x); });
        id = portal == edge.end() ? no_id : portal->strip;
    }
    return id;
}

}  // namespace mazekit::map
