#include "render/view/diagnosis.hpp"

#include "core/decimals.hpp"
#include "core/numbers.hpp"
#include "render/view/clipping.hpp"
#include "render/view/picking.hpp"
#include "scene/graph/nodes.hpp"
#include "scene/transform/transform.hpp"

namespace fwgl {
namespace {

constexpr uint32_t maxSentences = 20;

/// One object in eye space.
struct EyeSpaceObject {
    Slot node = 0;
    const BatchKey* key = nullptr;
    const Mesh* mesh = nullptr;
    const Material* material = nullptr;
    dmat4 toEye{1}; ///< From its mesh's coordinates.
    Box box;
};

double rounded(double number) { return parseNumber(writeDecimal(number, 3)).value_or(0); }

class Diagnoser {
public:
    Diagnoser(World& world, const ViewSettings& viewSettings, const CameraMatrices& cameraMatrices, const Frame& frame)
        : world_(&world), viewSettings_(viewSettings), cameraMatrices_(&cameraMatrices), frame_(&frame) {}

    std::string examine(Slot top) {
        const Graph& graph = world_->graph;
        if (graph.rootOf(top) != viewSettings_.scene) {
            report(top, "is not in this scene. Add it with addObject.");
            return text_;
        }
        bool hasShapes = false;
        for (Traversal walk(graph, top); walk; walk.step()) {
            const Slot node = walk.node();
            hasShapes |= !graph.spaceOf[node] || hasShape(world_->kindOf(node));
            if (!graph.spaceOf[node]) {
                report(node, whyHidden(node));
                walk.skipChildren();
            } else if (hasShape(world_->kindOf(node))) {
                report(node, whyUnseen(node, node == top));
            }
        }
        if (!hasShapes) report(top, "has no object in it to draw. Add one, such as a Cube.");
        if (count_ > maxSentences) text_ += concat({count_ - maxSentences, " more objects cannot be seen."}) + '\0';
        return text_;
    }

private:
    [[nodiscard]] std::string describe(Slot node) const {
        const std::string_view name = nameOf(*world_, node);
        const std::string_view kind = kindName(world_->kindOf(node));
        if (!name.empty() || node == viewSettings_.scene) return concat({kind, name.empty() ? "" : " " + quoted(name)});
        const dvec4 point = worldMatrix(world_->graph, node)[3];
        return concat({kind, " at (", rounded(point.x), ", ", rounded(point.y), ", ", rounded(point.z), ")"});
    }

    void report(Slot node, std::string_view reason) {
        if (!reason.empty() && ++count_ <= maxSentences) text_ += concat({"The ", describe(node), " ", reason}) + '\0';
    }

    [[nodiscard]] std::string whyHidden(Slot node) const {
        Slot hidden = node;
        while (world_->graph.nodes[hidden].visible) hidden = world_->graph.nodes[hidden].parent;
        return hidden == node ? "is hidden: its visible is false."
                              : concat({"is inside the hidden ", describe(hidden), "."});
    }

    std::string whyUnseen(Slot node, bool testsOcclusion) {
        const Space& space = *world_->graph.spaceOf[node];
        const uint32_t row = world_->graph.transforms[node].row();
        if ((space.blocks[row / blockRows].drawable & bitOf(row)) == 0) return "is empty, so there is nothing to draw.";
        const Shape& shape = world_->graph.shapes[node];
        const auto passSpace = std::ranges::find(frame_->pass->spaces, &space, &PassSpace::space);
        Result<const Mesh*> mesh = world_->shownMesh(node);
        EyeSpaceObject object{node, &space.batches[space.batchOf[row]].key, mesh ? *mesh : &world_->meshes[shape.mesh],
                              shape.material ? &world_->assets.materials[shape.material] : &defaultMaterial_,
                              multiply(passSpace->toEye, matrixOf(space.matrices[row]))};
        for (int i = 0; i < 3; ++i) object.toEye[i] *= shape.size[i];
        for (int i = 0; i < 8; ++i) object.box.add(transformPoint(object.toEye, object.mesh->bounds.corner(i)));

        std::string reason = whyLeftOut(object);
        if (reason.empty()) reason = whyOutOfView(object);
        if (reason.empty()) reason = whyUnshaded(object);
        if (!reason.empty() || !testsOcclusion) return reason;
        const dvec4 middle = cameraMatrices_->projection * dvec4(object.box.center(), 1);
        Result<RayHit> hit =
            pick(*world_, viewSettings_, dvec2(middle.w + middle.x, middle.w - middle.y) / (2 * middle.w));
        const bool isOccluded = hit && hit->node && hit->node != node &&
                                transformPoint(cameraMatrices_->toEye, hit->point).z > object.box.max.z;
        return isOccluded ? concat({"has its middle behind the ", describe(hit->node), "."}) : "";
    }

    [[nodiscard]] std::string whyLeftOut(const EyeSpaceObject& object) const {
        const LayerLists& lists = world_->layerLists;
        if (!lists.overlap(object.key->layers, cameraMatrices_->layers.slot))
            return concat({"is in the layers ", quoted(lists.namesOf(object.key->layers)),
                           ", but the camera's layers are ", quoted(lists.namesOf(cameraMatrices_->layers.slot)), "."});
        for (const vec4& plane : clipEquationsOf(*world_, *frame_->pass, *object.key)) {
            if (glm::dot(dvec4(plane), dvec4(object.box.center(), 1)) +
                    glm::dot(dvec3(glm::abs(plane)), object.box.halfSize()) <
                0)
                return "is cut away by clipPlanes, which keep the side that their normals point to.";
        }
        return "";
    }

    [[nodiscard]] std::string whyOutOfView(const EyeSpaceObject& object) const {
        const auto isFlat = [&](int axis) { return static_cast<int>(object.toEye[axis] == dvec4(0)); };
        if (isFlat(0) + isFlat(1) + isFlat(2) >= (object.key->drawMode == DrawMode::solid ? 2 : 3))
            return "is scaled to zero, by its own scale or size or by a parent's scale.";
        const double nearest = -object.box.max.z;
        const double furthest = -object.box.min.z;
        if (furthest <= 0) return "is behind the camera. Turn the camera with lookAt, or move the object.";
        if (nearest > cameraMatrices_->far)
            return concat({"is past the far plane: it is ", rounded(nearest), " away, and farPlaneDistance is ",
                           rounded(cameraMatrices_->far), "."});
        if (furthest < cameraMatrices_->near)
            return concat(
                {"is closer than the near plane, since nearPlaneDistance is ", rounded(cameraMatrices_->near), "."});
        uint32_t sides = 15;
        for (int i = 0; i < 8; ++i) {
            const dvec4 clip =
                cameraMatrices_->projection * dvec4(transformPoint(object.toEye, object.mesh->bounds.corner(i)), 1);
            sides &= (clip.x < -clip.w ? 1 : 0) | (clip.x > clip.w ? 2 : 0) | (clip.y < -clip.w ? 4 : 0) |
                     (clip.y > clip.w ? 8 : 0);
        }
        if (sides != 0)
            return concat({"is outside the picture, past its ",
                           wordAt("left right bottom top", static_cast<size_t>(std::countr_zero(sides))), " edge."});
        const double pixels = glm::length(object.box.halfSize()) * cameraMatrices_->projection[1][1] *
                              viewSettings_.height / (cameraMatrices_->orthographic ? 1 : furthest);
        const bool isFixed = object.key->pixels > 0 && object.key->drawMode != DrawMode::hairlines;
        return pixels < 1 && !isFixed ? "is smaller than a pixel from here. Scale it up, or move closer." : "";
    }

    [[nodiscard]] std::string whyUnshaded(const EyeSpaceObject& object) const {
        const Shape& shape = world_->graph.shapes[object.node];
        const FrameUniforms& constants = frame_->constants;
        const bool isSolid = object.key->drawMode == DrawMode::solid;
        if (isSolid && !hasFaceToward(object, eye())) {
            const bool isInside = glm::all(glm::lessThan(glm::abs(object.box.center()), object.box.halfSize())) &&
                                  object.mesh->bounds.halfSize().y > 0;
            return concat(
                {isInside ? "has the camera inside it" : "is seen edge-on or from behind",
                 ", and the backs of surfaces are not drawn. Move the camera, or give it a doubleSided material."});
        }
        if (rowOf(*object.material).opacity * shape.color.a * styleOf(*world_, object.node).tint.a *
                inheritedStyleOf(*world_, object.node).opacity ==
            0)
            return "is fully transparent: its own, a parent's or its material's opacity, or its color's or tint's alpha, is 0.";
        if (static_cast<Fog>(constants.fog) == Fog::linear && -object.box.max.z >= constants.fogFar)
            return "is lost in the fog, since it is beyond fogFar.";
        if (isSolid && object.material->model == ShadingModel::shadow)
            return frame_->shadows.empty() ? "shows only shadows, and no light has `shadows` on." : "";
        if (object.key->material || dvec3(object.material->emissive) != dvec3(0)) return "";
        if (isSolid && constants.isLit != 0 && object.material->model != ShadingModel::unlit)
            return isLit(object)
                       ? ""
                       : "is black, since no light reaches the side that shows. Move a light, widen its range, or give it an ambientColor.";
        const vec4 color = object.material->diffuse.value_or(shape.color * object.material->tint);
        return !object.key->textured && !frame_->sky && color == frame_->background
                   ? "has the same colour as the background."
                   : "";
    }

    /// As a point, or with w of 0, a direction.
    [[nodiscard]] dvec4 eye() const { return cameraMatrices_->orthographic ? dvec4(0, 0, 1, 0) : dvec4(0, 0, 0, 1); }

    /// Whether `point` is on the visible side of any triangle that the camera can see.
    [[nodiscard]] bool hasFaceToward(const EyeSpaceObject& object, const dvec4& point) const {
        const MeshData& mesh = object.mesh->data;
        const double sign = glm::determinant(dmat3(object.toEye)) < 0 ? -1 : 1;
        const auto corner = [&](size_t i) {
            return transformPoint(object.toEye, mesh.vertices[mesh.indices[i]].position);
        };
        for (size_t i = 0; i < mesh.indices.size(); i += 3) {
            const dvec3 normal = normalizeOr(areaVector(corner(i), corner(i + 1), corner(i + 2)) * sign, dvec3(0));
            const auto facing = [&](const dvec4& to) {
                return glm::dot(normal, normalizeOr(dvec3(to) - (corner(i) * to.w), dvec3(0)));
            };
            if ((facing(eye()) > 0 || object.key->doubleSided) && facing(eye()) * facing(point) > 1e-9) return true;
        }
        return false;
    }

    [[nodiscard]] bool isLit(const EyeSpaceObject& object) const {
        const FrameUniforms& constants = frame_->constants;
        if (constants.ambient != vec3(0) || constants.environment > 0) return true;
        const double radius = glm::length(object.box.halfSize());
        for (uint32_t i = 0; i < constants.lightCount; ++i) {
            const LightRow& light = frame_->lights[i];
            if (light.diffuse + light.specular == vec3(0)) continue;
            if (light.inverseRange == LightRow::hemisphere) return true;
            const bool isPositional = light.inverseRange >= 0;
            const dvec3 toLight = dvec3(light.position) - object.box.center();
            const double distance = glm::length(toLight);
            // An upper bound on the spot cone's term over the object's bounding sphere.
            const double inCone = glm::dot(dvec3(light.cone), toLight) + (glm::length(light.cone) * radius * 2) +
                                  (light.cone.w * distance);
            if (isPositional && ((distance - radius) * light.inverseRange >= 1 || inCone <= 0)) continue;
            if (hasFaceToward(object, dvec4(light.position, isPositional ? 1 : 0))) return true;
        }
        return false;
    }

    World* world_;
    ViewSettings viewSettings_;
    const CameraMatrices* cameraMatrices_;
    const Frame* frame_;
    Material defaultMaterial_;
    std::string text_;
    uint32_t count_ = 0;
};

} // namespace

Result<std::string> diagnose(World& world, const ViewSettings& viewSettings, Slot top) {
    View view;
    FWGL_TRY(view.build(world, viewSettings));
    FWGL_LET(cameraMatrices, cameraMatricesOf(world, viewSettings.scene, viewSettings.camera, viewSettings.aspect()));
    return Diagnoser(world, viewSettings, cameraMatrices, view.frame()).examine(top);
}

} // namespace fwgl
