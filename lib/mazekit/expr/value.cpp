#include "mazekit/expr/value.hpp"

#include <mutex>
#include <set>

namespace mazekit::expr {

Value Value::of_text(std::string_view text) {
    static std::mutex mutex;
    static std::set<std::string, std::less<>> texts;
    const std::scoped_lock lock(mutex);
    auto known = texts.find(text);
    if (known == texts.end()) known = texts.emplace(text).first;
    Value value;
    value.bits_ = text_tag << 48U | reinterpret_cast<std::uintptr_t>(&*known);
    return value;
}

Value Value::of_json(const Json& json) {
    if (json.is_string()) return of_text(json.text());
    if (json.is_boolean()) return json.boolean();
    return json.is_number() ? Value(json.number()) : Value();
}

Json Value::json() const {
    if (is_text()) return text();
    if (is_boolean()) return truth();
    return is_number() ? Json(raw()) : Json();
}

}  // namespace mazekit::expr
