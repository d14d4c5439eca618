#include "formats/xml/xsd_writer.hpp"

#include "animation/grammar.hpp"
#include "formats/xml/components.hpp"
#include "formats/xml/dialect.hpp"
#include "scene/assets/maps.hpp"

namespace fwgl {
namespace {

constexpr std::string_view start = R"xsd(<?xml version="1.0" encoding="UTF-8"?>
<!-- FWGL's scene files. To have an editor check one and complete its names, start it with
     <scene xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="fwgl.xsd"> -->
<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
  <xs:element name="scene" type="scene"/>
)xsd";

constexpr std::string_view number = R"([+\-]?(\d+\.?\d*|\.\d+)([eE][+\-]?\d+)?)";

template <class Visit>
void forEachWord(std::string_view words, Visit visit) {
    for (auto word = takeWord(words); !word.empty(); word = takeWord(words)) visit(word);
}

std::string attribute(std::string_view name, std::string_view type = "xs:string", bool isRequired = false) {
    return concat(
        {"    <xs:attribute name=\"", name, "\" type=\"", type, isRequired ? "\" use=\"required" : "", "\"/>\n"});
}

std::string restricted(std::string_view name, std::string_view base, std::string_view facets) {
    return concat({"    <xs:attribute name=\"", name, "\">\n      <xs:simpleType><xs:restriction base=\"", base, "\">",
                   facets, "</xs:restriction></xs:simpleType>\n    </xs:attribute>\n"});
}

std::string facet(std::string_view name, const MessagePart& value) {
    return concat({"<xs:", name, " value=\"", value, "\"/>"});
}

std::string attributeOf(const Property& property) {
    std::string facets;
    if (property.type == ValueType::color || property.type == ValueType::text) return attribute(property.attribute);
    if (property.type == ValueType::boolean) return attribute(property.attribute, "xs:boolean");
    if (property.type == ValueType::choice) {
        forEachWord(property.choices, [&](std::string_view choice) { facets += facet("enumeration", choice); });
        return restricted(property.attribute, "xs:token", facets);
    }
    if (property.width() > 1 || property.optional) {
        const std::string pattern =
            concat({number, "(([ ,;]+", number, "){", property.padsWithZeros ? "0," : "", property.width() - 1, "})",
                    property.broadcasts ? "?" : "", property.optional ? "|none" : ""});
        return restricted(property.attribute, "xs:token", facet("pattern", pattern));
    }
    if (const Range* range = property.range) {
        facets = facet(range->excludesEnds ? "minExclusive" : "minInclusive", range->min);
        if (range->max < largestNumber)
            facets += facet(range->excludesEnds ? "maxExclusive" : "maxInclusive", range->max);
    }
    return restricted(property.attribute, property.type == ValueType::integer ? "xs:integer" : "xs:double", facets);
}

std::string complexType(std::string_view name, std::string_view children, std::string_view attributes) {
    return concat({"  <xs:complexType name=\"", name, "\">\n", children, attributes, "  </xs:complexType>\n"});
}

std::string element(std::string_view name, std::string_view type) {
    return concat({"<xs:element name=\"", name, "\" type=\"", type, "\"/>"});
}

std::string childrenWith(std::string_view more) {
    return concat(
        {R"(    <xs:choice minOccurs="0" maxOccurs="unbounded"><xs:group ref="nodes"/>)", more, "</xs:choice>\n"});
}

std::string assets() { return element("material", "material") + element("texture", "texture"); }

std::string deformations() { return element("skin", "skin") + element("morphTarget", "morphTarget"); }

std::string typeOf(Kind kind) {
    std::string attributes;
    forEachWord(concat({dialect::otherAttributes(kind), " ", mapNames(kind)}), [&](std::string_view name) {
        attributes += attribute(name, name == "version" ? "xs:positiveInteger" : "xs:string",
                                name == "src" && kind == Kind::model);
    });
    for (const Property& property : allProperties()) {
        if (property.belongsTo(kind)) attributes += attributeOf(property);
    }
    std::string more = kind == Kind::scene || hasShape(kind) ? assets() : "";
    if (hasCustomVertices(kind)) more += deformations();
    if (kind == Kind::model) more = element("override", "override");
    if (kind == Kind::joint) more = element("dof", "dof");
    return complexType(kindName(kind), isNode(kind) ? childrenWith(more) : "", attributes);
}

std::string typeOf(const animation::Grammar& grammar) {
    std::string attributes;
    std::string children;
    forEachWord(grammar.attributes, [&](std::string_view name) { attributes += attribute(name); });
    forEachWord(grammar.children, [&](std::string_view name) { children += element(name, name); });
    const std::string choice =
        concat({R"(    <xs:choice minOccurs="0" maxOccurs="unbounded">)", children, "</xs:choice>\n"});
    return complexType(grammar.name, children.empty() ? "" : choice, attributes);
}

/// A part may be of any kind.
std::string overrideType() {
    std::string names(dialect::overrideAttributes);
    for (const Property& property : allProperties()) {
        const bool isOfNode =
            (property.kinds & ((1U << static_cast<int>(Kind::material)) - 1)) != 0 && !property.belongsTo(Kind::scene);
        if (isOfNode && indexOfWord(names, property.attribute) < 0) names += concat({" ", property.attribute});
    }
    std::string attributes;
    forEachWord(names, [&](std::string_view name) { attributes += attribute(name); });
    return complexType("override", childrenWith(assets() + deformations()), attributes);
}

std::string jsonOf(const Property& property) {
    const auto type = wordAt("number whole pair triple color flag choice text", static_cast<size_t>(property.type));
    std::string json = concat({R"({"name":")", property.name, R"(","attribute":")", property.attribute, R"(","type":")",
                               type, property.optional ? R"(","optional":true)" : "\""});
    if (property.choices != nullptr) json += concat({R"(,"choices":")", property.choices, "\""});
    if (const Range* range = property.range; range != nullptr && range->max < largestNumber)
        json += concat({R"(,"min":)", range->min, R"(,"max":)", range->max});
    return json + "}";
}

} // namespace

std::string propertyTable() {
    std::string table;
    for (uint8_t number = 0; !wordAt(kindNames, number).empty(); ++number) {
        const Kind kind{number};
        std::string list;
        for (const Property& property : allProperties()) {
            if (property.belongsTo(kind)) list += concat({list.empty() ? "" : ",", jsonOf(property)});
        }
        table += concat({table.empty() ? "{" : ",", "\n\"", kindName(kind), R"(":{"properties":[)", list,
                         R"(],"maps":")", mapNames(kind), "\"}"});
    }
    return table + "}\n";
}

std::string sceneSchema() {
    std::string schema = concat({start, "  <xs:group name=\"nodes\">\n    <xs:choice>\n"});
    forEachWord(dialect::elementNames, [&](std::string_view name) {
        const Kind kind = dialect::kindOf(name).value_or(Kind::group);
        // The build adds the elements of the game systems, from their own descriptions.
        if (isNode(kind) && name != components::nodeName)
            schema += concat({"      ", element(name, kindName(kind)), "\n"});
    });
    forEachWord(concat({ComponentDeclaration::names, " modelClip"}),
                [&](std::string_view name) { schema += concat({"      ", element(name, name), "\n"}); });
    schema += "    </xs:choice>\n  </xs:group>\n";
    for (uint8_t kind = 0; !wordAt(kindNames, kind).empty(); ++kind) schema += typeOf(Kind{kind});
    for (const animation::Grammar& grammar : animation::grammars) schema += typeOf(grammar);
    schema +=
        concat({typeOf({"skin", dialect::skinAttributes}), typeOf({"morphTarget", dialect::morphTargetAttributes}),
                typeOf({"modelClip", dialect::modelClipAttributes, "channel"}),
                typeOf({"channel", dialect::channelAttributes})});
    return concat({schema, overrideType(), typeOf({"dof", dialect::dofAttributes}), "</xs:schema>\n"});
}

} // namespace fwgl
