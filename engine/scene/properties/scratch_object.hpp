#pragma once

#include "scene/properties/properties.hpp"

namespace fwgl {

/// A temporary node, material or texture that belongs to no scene. Writers compare what they save with one, so they
/// need no rules of their own about defaults, or about what a file's attributes produce.
class ScratchObject {
public:
    ScratchObject() = default;
    ScratchObject(const ScratchObject&) = delete;
    ScratchObject(ScratchObject&&) = delete;
    ScratchObject& operator=(const ScratchObject&) = delete;
    ScratchObject& operator=(ScratchObject&&) = delete;
    ~ScratchObject() { clear(); }

    /// A copy of `original` alone, or for slot 0 a new one with the kind's defaults.
    Status make(World& world, Kind kind, Slot original = 0);
    [[nodiscard]] Slot slot() const { return slot_; }

private:
    void clear();

    World* world_ = nullptr;
    Kind kind_ = Kind::group;
    Slot slot_ = 0;
};

bool isSame(const Property& property, const Value& a, const Value& b);

} // namespace fwgl
