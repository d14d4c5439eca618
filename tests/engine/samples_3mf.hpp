// A 3MF that uses as much of the format as it can.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/crc32.hpp"

namespace fwgl::test {

constexpr std::string_view sample3mfModel = R"xml(<?xml version="1.0"?>
<model unit="inch" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02" requiredextensions="m"
 xmlns:m="http://schemas.microsoft.com/3dmanufacturing/material/2015/02" xmlns:b="urn:beams"><resources>
<m:translucentdisplayproperties id="1"><m:translucent attenuation="1 2 3" refractiveindex="1 2 1"/><m:pbspecular/></m:translucentdisplayproperties>
<basematerials id="2" displaypropertiesid="1"><base name="a &amp; b" displaycolor="#FF000080"/><base displaycolor="#00FF00"/></basematerials>
<m:compositematerials id="3" matid="2" matindices="0 1"><m:composite values="1 2"/></m:compositematerials>
<m:colorgroup id="4"><m:color color="#0000FF"/><m:color color="#FFFFFF40"/></m:colorgroup>
<m:texture2d id="5" path="t.png" tilestyleu="none" tilestylev="mirror" filter="nearest"/>
<m:texture2dgroup id="6" texid="5"><m:tex2coord u="0" v="0"/><m:tex2coord u="2" v="1"/></m:texture2dgroup>
<m:multiproperties id="7" pids="2 4 6 6" blendmethods="mix multiply"><m:multi pindices="1 1 0 1"/><m:multi pindices="0"/></m:multiproperties>
<object id="8" pid="2" pindex="0"><mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/><vertex x="0" y="2" z="3"/></vertices>
<triangles><triangle v1="0" v2="1" v3="2" paint_color="4"/><triangle v1="0" v2="2" v3="1" pid="7" p1="0" p2="1" p3="0"/>
<triangle v1="1" v2="2" v3="0" pid="3" p1="0"/><triangle v1="1" v2="2" v3="0" pid="6" p1="1"/></triangles><b:beamlattice/></mesh></object>
<object id="9"><components><component objectid="8" transform="1 0 0 1 1 0 0 0 -1 2 3 4"/><component objectid="1" b:path="/3D/b.model"/></components></object>
</resources><build><item objectid="9"/><item objectid="8"/></build></model>)xml";

constexpr std::string_view sample3mfSettings = R"xml(<config><object id="9"><metadata key="extruder" value="2"/>
<part id="8" subtype="normal_part"><metadata key="name" value="a"/></part><part id="1" subtype="negative_part"/></object>
<object id="8"><volume firstid="0" lastid="1"/><volume firstid="3" lastid="3"><metadata key="modifier" value="1"/></volume></object></config>)xml";

/// A zip file, with each part in one uncompressed Deflate block, or else stored.
inline std::string zipOf(const std::vector<std::pair<std::string_view, std::string_view>>& parts) {
    const auto bytesOf = [](size_t number, size_t size) {
        std::string bytes;
        for (size_t i = 0; i < size; ++i) bytes += static_cast<char>((uint64_t{number} >> (i * 8)) & 255);
        return bytes;
    };
    std::string files;
    std::string directory;
    for (const auto& [name, content] : parts) {
        const bool isDeflated = content.size() < 1000;
        const std::string block = isDeflated ? "\1" + bytesOf(content.size(), 2) + bytesOf(~content.size(), 2) : "";
        const std::string common =
            bytesOf(20, 4) + bytesOf(isDeflated ? 8 : 0, 6) + bytesOf(crc32(std::as_bytes(std::span(content))), 4) +
            bytesOf(block.size() + content.size(), 4) + bytesOf(content.size(), 4) + bytesOf(name.size(), 4);
        directory.append("PK\1\2")
            .append(2, '\0')
            .append(common)
            .append(10, '\0')
            .append(bytesOf(files.size(), 4))
            .append(name);
        files.append("PK\3\4").append(common).append(name).append(block).append(content);
    }
    return files + directory + "PK\5\6" + bytesOf(0, 4) + bytesOf(parts.size(), 2) + bytesOf(parts.size(), 2) +
           bytesOf(directory.size(), 4) + bytesOf(files.size(), 6);
}

inline std::string sample3mf(std::string_view model = sample3mfModel, std::string_view settings = sample3mfSettings) {
    return zipOf(
        {{"_rels/.rels", R"(<Relationships><Relationship Target="/3D/a.model" Type="/3dmodel"/></Relationships>)"},
         {"3D/a.model", model},
         {"3D/b.model", R"(<model><resources><object id="1"/></resources></model>)"},
         {"3D/t.png", "\x89PNG"},
         {"Metadata/model_settings.config", settings},
         {"Metadata/project_settings.config", R"({"filament_colour": ["#FF0000", "#00FF00"]})"}});
}

} // namespace fwgl::test
