// What the rest of the engine asks of animation, which is a download of its own. animation/director.hpp answers.
#pragma once

#include "core/tracked_buffer.hpp"
#include "core/warnings.hpp"
#include "geometry/mesh_store.hpp"
#include "scene/reference.hpp"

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

/// One <clip>, <controller>, <play>, <reach> or <morph> of a node, or one of formats/components.hpp, as it was authored
/// in a file or in code. Readers and writers carry these without knowing what they mean, and archives store them.
struct Declaration {
    static constexpr std::string_view names = "clip controller play reach morph";

    /// Each ends in a zero. An element is `<name`, its line (0 for code), `=attribute` and its value for each of those,
    /// its children, and `>`.
    std::string words;
    uint32_t origin = 0;
    bool isInherited = false; ///< It is in a model's own file, so a scene that names that file does not repeat it.
    bool repeats = false;     ///< A component that joins others of its element, where most take their place.
    uint32_t key = 0;         ///< Tells it from its node's others.
    uint32_t number = 0;      ///< Its place among those that a model's file gives its node, from 1.
    std::string base;         ///< The URL that its addresses start from, if that is not its scene's.
    /// In the order of its words. They are bound as they are needed, which changes nothing that was authored.
    mutable std::vector<Reference> references;

    /// Those of its files that came in an archive, and so are at no address.
    std::vector<std::shared_ptr<FileRecord>> files;

    void fields(auto& field) {
        field(1, words);
        field(2, files);
    }
    /// Takes a file, if one of its attributes has that address.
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

/// In animation/rig.hpp.
struct Rig;
struct Skin;
struct Deformation;

/// A rig, and the node that is each of its parts. Those may be anywhere in the graph, or gone.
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

class Motion {
public:
    Motion() = default;
    Motion(const Motion&) = delete;
    Motion(Motion&&) = delete;
    Motion& operator=(const Motion&) = delete;
    Motion& operator=(Motion&&) = delete;
    virtual ~Motion() = default;

    virtual Status advance(Slot scene, double seconds) = 0;
    /// Brings the poses and boxes of the scene's deformed rows up to date, once their matrices are.
    virtual Status deform(Slot scene) = 0;
    /// A deformed node's mesh as it is posed now, in the node's own coordinates. It lasts until the next call.
    virtual Result<const Mesh*> posedMesh(Slot node) = 0;

    /// Skins and morphs the rig's meshes. What is wrong with a skin is a warning of `start`.
    virtual Status bindDeformations(const BoundRig& bound) = 0;
    /// Gives a node the rig's clips, if it has any.
    virtual Status bindClips(Slot node, const BoundRig& bound) = 0;
    virtual BoundDeformation deformationOf(Slot node) = 0;
    /// With no rig if it has none. The parts may be changed until `start`.
    virtual BoundRig clipsOf(Slot node) = 0;

    /// It takes effect at `start`.
    virtual Status declare(Slot node, const Declaration& declaration) = 0;
    /// For a component, or for any other before `start`.
    virtual void undeclare(Slot node, uint32_t key) = 0;
    virtual Result<std::span<const Declaration>> declarationsOf(Slot node) = 0;
    /// Acts on the declarations of a subtree that has just been read or copied.
    virtual Status start(Slot top, Warnings& warnings) = 0;

    /// `copy` is a new subtree of the same shape.
    virtual Status copy(Slot original, Slot copy) = 0;
    /// For a node with `hasMotion` that is being freed.
    virtual void forget(Slot node) = 0;

    /// Gives a subtree its authored values in place of those that are being played, until `resume`.
    virtual Status rest(Slot top) = 0;
    virtual void resume() = 0;
};

/// Keeps playback state out of what is saved or copied within a scope. `motion` may be null.
class Resting {
public:
    explicit Resting(Motion* motion) : motion_(motion) {}
    Resting(const Resting&) = delete;
    Resting(Resting&&) = delete;
    Resting& operator=(const Resting&) = delete;
    Resting& operator=(Resting&&) = delete;
    ~Resting() {
        if (motion_) motion_->resume();
    }
    Status begin(Slot top) { return motion_ ? motion_->rest(top) : Status(); }

private:
    Motion* motion_;
};

} // namespace fwgl
