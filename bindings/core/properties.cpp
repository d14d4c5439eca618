#include "scene/properties/properties.hpp"

#include <emscripten/em_macros.h>

#include "handles.hpp"
#include "scene/assets/maps.hpp"

namespace fwgl::bindings {
namespace {

const Property& propertyAt(double index) { return allProperties()[static_cast<size_t>(index)]; }

Result<Slot> ownerOf(const Property& property, double handle) {
    if (property.belongsTo(Kind::material)) return materialAt(handle);
    if (property.belongsTo(Kind::texture)) return textureAt(handle);
    return nodeAt(handle);
}

/// Inbox: a kind's name and a property's name, separated by a space. Returns the property's index.
Result<double> find() {
    const Inbox inbox;
    std::string_view words = inbox.text();
    const auto kind = static_cast<Kind>(indexOfWord(kindNames, takeWord(words)));
    const Property* property = findProperty(kind, trim(words));
    if (!property) return invalid({"There is no property ", quoted(inbox.text()), "."});
    return static_cast<double>(property - allProperties().data());
}

/// Returns whether the property has a value. Scratch: that value.
Result<double> get(double index, double handle) {
    FWGL_LET(owner, ownerOf(propertyAt(index), handle));
    const Value value = propertyAt(index).get(world, owner);
    scratch = {};
    std::copy_n(&value.numbers.x, propertyAt(index).width(), scratch.begin());
    return value.present ? 1.0 : 0.0;
}

Status set(double index, double handle, double present) {
    FWGL_LET(owner, ownerOf(propertyAt(index), handle));
    return setProperty(world, owner, propertyAt(index),
                       {{scratch[0], scratch[1], scratch[2], scratch[3]}, present != 0});
}

Status setFromText(double index, double handle) {
    const Inbox inbox;
    FWGL_LET(owner, ownerOf(propertyAt(index), handle));
    FWGL_LET(value, parseValue(propertyAt(index), inbox.text()));
    return setProperty(world, owner, propertyAt(index), value);
}

Status getText(double index, double handle) {
    FWGL_LET(owner, ownerOf(propertyAt(index), handle));
    return (Outbox() << propertyAt(index).get(world, owner).text).send();
}

struct MapOf {
    Kind kind = Kind::material;
    Slot owner = 0;
    size_t map = 0;
};

/// Inbox: the name of one of a material's or a scene's texture maps.
Result<MapOf> findMap(double handle) {
    const Inbox name;
    const Kind kind = indexOfWord(mapNames(Kind::scene), name.text()) >= 0 ? Kind::scene : Kind::material;
    const int map = indexOfWord(mapNames(kind), name.text());
    if (map < 0) return invalid({"There is no map ", quoted(name.text()), "."});
    FWGL_LET(owner, kind == Kind::scene ? nodeAt(handle) : materialAt(handle));
    return MapOf{kind, owner, static_cast<size_t>(map)};
}

Result<double> getMap(double handle) {
    FWGL_LET(found, findMap(handle));
    return world.assets.textures.handleOf(mapsOf(world, found.kind, found.owner)[found.map]).pack();
}

Status putMap(double handle, double textureHandle) {
    FWGL_LET(found, findMap(handle));
    FWGL_LET(texture, textureAt(textureHandle));
    setMap(world, found.kind, found.owner, found.map, texture);
    return {};
}

/// Inbox: a CSS colour. Scratch: its RGBA.
Status readColor() {
    const Inbox inbox;
    FWGL_LET(color, parseColor(trim(inbox.text())));
    std::copy_n(&color.x, 4, scratch.begin());
    return {};
}

Status getChoices(double index) { return (Outbox() << propertyAt(index).choices).send(); }

/// Inbox: a misspelt name, and then the valid names. Outbox: the closest of those, to suggest in an error message.
Status nearestName() {
    const Inbox inbox;
    std::string_view words = inbox.text();
    const std::string_view word = takeWord(words);
    return (Outbox() << nearestWord(words, word)).send();
}

} // namespace

/// Every getter of a property calls this, so it is a plain wasm export. Returns NaN on failure.
extern "C" EMSCRIPTEN_KEEPALIVE double getPropertyValue(double index, double handle) {
    return answer(get(index, handle));
}

EMSCRIPTEN_BINDINGS(properties) {
    expose<find>("findProperty");
    expose<set>("setProperty");
    expose<setFromText>("setPropertyText");
    expose<getText>("getPropertyText");
    expose<getMap>("getMap");
    expose<putMap>("setMap");
    expose<readColor>("readColor");
    expose<getChoices>("getChoices");
    expose<nearestName>("nearestName");
}

} // namespace fwgl::bindings
