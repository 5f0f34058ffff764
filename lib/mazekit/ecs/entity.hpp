#pragma once

#include <cstdint>
#include <tuple>
#include <type_traits>

namespace mazekit::ecs {

/// A handle to an entity. Once that is removed, the handle is dead for ever. The default handle is dead too.
struct Entity {
    std::uint32_t index = UINT32_MAX;
    std::uint32_t generation = 0;

    auto operator<=>(const Entity&) const = default;
};

namespace detail {

template <class Wanted, class... Types>
inline constexpr bool is_among = (std::is_same_v<Wanted, Types> || ...);

template <class... Types>
inline constexpr bool are_distinct = true;

template <class First, class... Rest>
inline constexpr bool are_distinct<First, Rest...> = !is_among<First, Rest...> && are_distinct<Rest...>;

}  // namespace detail

/// An entity class is a name for a fixed set of components: `struct Ghost : Class<Position, Fright> {};`
template <class... Components>
struct Class {
    static_assert(detail::are_distinct<Components...>, "an entity class lists a component twice");

    using components = std::tuple<Components...>;

    template <class... Wanted>
    static constexpr bool has = (detail::is_among<std::remove_const_t<Wanted>, Components...> && ...);
};

/// Declares a component of which a world has exactly one, on no entity: `World<Ghost, Singleton<Clock>>`.
template <class Component>
struct Singleton {
    Component value{};
};

}  // namespace mazekit::ecs
