// A small FBX file with one of most things that the reader knows.
#pragma once

#include "exercise.hpp"
#include "formats/fbx/fbx.hpp"

namespace fwgl::test {

constexpr std::string_view sampleFbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension:  {
FBXHeaderVersion: 1003
FBXVersion: 7400
Creator: "FWGL tests"
}
GlobalSettings:  {
Version: 1000
Properties70:  {
P: "UpAxis", "int", "Integer", "", 2
P: "UpAxisSign", "int", "Integer", "", 1
P: "FrontAxis", "int", "Integer", "", 1
P: "FrontAxisSign", "int", "Integer", "", -1
P: "CoordAxis", "int", "Integer", "", 0
P: "CoordAxisSign", "int", "Integer", "", 1
P: "UnitScaleFactor", "Number", "", "A", 1
P: "TimeMode", "int", "Integer", "", 6
}
}
Objects:  {
Texture: 1000, "Texture::a.png", "" {
Properties70:  {
P: "Scaling", "Vector3D", "", "A", 2, 2, 1
}
FileName: "C:\art\a.png"
RelativeFilename: "a.png"
}
Texture: 1001, "Texture::n.png", "" {
FileName: "C:\art\n.png"
RelativeFilename: "n.png"
}
Material: 1002, "Material::paint", "" {
ShadingModel: "phong"
Properties70:  {
P: "DiffuseColor", "Color", "", "A", 1, 0, 0
P: "Opacity", "Number", "", "A", 0.5
}
}
Geometry: 1003, "Geometry::", "Mesh" {
Vertices: *12 { a: 0,0,0,1,0,0,1,1,0,0,1,0 }
PolygonVertexIndex: *6 { a: 0,1,2,-4,0,-3 }
LayerElementMaterial: 0 {
Name: ""
MappingInformationType: "ByPolygon"
ReferenceInformationType: "IndexToDirect"
Materials: *2 { a: 0,1 }
}
LayerElementUV: 0 {
Name: "a"
MappingInformationType: "ByPolygonVertex"
ReferenceInformationType: "Direct"
UV: *12 { a: 0,0,1,0,1,1,0,1,0,0,1,1 }
}
Layer: 0 {
LayerElement:  {
Type: "LayerElementMaterial"
TypedIndex: 0
}
LayerElement:  {
Type: "LayerElementUV"
TypedIndex: 0
}
}
}
Model: 1004, "Model::a", "LimbNode" {
Version: 232
Properties70:  {
P: "PreRotation", "Vector3D", "", "A", 0, 0, 9
P: "Lcl Scaling", "Lcl Scaling", "", "A", 1, 2, 1
}
}
Model: 1005, "Model::b", "Mesh" {
Version: 232
Properties70:  {
P: "RotationPivot", "Vector3D", "", "A", 1, 0, 0
P: "GeometricScaling", "Vector3D", "", "A", 2, 2, 2
P: "InheritType", "int", "Integer", "", 2
}
}
Deformer: 1006, "Deformer::", "Skin" {
Version: 101
}
Deformer: 1007, "SubDeformer::", "Cluster" {
Indexes: *2 { a: 0,1 }
Weights: *2 { a: 1,1 }
Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }
TransformLink: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }
}
Deformer: 1008, "Deformer::", "BlendShape" {
Version: 100
}
Deformer: 1009, "SubDeformer::s", "BlendShapeChannel" {
Properties70:  {
P: "DeformPercent", "Number", "", "A", 0
}
DeformPercent: 0
FullWeights: *2 { a: 50,100 }
}
Geometry: 1010, "Geometry::s", "Shape" {
Indexes: *1 { a: 0 }
Vertices: *3 { a: 0,0,1 }
Normals: *3 { a: 0,0,0 }
}
Geometry: 1011, "Geometry::s", "Shape" {
Indexes: *1 { a: 1 }
Vertices: *3 { a: 0,0,1 }
Normals: *3 { a: 0,0,0 }
}
Geometry: 1012, "Geometry::", "NurbsCurve" {
Order: 2
Dimension: 3
Form: "Open"
Points: *8 { a: 0,0,0,1,1,0,0,1 }
KnotVector: *4 { a: 0,0,1,1 }
}
Model: 1013, "Model::c", "NurbsCurve" {
Version: 232
}
NodeAttribute: 1014, "NodeAttribute::", "Light" {
Properties70:  {
P: "LightType", "int", "Integer", "", 2
}
}
Model: 1015, "Model::l", "Light" {
Version: 232
}
NodeAttribute: 1016, "NodeAttribute::", "Camera" {
Properties70:  {
P: "FieldOfView", "Number", "", "A", 40
}
}
Model: 1017, "Model::e", "Camera" {
Version: 232
}
AnimationStack: 1018, "AnimStack::t", "" {
Properties70:  {
P: "LocalStart", "KTime", "Time", "", 0
P: "LocalStop", "KTime", "Time", "", 46186158000
}
}
AnimationLayer: 1019, "AnimLayer::base", "" {
}
AnimationCurveNode: 1020, "AnimCurveNode::S", "" {
Properties70:  {
P: "d|X", "Number", "", "A", 1
P: "d|Y", "Number", "", "A", 1
P: "d|Z", "Number", "", "A", 1
}
}
AnimationCurve: 1021, "AnimCurve::", "" {
KeyTime: *2 { a: 0,46186158000 }
KeyValueFloat: *2 { a: 1,2 }
KeyAttrFlags: *1 { a: 4 }
KeyAttrDataFloat: *4 { a: 0,0,0,0 }
KeyAttrRefCount: *1 { a: 2 }
}
AnimationCurve: 1022, "AnimCurve::", "" {
KeyTime: *2 { a: 0,46186158000 }
KeyValueFloat: *2 { a: 1,1 }
KeyAttrFlags: *1 { a: 4 }
KeyAttrDataFloat: *4 { a: 0,0,0,0 }
KeyAttrRefCount: *1 { a: 2 }
}
AnimationCurve: 1023, "AnimCurve::", "" {
KeyTime: *2 { a: 0,46186158000 }
KeyValueFloat: *2 { a: 1,1 }
KeyAttrFlags: *1 { a: 4 }
KeyAttrDataFloat: *4 { a: 0,0,0,0 }
KeyAttrRefCount: *1 { a: 2 }
}
AnimationCurveNode: 1024, "AnimCurveNode::DeformPercent", "" {
Properties70:  {
P: "d|DeformPercent", "Number", "", "A", 0
}
}
AnimationCurve: 1025, "AnimCurve::", "" {
KeyTime: *2 { a: 0,46186158000 }
KeyValueFloat: *2 { a: 0,100 }
KeyAttrFlags: *1 { a: 4 }
KeyAttrDataFloat: *4 { a: 0,0,0,0 }
KeyAttrRefCount: *1 { a: 2 }
}
}
Connections:  {
C: "OP", 1000, 1002, "DiffuseColor"
C: "OP", 1001, 1002, "NormalMap"
C: "OO", 1004, 0
C: "OO", 1005, 1004
C: "OO", 1003, 1005
C: "OO", 1002, 1005
C: "OO", 1006, 1003
C: "OO", 1007, 1006
C: "OO", 1004, 1007
C: "OO", 1008, 1003
C: "OO", 1010, 1009
C: "OO", 1011, 1009
C: "OO", 1009, 1008
C: "OO", 1013, 1005
C: "OO", 1012, 1013
C: "OO", 1015, 0
C: "OO", 1014, 1015
C: "OO", 1017, 0
C: "OO", 1016, 1017
C: "OO", 1019, 1018
C: "OO", 1020, 1019
C: "OP", 1020, 1004, "Lcl Scaling"
C: "OP", 1021, 1020, "d|X"
C: "OP", 1022, 1020, "d|Y"
C: "OP", 1023, 1020, "d|Z"
C: "OO", 1024, 1019
C: "OP", 1024, 1009, "DeformPercent"
C: "OP", 1025, 1024, "d|DeformPercent"
}
)";

inline bool readFbx(Exercise& exercise, const Buffer<std::byte>& bytes) {
    fbx::File file;
    return file.parse(bytes) && fbx::listImagesToPack(file) && exercise.build(fbx::read(file, true));
}

} // namespace fwgl::test
