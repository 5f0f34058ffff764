#include "mazekit/bt/identity.hpp"

#include "mazekit/runtime/bytes.hpp"

namespace mazekit::bt {

runtime::Identity identity_of(const Item& item, runtime::Index owner) {
    using enum runtime::Identity::Kind;
    runtime::Identity identity{std::array{node, decorator, service}[static_cast<int>(item.kind)], owner, item.type,
                               item.label};
    // Sums, so that the order in which properties are written does not count.
    for (const Property* each : item.all_properties()) {
        const bool is_number = each->value.is_number();
        const std::uint64_t value =
            is_number ? runtime::Value(each->value.number()).bits() : runtime::checksum(each->value.shown());
        (is_number ? identity.numbers : identity.others) +=
            static_cast<runtime::Index>(Random::mix(runtime::checksum(each->name) + value));
    }
    return identity;
}

}  // namespace mazekit::bt
