#include "mazekit/map/formats/tiled_xml.hpp"

#include <fmt/format.h>

#include <pugixml.hpp>

#include "mazekit/core/limits.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/map_file.hpp"

namespace mazekit::map {
namespace {

using Element = pugi::xml_node;

/// The attributes that are read as text. Any other is a number, if it looks like one.
constexpr std::array<std::string_view, 7> text_attributes{"name",   "type",     "class",       "target",
                                                          "source", "template", "propertytype"};

/// Of an element's `<`, or of the `>` before a text.
std::size_t offset_of(Element node) { return static_cast<std::size_t>(node.offset_debug()) - 1; }

Json placed(Json value, Element node) {
    value.set_offset(offset_of(node));
    return value;
}

Json number_or_text(std::string_view text) {
    const std::optional<double> number = parse_number(trim(text));
    return number ? Json(*number) : Json(text);
}

/// Holds a file to the limit on objects before it is parsed, which takes many times its size in memory.
void count_objects(const SourcePtr& source) {
    constexpr std::string_view tag = "<object";
    const std::string& text = source->text;
    if (text.size() < limits::objects * tag.size()) return;
    std::size_t count = 0;
    for (std::size_t at = text.find(tag); at != std::string::npos; at = text.find(tag, at + 1)) {
        if (text[at + tag.size()] != 'g') require_object_count({source, at}, ++count);  // not an <objectgroup>
    }
}

class TiledXml {
public:
    explicit TiledXml(const SourcePtr& source) : source_(source) {}

    Json convert(Element element, std::size_t depth) const {
        refuse_if_deep(element, depth);
        ObjectBuilder object;
        for (const pugi::xml_attribute attribute : element.attributes()) {
            const bool is_text = contains(text_attributes, attribute.name());
            object[attribute.name()] =
                placed(is_text ? Json(attribute.value()) : number_or_text(attribute.value()), element);
        }
        const std::string_view parent = element.name();
        for (const Element child : element.children()) {
            const std::string name = child.name();
            if (parent == "template" || name == "tileoffset" || name == "editorsettings" || name == "export" ||
                (parent == "tile" && name == "objectgroup")) {
                object[name] = convert(child, depth + 1);
            } else if (name == "layer" || name == "objectgroup" || name == "imagelayer" || name == "group") {
                object["layers"].push(convert(child, depth + 1).set("type", name == "layer" ? "tilelayer" : name));
            } else if (name == "tileset" || name == "tile" || name == "object") {
                object[name + 's'].push(convert(child, depth + 1));
            } else if (name == "properties") {
                object[name] = properties(child, depth + 1);
            } else if (name == "objecttype") {
                object["objecttypes"].push(Json::object(
                    {{"name", child.attribute("name").value()}, {"properties", properties(child, depth + 1)}}));
            } else if (name == "text") {
                object[name] = convert(child, depth + 1).set("text", child.child_value());
            } else if (name == "ellipse" || name == "point" || name == "capsule") {
                object[name] = true;
            } else if (name == "polygon" || name == "polyline") {
                object[name] = points(child);
            } else if (name == "image") {
                object[name] = placed(child.attribute("source").value(), child);
                for (const std::string side : {"width", "height"}) {
                    if (const auto size = child.attribute(side.c_str()))
                        object[name + side] = placed(number_or_text(size.value()), child);
                }
                if (const auto colour = child.attribute("trans")) object["transparentcolor"] = colour.value();
            } else if (name == "animation" && child.child("frame")) {
                object[name].push(convert(child.child("frame"), depth + 1));  // a drawing shows only the first
            } else if (name == "data") {
                add_data(child, object);
            }
        }
        return placed(object.take(), element);
    }

private:
    void refuse_if_deep(Element element, std::size_t depth) const {
        if (depth > limits::map_depth)
            throw BadMap({source_, offset_of(element)}, "this is nested past the limit of 64 levels", rules::too_large);
    }

    /// The children of <properties> or <objecttype>, or the items of a list.
    Json properties(Element holder, std::size_t depth) const {
        refuse_if_deep(holder, depth);
        Json::Array all;
        for (const Element property : holder.children()) {
            if (property.type() != pugi::node_element) continue;
            const std::string_view type = property.attribute("type").as_string("string");
            const bool is_default = std::string_view(holder.name()) == "objecttype";
            const std::string_view text =
                property.attribute(is_default ? "default" : "value").as_string(property.child_value());
            Json value = text;
            if (type == "class") value = properties(property.child("properties"), depth + 1);
            if (type == "list") value = properties(property, depth + 1);
            if (type == "bool") value = text == "true" || text == "1";
            if (type == "int" || type == "float" || type == "object")
                value = text.empty() ? Json(0) : number_or_text(text);
            all.push_back(placed(Json::object({{"name", property.attribute("name").value()},
                                               {"type", type},
                                               {"propertytype", property.attribute("propertytype").value()},
                                               {"value", placed(value, property)}}),
                                 property));
        }
        return all;
    }

    static Json points(Element shape) {
        Json::Array all;
        for (std::string_view rest = shape.attribute("points").value(); !rest.empty();) {
            std::string_view pair = take_until(rest, ' ');
            if (pair.empty()) continue;
            const Json x = placed(number_or_text(take_until(pair, ',')), shape);
            all.push_back(placed(Json::object({{"x", x}, {"y", placed(number_or_text(pair), shape)}}), shape));
        }
        return placed(all, shape);
    }

    void add_data(Element data, ObjectBuilder& layer) const {
        const std::string_view encoding = data.attribute("encoding").value();
        layer["encoding"] = encoding;
        layer["compression"] = data.attribute("compression").value();
        if (!data.child("chunk")) layer["data"] = tiles(data, encoding);
        for (const Element chunk : data.children("chunk")) {
            Json converted = placed(Json::object({{"data", tiles(chunk, encoding)}}), chunk);
            for (const char* key : {"x", "y", "width", "height"})
                converted.set(key, placed(number_or_text(chunk.attribute(key).value()), chunk));
            layer["chunks"].push(std::move(converted));
        }
    }

    /// As read_tile_numbers() takes them.
    Json tiles(Element data, std::string_view encoding) const {
        if (encoding.empty()) {
            Json::Array all;
            for (const Element tile : data.children("tile"))
                all.push_back(placed(number_or_text(tile.attribute("gid").as_string("0")), tile));
            return all.empty() ? Json() : placed(all, data);
        }
        const Element first = data.first_child();
        if (encoding == "csv" && first.type() == pugi::node_pcdata && !first.next_sibling()) {
            const std::string_view rest = std::string_view(source_->text).substr(offset_of(first));
            const bool is_as_written = rest.substr(0, rest.find('<')).find('&') == std::string_view::npos;
            if (is_as_written) return placed(Json::array(), first);
        }
        std::string text;
        for (const Element part : data.children()) text += part.value();
        return placed(std::move(text), data);
    }

    const SourcePtr& source_;
};

}  // namespace

Document parse_tiled(const SourcePtr& source, std::string_view kind) {
    const std::string& text = source->text;
    const auto require_kind = [&](std::string_view found) {
        if (found != kind)
            throw BadMap({source}, fmt::format("this should be a Tiled {}, but is a {}", kind, quote(found)));
    };
    require_contents(source);
    if (trim(text, " \t\n").starts_with('{')) {
        Document document = parse_map_json(source);
        if (document.root.has("type")) require_kind(document.root["type"].text());
        return document;
    }
    count_objects(source);
    // pugixml reads no DTD, and knows no entity but XML's own five. Line ends are already plain.
    pugi::xml_document xml;
    const pugi::xml_parse_result result =
        xml.load_buffer(text.data(), text.size(), pugi::parse_default & ~pugi::parse_eol, pugi::encoding_utf8);
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result) {
        const auto offset = static_cast<std::size_t>(result.offset);
        const bool is_cut =
            offset + 2 >= trim_end(text, " \t\n").size() && result.status != pugi::status_no_document_element;
        throw BadMap({source, offset},
                     "not XML: " + (is_cut ? "the file ends too soon" : lowercase(result.description())));
    }
    require_kind(xml.document_element().name());
    return {source, TiledXml(source).convert(xml.document_element(), 0)};
}

}  // namespace mazekit::map
