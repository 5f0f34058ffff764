#include "mazekit/core/json.hpp"

#include <algorithm>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit {
namespace {

const Json no_value;
const std::string no_text;
const Json::Array no_items;
const Json::Object no_members;

bool same_members(const Json::Object& left, const Json::Object& right) {
    const auto by_key = [](const Json::Object& members) {
        auto sorted = collect(members, [](const Json::Member& member) { return &member; });
        std::ranges::sort(sorted, {}, &Json::Member::key);
        return sorted;
    };
    return std::ranges::equal(by_key(left), by_key(right), [](const Json::Member* one, const Json::Member* other) {
        return one->key == other->key && one->value == other->value;
    });
}

bool is_long_integer(const std::string& spelling) {
    return spelling.size() > 15 && spelling.find_first_of(".eE") == std::string::npos;
}

}  // namespace

Json::Json(Array items) : value_(std::make_shared<Array>(std::move(items))) {}

Json::Json(Object members) : value_(std::make_shared<Object>(std::move(members))) {}

Json Json::spelled(double number, std::string spelling) {
    Json json;
    json.value_ = Number{number, std::make_shared<const std::string>(std::move(spelling))};
    return json;
}

Json Json::object(std::initializer_list<Member> members) { return Object(members); }

std::string Json::spelling() const {
    if (!is_number()) return {};
    const auto& held = std::get<Number>(value_);
    return held.spelling ? *held.spelling : number_text(held.value);
}

const std::string& Json::text() const { return is_string() ? std::get<std::string>(value_) : no_text; }

const Json::Array& Json::items() const { return is_array() ? *std::get<std::shared_ptr<Array>>(value_) : no_items; }

const Json::Object& Json::members() const {
    return is_object() ? *std::get<std::shared_ptr<Object>>(value_) : no_members;
}

std::vector<std::string> Json::texts() const {
    return is_string() ? std::vector{text()} : collect(items(), &Json::text);
}

const Json* Json::find(std::string_view key) const {
    for (const Member& member : members()) {
        // Keys of one length mostly differ at once, which spares a call.
        if (member.key.size() == key.size() && (key.empty() || (member.key[0] == key[0] && member.key == key)))
            return &member.value;
    }
    return nullptr;
}

const Json& Json::operator[](std::string_view key) const {
    const Json* value = find(key);
    return value != nullptr ? *value : no_value;
}

template <class Container>
Container& Json::unshared() {
    if (!std::holds_alternative<std::shared_ptr<Container>>(value_)) value_ = std::make_shared<Container>();
    auto& container = std::get<std::shared_ptr<Container>>(value_);
    if (container.use_count() > 1) container = std::make_shared<Container>(*container);
    return *container;
}

Json& Json::set(std::string_view key, Json value) {
    auto& own = unshared<Object>();
    if (const auto index = index_of(own, key, &Member::key)) {
        own[*index].value = std::move(value);
    } else {
        own.push_back({std::string(key), std::move(value)});
    }
    return *this;
}

Json& Json::erase(std::string_view key) {
    if (has(key)) std::erase_if(unshared<Object>(), [&](const Member& member) { return member.key == key; });
    return *this;
}

Json& Json::push(Json item) {
    unshared<Array>().push_back(std::move(item));
    return *this;
}

Json& ObjectBuilder::operator[](const std::string& key) {
    constexpr std::size_t worth_an_index = 24;
    std::size_t place = 0;
    if (members_.size() < worth_an_index) {
        place = index_of(members_, key, &Json::Member::key).value_or(members_.size());
    } else {
        for (std::size_t i = index_.size(); i < members_.size(); ++i) index_.emplace(members_[i].key, i);
        place = index_.emplace(key, members_.size()).first->second;
    }
    if (place == members_.size()) members_.push_back({key, {}});
    return members_[place].value;
}

bool Json::operator==(const Json& other) const {
    if (kind() != other.kind()) return false;
    switch (kind()) {
        case Kind::null: return true;
        case Kind::boolean: return boolean() == other.boolean();
        case Kind::number:
            if (is_long_integer(spelling()) && is_long_integer(other.spelling())) return spelling() == other.spelling();
            return number() == other.number();
        case Kind::string: return text() == other.text();
        case Kind::array: return items() == other.items();
        case Kind::object: return same_members(members(), other.members());
    }
    return false;
}

}  // namespace mazekit
