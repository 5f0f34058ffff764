#pragma once

#include <cstddef>
#include <stdexcept>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "mazekit/ecs/entity.hpp"
#include "mazekit/ecs/slots.hpp"
#include "mazekit/ecs/table.hpp"

namespace mazekit::ecs {

/// One entity as each_of() and first() give it.
template <class Table>
class Row {
public:
    using Class = typename Table::Class;

    Row(Table& table, std::size_t row) : table_(&table), row_(row) {}

    [[nodiscard]] Entity entity() const { return Table::entity_at(*table_, row_); }

    template <class Component>
    [[nodiscard]] auto& get() const {
        static_assert(Class::template has<Component>, "this entity class has no such component");
        return Table::template at<Component>(*table_, row_);
    }

private:
    Table* table_;
    std::size_t row_;
};

/// `get<Position>(row)`, which spares a generic lambda from writing `row.template get<Position>()`.
template <class Component, class Table>
auto& get(const Row<Table>& row) {
    return row.template get<Component>();
}

namespace detail {

/// A world keeps a class of entities in a table.
template <class Part>
struct Storage {
    using type = Table<Part>;
};

/// It keeps a singleton as it is.
template <class Component>
struct Storage<Singleton<Component>> {
    using type = Singleton<Component>;
};

}  // namespace detail

/// Entities of the declared classes, and the declared singletons. A copy is independent, and handles work in both.
///
/// A loop visits the entities that were there when the outermost loop began, less those removed since. References
/// stay valid throughout a loop, whatever is added or removed. Outside one, they last until the next add or loop.
template <class... Parts>
class World {
    static_assert(detail::are_distinct<Parts...>, "a world declares a class or singleton twice");
    static_assert(sizeof...(Parts) <= detail::Slots::most_tables);

public:
    /// Components come in any order, and those left out are value-initialised.
    template <class EntityClass, class... Given>
    Entity add(Given&&... given) {
        static_assert(EntityClass::template has<std::remove_cvref_t<Given>...>, "the class has no such component");
        static_assert(detail::are_distinct<std::remove_cvref_t<Given>...>, "a component is given twice");
        // Copied first, since what is given may be another entity's components, which are about to move.
        auto components = complete(std::type_identity<typename EntityClass::components>{},
                                   std::tuple<std::remove_cvref_t<Given>...>(std::forward<Given>(given)...));
        auto& table = table_of<EntityClass>(*this);
        const bool looping = loops_.depth > 0;
        if (!looping && (!table.arrivals.empty() || table.removed > table.alive())) settle_table(table);
        const Entity entity = slots_.next(position_of<EntityClass>());
        if (looping) {
            table.arrivals.emplace_back(entity, std::move(components));
        } else {
            table.append(entity, components);
        }
        slots_.take(entity, (looping ? table.end() : table.rows.size()) - 1);
        unsettled_ |= looping;
        return entity;
    }

    /// False if it was dead already. Its components are destroyed before the next loop.
    bool remove(Entity entity) {
        if (!alive(entity)) return false;
        with_table_of(*this, entity, [&](auto& table) { table.mark_removed(slots_.row(entity)); });
        slots_.release(entity);
        unsettled_ = true;
        return true;
    }

    /// The entity lives on until purge(). Queueing it twice is harmless.
    void remove_later(Entity entity) { doomed_.push_back(entity); }

    void purge() {
        for (const Entity entity : doomed_) remove(entity);
        doomed_.clear();
    }

    [[nodiscard]] bool alive(Entity entity) const { return slots_.alive(entity); }

    template <class EntityClass>
    [[nodiscard]] bool is(Entity entity) const {
        return alive(entity) && detail::Slots::table_of(entity) == position_of<EntityClass>();
    }

    template <class EntityClass>
    [[nodiscard]] std::size_t count() const {
        return table_of<EntityClass>(*this).alive();
    }

    /// Null if the entity is dead or has no such component.
    template <class Component>
    [[nodiscard]] const Component* find(Entity entity) const {
        static_assert(some_class_has<Component>, "no entity class of this world has that component");
        const Component* found = nullptr;
        if (!alive(entity)) return found;
        with_table_of(*this, entity, [&]<class Table>(const Table& table) {
            if constexpr (Table::Class::template has<Component>) {
                found = &Table::template at<Component>(table, slots_.row(entity));
            }
        });
        return found;
    }

    template <class Component>
    [[nodiscard]] Component* find(Entity entity) {
        return const_cast<Component*>(std::as_const(*this).template find<Component>(entity));
    }

    /// Throws std::out_of_range where find() gives null.
    template <class Component>
    [[nodiscard]] const Component& get(Entity entity) const {
        if (const auto* found = find<Component>(entity)) return *found;
        throw std::out_of_range("the entity is dead or has no such component");
    }

    template <class Component>
    [[nodiscard]] Component& get(Entity entity) {
        return const_cast<Component&>(std::as_const(*this).template get<Component>(entity));
    }

    template <class Component>
    [[nodiscard]] const Component& singleton() const {
        static_assert(detail::is_among<Singleton<Component>, Parts...>, "this world declares no such singleton");
        return std::get<Singleton<Component>>(parts_).value;
    }

    template <class Component>
    [[nodiscard]] Component& singleton() {
        return const_cast<Component&>(std::as_const(*this).template singleton<Component>());
    }

    /// The first entity that each_of() would visit. Throws std::out_of_range if there is none.
    template <class EntityClass>
    [[nodiscard]] auto first() {
        using Table = detail::Table<EntityClass>;
        Table& table = table_of<EntityClass>(*this);
        for (std::size_t row = 0; row < table.rows.size() || (loops_.depth == 0 && row < table.end()); ++row) {
            if (table.holes == detail::Holes::none || Table::entity_at(table, row) != Entity{}) return Row(table, row);
        }
        throw std::out_of_range("there is no entity of that class");
    }

    /// Calls `visit(components&...)` or `visit(Entity, components&...)` for each entity that has all the components:
    /// classes as declared, entities as added.
    template <class... Components, class Visit>
    void each(Visit&& visit) {
        static_assert(some_class_has<Components...>, "no entity class of this world has all those components");
        const Loop loop(*this);
        each_table(*this, [&]<class Table>(Table& table) {
            if constexpr (Table::Class::template has<Components...>) {
                visit_columns(table, visit, static_cast<Components*>(Table::template column<Components>(table))...);
            }
        });
    }

    /// Calls `visit(Row)` for each entity of those classes: classes in the order asked, entities as added.
    template <class... Classes, class Visit>
    void each_of(Visit&& visit) {
        const Loop loop(*this);
        const auto visit_class = [&](auto& table) {
            visit_rows(table, [&](std::size_t row) { visit(Row(table, row)); });
        };
        (visit_class(table_of<Classes>(*this)), ...);
    }

    /// Reading a const world changes nothing in it, so threads can share one. It visits every living entity.
    template <class... Components, class Visit>
    void each(Visit&& visit) const {
        static_assert(some_class_has<Components...>, "no entity class of this world has all those components");
        each_table(*this, [&]<class Table>(const Table& table) {
            if constexpr (Table::Class::template has<Components...>) {
                for (std::size_t row = 0, end = table.end(); row < end; ++row) {
                    if (const Entity entity = Table::entity_at(table, row); entity != Entity{})
                        call(visit, entity, Table::template at<Components>(table, row)...);
                }
            }
        });
    }

private:
    /// A copy of a world is in no loop, even if it was made inside one.
    struct LoopDepth {
        int depth = 0;

        LoopDepth() = default;
        LoopDepth(const LoopDepth& /*other*/) noexcept {}
        LoopDepth& operator=(const LoopDepth& /*other*/) noexcept { return *this; }
    };

    class Loop {
    public:
        explicit Loop(World& world) : depth_(world.loops_.depth) {
            world.settle();
            ++depth_;
        }
        Loop(const Loop&) = delete;
        Loop& operator=(const Loop&) = delete;
        ~Loop() { --depth_; }

    private:
        int& depth_;
    };

    template <class Part, class... Components>
    static constexpr bool is_class_with = requires { requires Part::template has<Components...>; };

    template <class... Components>
    static constexpr bool some_class_has = (is_class_with<Parts, Components...> || ...);

    template <class Part>
    static constexpr std::uint32_t position_of() {
        static_assert(detail::is_among<Part, Parts...>, "this world declares no such entity class");
        std::uint32_t position = 0;
        static_cast<void>(((!std::is_same_v<Part, Parts> && ++position > 0) && ...));
        return position;
    }

    template <class EntityClass, class Self>
    static auto& table_of(Self& self) {
        return std::get<position_of<EntityClass>()>(self.parts_);
    }

    template <class Self, class Visit>
    static void each_table(Self& self, Visit visit) {
        const auto visit_part = [&](auto& part) {
            if constexpr (requires { part.rows; }) visit(part);
        };
        std::apply([&](auto&... parts) { (visit_part(parts), ...); }, self.parts_);
    }

    template <class Self, class Visit>
    static void with_table_of(Self& self, Entity entity, Visit visit) {
        each_table(self, [&]<class Table>(Table& table) {
            if (detail::Slots::table_of(entity) == position_of<typename Table::Class>()) visit(table);
        });
    }

    template <class Table, class Visit>
    static void visit_rows(Table& table, Visit visit) {
        for (std::size_t row = 0, rows = table.rows.size(); row < rows; ++row) {
            if (table.holes == detail::Holes::none || table.rows.entities[row] != Entity{}) visit(row);
        }
    }

    template <class Table, class Visit, class... Components>
    static void visit_columns(Table& table, Visit& visit, Components*... columns) {
        visit_rows(table, [&](std::size_t row) { call(visit, table.rows.entities[row], columns[row]...); });
    }

    template <class Visit, class... Components>
    static void call(Visit& visit, Entity entity, Components&... components) {
        if constexpr (std::is_invocable_v<Visit&, Components&...>) {
            visit(components...);
        } else {
            visit(entity, components...);
        }
    }

    template <class... Components, class... Given>
    static std::tuple<Components...> complete(std::type_identity<std::tuple<Components...>> /*all*/,
                                              [[maybe_unused]] std::tuple<Given...> given) {
        const auto given_or_default = [&]<class Component>(std::type_identity<Component>) {
            if constexpr (detail::is_among<Component, Given...>) {
                return std::move(std::get<Component>(given));
            } else {
                return Component{};
            }
        };
        return {given_or_default(std::type_identity<Components>{})...};
    }

    void settle() {
        if (unsettled_ && loops_.depth == 0) [[unlikely]] {
            settle_all();
        }
    }

    [[gnu::noinline]] void settle_all() {
        each_table(*this, [&](auto& table) { settle_table(table); });
        unsettled_ = false;
    }

    template <class Table>
    void settle_table(Table& table) {
        table.settle([&](Entity entity, std::size_t row) { slots_.move(entity, row); });
    }

    std::tuple<typename detail::Storage<Parts>::type...> parts_;
    detail::Slots slots_;
    std::vector<Entity> doomed_;
    LoopDepth loops_;
    bool unsettled_ = false;
};

}  // namespace mazekit::ecs
