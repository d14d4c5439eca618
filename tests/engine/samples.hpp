// Small files that use as much of each format as they can.
#pragma once

#include <string>
#include <string_view>

namespace fwgl::test {

constexpr std::string_view sampleGltf = R"json(
{"asset":{"version":"2.0"},
"bufferViews":[{"buffer":0,"byteOffset":0,"byteLength":48}, {"buffer":0,"byteOffset":48,"byteLength":48},
{"buffer":0,"byteOffset":96,"byteLength":32}, {"buffer":0,"byteOffset":128,"byteLength":12},
{"buffer":0,"byteOffset":140,"byteLength":16}, {"buffer":0,"byteOffset":156,"byteLength":16},
{"buffer":0,"byteLength":6,"extensions":{"EXT_meshopt_compression":{"buffer":0,"byteOffset":172,"byteLength":18,"byteStride":2,"count":3,"mode":"TRIANGLES"}}}, {"buffer":0,"byteOffset":192,"byteLength":43},
{"buffer":0,"byteOffset":236,"byteLength":16}],
"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"}, {"bufferView":1,"componentType":5126,"count":4,"type":"VEC3"},
{"bufferView":2,"componentType":5126,"count":4,"type":"VEC2"}, {"bufferView":3,"componentType":5123,"count":6,"type":"SCALAR"},
{"bufferView":4,"componentType":5121,"count":4,"type":"VEC4"},
{"bufferView":5,"componentType":5121,"count":4,"type":"VEC4","normalized":true},
{"componentType":5126,"type":"VEC3","count":4,"sparse":{"count":2,"indices":{"bufferView":3,"componentType":5123},"values":{"bufferView":0}}}, {"componentType":5123,"type":"SCALAR","count":3,"bufferView":6},
{"bufferView":8,"componentType":5126,"count":4,"type":"SCALAR"}],
"meshes":[{"weights":[0.5],"primitives":[{"attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2,"JOINTS_0":4,"WEIGHTS_0":5,"COLOR_0":1,"TEXCOORD_1":2,"TANGENT":5},"indices":3,"material":0,"targets":[{"POSITION":6}]}]}, {"primitives":[{"attributes":{"POSITION":0},"mode":5},
{"attributes":{"POSITION":0},"mode":2,"indices":7}]}],
"samplers":[{"wrapS":33071}],
"images":[{"bufferView":7,"mimeType":"image/png"}],
"textures":[{"source":0,"sampler":0}],
"materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0,"extensions":{"KHR_texture_transform":{"rotation":1,"scale":[1,2]}}}},"normalTexture":{"index":0,"texCoord":1}}],
"scenes":[{"nodes":[0,3]}],
"nodes":[{"mesh":0,"skin":0,"children":[1]}, {"children":[2],"camera":0,"matrix":[1,0,0,0,1,1,0,0,0,0,1,0,0,0,0,1]},
{"rotation":[0,1,0,0],"extensions":{"KHR_lights_punctual":{"light":0}}},
{"mesh":1,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}}],
"skins":[{"joints":[1,2]}],
"cameras":[{"type":"perspective","perspective":{"yfov":1,"znear":1}}],
"extensions":{"KHR_lights_punctual":{"lights":[{"type":"spot","spot":{}}]}},
"animations":[{"samplers":[{"input":8,"output":0},
{"input":8,"output":8}],"channels":[{"sampler":0,"target":{"node":2,"path":"scale"}}, {"sampler":1,"target":{"node":0,"path":"weights"}}]}],
"buffers":[{"uri":"data:application/octet-stream;base64,AACAvwAAgL8AAAAAAACAPwAAgL8AAAAAAACAPwAAgD8AAAAAAACAvwAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAAAAIA/AAAAAAAAAAAAAIA/AAAAAAAAAAAAAIA/AAAAAAAAgD8AAIA/AACAPwAAgD8AAAAAAAAAAAAAAAAAAAEAAgAAAAIAAwAAAQAAAQAAAAAAAAABAAAAgH8AAP8AAAD/AAAA/wAAAOHwAHaHVmd4qYZliWiYAWkAAAAAR0lGODlhAgACAIEAAP8AAAD/AAAA////ACwAAAAAAgACAAACBARDcQUAOwAAAAAAAACAPwAAAEAAAEBA","byteLength":252}]}
)json";

constexpr std::string_view sampleObj =
    "mtllib a.mtl\nv 0 0 0\nv 3 0 0\nv 1 1 0\nv 0 3 0 1 0 0\nvt 0.5 0.25\nvn 0 0 1\no first\n"
    "usemtl red\ns 1\nf 1/1/1 2/1/1 3/1/1 4/1\ng second\nf -3//1 -2 -1\nl 1 2 3\np 4\n";
constexpr std::string_view sampleMtl =
    "newmtl red\nKd 1 0 0\nNs 50\nd 0.5\nmap_Kd -s 2 2 -clamp on a b.png\nnorm n.png\n";

constexpr std::string_view sampleStl =
    "solid one\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n"
    "endloop\nendfacet\nendsolid one\n";

constexpr std::string_view samplePlyHeader =
    " 1.0\nelement vertex 4\nproperty uchar x\nproperty uchar y\nproperty uchar red\nelement face 1\n"
    "property list uchar uchar vertex_indices\nproperty uchar green\nelement edge 1\nproperty uchar vertex1\n"
    "property uchar vertex2\nelement tristrips 1\nproperty list uchar char vertex_indices\nend_header\n";
constexpr std::string_view samplePlyValues = "0 0 9  3 0 9  1 1 9  0 3 9  4 0 1 2 3 7  0 2  4 0 1 3 2";

constexpr std::string_view sampleScene = R"xml(<?xml version="1.0"?>
<!DOCTYPE scene [ <!ENTITY a "b"> ]>
<scene version="1" camera='eye'>
  <material id="m" shininess="8"/> <!-- <cube> -->
  <camera id='eye' position="1, 2, 3" rotation="0 10 0"/>
  <cube id="a &amp; b" material="m" texture="t.png" matrix="1 0 0 0 1 1 0 0 0 0 1 0 0 0 0 1" odd="1"><![CDATA[<]]>
    <light type="spot"/><unknown><cube/></unknown>
  </cube >
  <joint><dof axis="1 0 0" max="90"/><mesh geometry="g" positions="0 0 0 1 0 0 0 1 0"/><mesh geometry="g"/></joint>
  <sphere rings="3" segments="3"><texture src="u.png" wrap="clamp"/></sphere>
</scene>
)xml";

constexpr std::string_view sampleAnimation = R"xml(<scene>
<joint id="a" angles="10"><dof min="-9" max="90"/><dof axis="1 0 0"/><group position="1 2 0"><reach target="b"/></group></joint>
<joint id="j"><dof max="20"/></joint><cube id="b"><material/></cube>
<clip name="x" duration="2"><event name="e" time="1"/><track target="b" property="position" times="0 1 2" values="1 2 3; 4 5 6; 1 2 3" interpolation="cubic"/>
<track target="b" property="quaternion" times="0 2" values="0 0 0 1 1 1 0 0"/><track target="b" property="material.opacity" times="1" values="1"/></clip>
<clip name="y"><track target="b" property="rotation" times="0 1" values="0 0 0 0 90 0"/><track target="j" property="angles" times="0 1" values="0 5"/></clip>
<play clip="y" speed="2" time="1" fade="1" weight="1" layer="1" mask="b"/>
<controller parameters="p: 1" triggers="t"><state name="s" by="p" blend="x: 0; y: 2" speed="1"/><state name="y"/>
<transition from="s" to="y" after="1" fade="1"/><transition to="s" when="p > 0 and not t" after="end"/></controller>
<play priority="2" speed="3"><action speed="2" cycle="true"><joint_movement joint_name="j" duration="1">
<dof_movement dofID="FLEX" initialTime="0" finalTime="1" finalPosition="1"><noise amplitude="1" length="0.1"/><error overshoot="1" offset="0" peak_time="0.5"/></dof_movement>
</joint_movement></action></play>
</scene>
)xml";

} // namespace fwgl::test
