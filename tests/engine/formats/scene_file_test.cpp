#include "formats/xml/reader/scene_reader.hpp"
#include "scene/graph/queries.hpp"
#include "support.hpp"

namespace fwgl::test {
namespace {

struct Reading : Fixture {
    Result<LoadResult> tryToRead(std::string text) { return readScene(world, text); }
    LoadResult read(std::string text) {
        LoadResult loaded = must(tryToRead(std::move(text)));
        scene = loaded.root;
        return loaded;
    }
    [[nodiscard]] Slot find(std::string_view name) const {
        const Slot node = findNode(world, scene, name);
        REQUIRE(node != 0);
        return node;
    }
};

constexpr std::string_view vartScene = R"(<?xml version="1.0"?>
<!DOCTYPE scene [ <!ELEMENT scene ANY> <!-- ]> --> <!ENTITY far SYSTEM "file:///none>"> ]>
<scene description="all">
  <camera description="eye" type="perspective"><position x="0" y="0" z="9"/><target x="0" y="1" z="0"/><up_vector x="0" y="1" z="0"/></camera>
  <node><pointlight description="bulb"><intensity value="0.5"/><ambientIntensity value="0.2"/><color red="255" green="51" blue="0" alpha="255"/>
    <enabled value="true"/><position x="1" y="2" z="3"/><attenuation x="1" y="0.1" z="0"/></pointlight></node>
  <node><transform description="moved"><matrix m00="1" m01="0" m02="0" m03="0" m10="0" m11="1" m12="0" m13="0" m20="0" m21="0" m22="1" m23="0" m30="5" m31="0" m32="0" m33="1"/></transform>
    <node><!-- anywhere --><transform><rotation axis="y" radians="1.5707963267948966"/></transform>
      <node><cylinder description="rod"><radius value="1"/><height value="4"/><material r="255" g="102" b="0"/></cylinder></node></node>
    <node><joint description="knee" type="uniaxial"><dof><position x="0" y="6" z="0"/><axis x="0" y="0" z="2"/><range min="-1" max="3" rest="0.75"/></dof></joint>
      <node><meshobject filename="leg.obj" type="obj" description="shin"/></node></node></node>
</scene>)";

} // namespace

TEST_CASE_FIXTURE(Reading, "in FWGL's dialect, an element is a node and nesting is the graph") {
    const LoadResult loaded = read(R"(<scene version="1" background="none" camera="b">
        <camera id="a"/><camera id="b" position="3 3 5" fov="60"/>
        <cube id="crate" texture="crate.png" rotation="0 90 0" material="brass">
          <cube id="lid" position="0 0 2" scale=".5" color="tomato" texture="crate.png"/>
        </cube>
        <sphere id="ball" texture="#tiles"><material opacity=".5"/></sphere>
        <model src="robot.obj"/>
        <material id="brass" shininess="80"/><texture id="tiles" src="t.png" tiling="4" wrap="mirror"/><texture id="unused" src="u.png"/>
      </scene>)");
    CHECK(loaded.warnings.list().empty());
    CHECK_FALSE(world.scene(scene).background.has_value());
    CHECK(activeCamera(world, scene) == find("b"));
    CHECK(near(placeOf(find("lid")), {2, 0, 0}));
    CHECK(world.graph.authored[find("lid")].scale == dvec3(0.5));
    CHECK(world.assets.materials[world.graph.shapes[find("crate")].material].shininess == 80);
    const Shape& ball = world.graph.shapes[find("ball")];
    CHECK(world.assets.materials[ball.material].opacity == 0.5);
    CHECK(world.assets.textures[ball.texture].tiling == dvec2(4));
    CHECK(world.assets.textures[ball.texture].wrapV == Wrap::mirror);
    CHECK(loaded.images.size() == 2);
    REQUIRE(loaded.models.size() == 1);
    CHECK(loaded.models[0].source == "robot.obj");
    CHECK(loaded.models[0].line == 7);
}

TEST_CASE_FIXTURE(Reading,
                  "an unknown name is a warning with its line and the nearest known name, under any line ends") {
    for (const std::string end : {"\n", "\r\n", "\r", "\r\r\n"}) {
        const LoadResult loaded =
            read(concat({"<scene xmlns:x='y'>", end, "<cube colour='red'/>", end, "<sphear/></scene>"}));
        const auto& warnings = loaded.warnings.list();
        REQUIRE(warnings.size() == 2);
        CHECK(warnings[0].message == R"(line 2: <cube> has no attribute "colour". Did you mean "color"?)");
        CHECK(warnings[1].message.starts_with("line 3: "));
        CHECK(warnings[1].message.ends_with("Did you mean <sphere>?"));
    }
}

TEST_CASE_FIXTURE(Reading, "a bad file is an error that says where and why, and leaves nothing behind") {
    using enum ErrorCode;
    const auto refuses = [&](std::string text, ErrorCode code, std::string_view message) {
        return fails(tryToRead(std::move(text)), code, message);
    };
    CHECK(refuses("", malformedXml, "empty"));
    CHECK(refuses("<scene>\n<cube>\n</scene>", malformedXml, "line 2"));
    CHECK(refuses("<scene>\n\n<cube size=2/></scene>", malformedXml, "line 3"));
    CHECK(refuses("<scene/><scene/>", malformedXml, "outside the root"));
    CHECK(refuses("<!doctype html><html><br></html>", invalidScene, "web page"));
    CHECK(refuses("<svg/>", invalidScene, "must be <scene>"));
    CHECK(refuses("<scene version='2'/>", unsupportedVersion, "up to version 1"));
    CHECK(refuses("<scene><cube texture='a.png'/>\n<cube position='1 2'/></scene>", invalidScene,
                  R"(line 2: <cube position="1 2">: It takes 3)"));
    CHECK(refuses("<scene><cube position='1 NaN 2'/></scene>", invalidScene, "\"NaN\" is not a finite number"));
    CHECK(refuses("<scene><cube material='gold'/></scene>", invalidScene, "No <material>"));
    CHECK(refuses("<scene><cube><material><texture src='a'/></material></cube></scene>", invalidScene, "beside it"));
    CHECK(refuses("<scene><camera near='5' far='1'/></scene>", invalidScene, "near plane"));
    CHECK(refuses("<scene><node><sphere><radius/></sphere></node></scene>", invalidScene, "needs the attribute value"));
    CHECK(world.graph.count() == 1);
    CHECK(world.assets.textures.count() == 0);
}

TEST_CASE_FIXTURE(Reading, "nesting is read up to the limit, and refused past it") {
    const auto nested = [](int depth) {
        std::string text = "<scene>";
        for (int i = 0; i < depth; ++i) text += "<group position='1 0 0'>";
        text += "<cube id='end'/>";
        for (int i = 0; i < depth; ++i) text += "</group>";
        return text + "</scene>";
    };
    read(nested(490));
    CHECK(placeOf(find("end")).x == 490);
    CHECK(fails(tryToRead(nested(5000)), ErrorCode::limitExceeded, "deep"));
}

TEST_CASE_FIXTURE(Reading, "a V-ART scene keeps its meaning") {
    const LoadResult loaded = read(std::string(vartScene));
    CHECK(loaded.isVart);
    CHECK(loaded.warnings.list().empty());
    CHECK(world.camera(activeCamera(world, scene)).fovY == 60);
    CHECK(near(world.light(find("bulb")).diffuse, {0.5, 0.1, 0}));
    CHECK(near(world.light(find("bulb")).ambient, {0.2, 0.04, 0}));

    // The cylinder runs along +Z, which a quarter turn about Y takes to +X.
    const Box rod = must(measure(world, find("rod"), false)).bounds;
    CHECK(near(rod.min, {5, -1, -1}));
    CHECK(near(rod.max, {9, 1, 1}));
    const Material& material = world.assets.materials[world.graph.shapes[find("rod")].material];
    CHECK(near(material.ambient.value_or(black), {0.3, 0.12, 0}));

    const Joint& knee = world.joints[world.dataSlotOf(find("knee"))];
    REQUIRE(knee.count == 1);
    CHECK(knee.dofs[0].axis == dvec3(0, 0, 1));
    CHECK(knee.dofs[0].rest == doctest::Approx(glm::degrees(2.0)));
    CHECK(placeOf(find("shin")) == dvec3(5, 0, 0));
    CHECK(world.graph.nodes[find("shin")].parent == find("knee"));
}

TEST_CASE_FIXTURE(Reading, "every truncation of a scene is refused") {
    for (size_t length = 0; length < vartScene.size(); ++length) {
        CAPTURE(length);
        REQUIRE_FALSE(static_cast<bool>(tryToRead(std::string(vartScene.substr(0, length)))));
    }
    CHECK(world.graph.count() == 1);
}

} // namespace fwgl::test
