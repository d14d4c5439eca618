// The interface through which the engine uses animation, which is a separate download. AnimationSystem implements it.
#pragma once

#include "core/tracked_buffer.hpp"
#include "core/warnings.hpp"
#include "geometry/mesh_store.hpp"
#include "scene/references/reference.hpp"

namespace fwgl {

/// A file that a component names, such as a sound, as an archive holds it.
struct FileRecord {
    std::string address; ///< As the component has it.
    Buffer<std::byte> bytes;

    void fields(auto& field) {
        field(1, address);
        field(2, bytes);
    }
};

/// A node's <clip>, <controller>, <play>, <reach>, <morph> or game component, as authored in a file or in code. Readers
/// and writers carry it without interpreting it, and archives store it.
struct ComponentDeclaration {
    static constexpr std::string_view names = "clip controller play reach morph";

    /// NUL-terminated tokens. An element is `<name`, its line (0 for code), `=attribute` and a value for each
    /// attribute, its children, and `>`.
    std::string words;
    uint32_t origin = 0;
    bool isInherited = false; ///< It comes from a model's file, so a scene that names that file does not repeat it.
    bool repeats = false;     ///< A node may have several of this element; otherwise a new one replaces the old.
    uint32_t key = 0;         ///< Unique among its node's declarations.
    uint32_t number = 0;      ///< Its position among those that a model's file gives its node, from 1.
    std::string base;         ///< The base URL of its addresses, if that differs from its scene's.
    /// In the order of `words`. They are bound lazily, which changes nothing that was authored.
    mutable std::vector<Reference> references;

    /// Its files that were embedded in an archive, and so cannot be fetched.
    std::vector<std::shared_ptr<FileRecord>> files;

    void fields(auto& field) {
        field(1, words);
        field(2, files);
    }
    /// Keeps the file, if one of its attributes has that address.
    void hold(const std::shared_ptr<FileRecord>& file) {
        if (!file || std::ranges::find(files, file) != files.end()) return;
        for (std::string_view rest = words; !rest.empty();) {
            if (trim(takeUpTo('\0', rest)) != file->address) continue;
            files.push_back(file);
            return;
        }
    }
    [[nodiscard]] std::string_view name() const {
        return words.empty() ? "" : std::string_view(words).substr(1, words.find('\0') - 1);
    }
};

/// A mesh's influences and morph targets as shaders/deform.glsl reads them: two texels for each vertex, of joints and
/// weights, and then two for each vertex of each target.
struct DeformTable {
    TrackedBuffer<mat4> texels;
};

/// Defined in animation/.
struct Rig;
struct Skin;
struct Deformation;

/// A rig, and the node bound to each of its parts. Those may be anywhere in the graph, or deleted.
struct BoundRig {
    std::shared_ptr<Rig> rig;
    std::span<Handle> parts;
};

/// How one mesh is skinned and morphed.
struct BoundDeformation {
    const Deformation* source = nullptr; ///< Null if it is neither.
    const Skin* skin = nullptr;
    std::span<const Handle> joints; ///< Meshes that share a skeleton have the same list.
    std::span<const float> weights;
};

class AnimationInterface {
public:
    AnimationInterface() = default;
    AnimationInterface(const AnimationInterface&) = delete;
    AnimationInterface(AnimationInterface&&) = delete;
    AnimationInterface& operator=(const AnimationInterface&) = delete;
    AnimationInterface& operator=(AnimationInterface&&) = delete;
    virtual ~AnimationInterface() = default;

    virtual Status advance(Slot scene, double seconds) = 0;
    /// Updates the joint matrices, morph weights and bounds of the scene's deformed rows. Row matrices must be up to
    /// date.
    virtual Status deform(Slot scene) = 0;
    /// A deformed node's mesh in its current pose, in local coordinates. Valid until the next call.
    virtual Result<const Mesh*> posedMesh(Slot node) = 0;

    /// Binds skins and morph targets to the rig's meshes. Problems with a skin are reported as warnings by `start`.
    virtual Status bindDeformations(const BoundRig& bound) = 0;
    /// Gives a node the rig's clips, if it has any.
    virtual Status bindClips(Slot node, const BoundRig& bound) = 0;
    virtual BoundDeformation deformationOf(Slot node) = 0;
    /// `rig` is null if the node has no clips. The parts may be changed until `start`.
    virtual BoundRig clipsOf(Slot node) = 0;

    /// It takes effect at `start`.
    virtual Status declare(Slot node, const ComponentDeclaration& declaration) = 0;
    /// A game component may be removed at any time, other declarations only before `start`.
    virtual void undeclare(Slot node, uint32_t key) = 0;
    virtual Result<std::span<const ComponentDeclaration>> declarationsOf(Slot node) = 0;
    /// Acts on the declarations of a subtree that has just been read or copied.
    virtual Status start(Slot top, Warnings& warnings) = 0;

    /// `copy` is a new subtree of the same shape.
    virtual Status copy(Slot original, Slot copy) = 0;
    /// For a node with `hasAnimation` that is being freed.
    virtual void forget(Slot node) = 0;

    /// Replaces a subtree's animated values with its authored ones (the rest pose), until `resume`.
    virtual Status rest(Slot top) = 0;
    virtual void resume() = 0;
};

/// Holds a subtree in its rest pose for a scope, so that playback state is not saved or copied. The pointer may be
/// null.
class RestPoseScope {
public:
    explicit RestPoseScope(AnimationInterface* animation) : animation_(animation) {}
    RestPoseScope(const RestPoseScope&) = delete;
    RestPoseScope(RestPoseScope&&) = delete;
    RestPoseScope& operator=(const RestPoseScope&) = delete;
    RestPoseScope& operator=(RestPoseScope&&) = delete;
    ~RestPoseScope() {
        if (animation_) animation_->resume();
    }
    Status begin(Slot top) { return animation_ ? animation_->rest(top) : Status(); }

private:
    AnimationInterface* animation_;
};

} // namespace fwgl
