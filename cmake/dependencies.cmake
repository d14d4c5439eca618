# The C and C++ libraries, pinned to their upstream releases. The set-up script takes the same releases from
# package managers where it can, and points FETCHCONTENT_SOURCE_DIR_<NAME> at them.
include(FetchContent)

# SOURCE_SUBDIR names no folder, which keeps the libraries' own builds out of this one.
function(fwgl_fetch name repository revision)
    FetchContent_Declare(${name} URL https://github.com/${repository}/archive/${revision}.tar.gz SOURCE_SUBDIR none)
    FetchContent_MakeAvailable(${name})
    set(source ${${name}_SOURCE_DIR})
    set(${name}_SOURCE_DIR ${source} PARENT_SCOPE)
    add_library(${name} INTERFACE)
    if(EXISTS ${source}/include)
        set(source ${source}/include)
    endif()
    target_include_directories(${name} SYSTEM INTERFACE ${source})
endfunction()

fwgl_fetch(glm g-truc/glm 1.0.3)
fwgl_fetch(fast_float fastfloat/fast_float v8.1.0)
fwgl_fetch(doctest doctest/doctest v2.5.2)
fwgl_fetch(tinyxml2 leethomason/tinyxml2 11.0.0)
fwgl_fetch(stb nothings/stb 5c205738c191bcb0abc65c4febfa9bd25ff35234)
# For its copy of earcut, which has no package of its own.
fwgl_fetch(tinyobjloader tinyobjloader/tinyobjloader v2.0.0rc13)
fwgl_fetch(cgltf jkuhlmann/cgltf v1.14)
fwgl_fetch(meshoptimizer zeux/meshoptimizer v1.0)
fwgl_fetch(ufbx ufbx/ufbx v0.20.0)
fwgl_fetch(mikktspace mmikk/MikkTSpace 3e895b49d05ea07e4c2133156cfa94369e19e409)
fwgl_fetch(basis_universal BinomialLLC/basis_universal v1_60)
fwgl_fetch(zstd facebook/zstd v1.5.7)
fwgl_fetch(libwebp webmproject/libwebp v1.5.0)
fwgl_fetch(tinyexr syoyo/tinyexr v1.0.10)

add_library(tinyxml2_code STATIC ${tinyxml2_SOURCE_DIR}/tinyxml2.cpp)
target_link_libraries(tinyxml2_code PUBLIC tinyxml2)

add_library(mikktspace_code STATIC ${mikktspace_SOURCE_DIR}/mikktspace.c)
target_link_libraries(mikktspace_code PUBLIC mikktspace)
# It rotates its sort's seed with a shift that may be by 32, and clamps a grid cell only after converting it.
target_compile_options(mikktspace_code PRIVATE -Os -fno-sanitize=shift,float-cast-overflow)

file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/stb_image.c CONTENT "#define STB_IMAGE_IMPLEMENTATION\n#include <stb_image.h>\n")
file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/stb_image_write.c CONTENT "#define STB_IMAGE_WRITE_IMPLEMENTATION\n#include <stb_image_write.h>\n")
add_library(stb_code STATIC ${CMAKE_BINARY_DIR}/stb_image.c ${CMAKE_BINARY_DIR}/stb_image_write.c)
target_link_libraries(stb_code PUBLIC stb)
target_compile_definitions(stb_code PUBLIC STBI_NO_STDIO STBI_WRITE_NO_STDIO STBI_FAILURE_USERMSG
    STBI_ONLY_PNG STBI_ONLY_JPEG STBI_ONLY_GIF STBI_ONLY_BMP STBI_ONLY_TGA STBI_ONLY_HDR)

file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/cgltf.cpp CONTENT [[
// musl's atof works in 128-bit floats, which would be most of the time that a file of many nodes takes. A model's
// numbers are floats, so a double's last bit does not matter, and fast_float's 14 kB of tables are left out.
#include <cmath>
#include <cstring>
#include <fast_float/fast_float.h>
double cgltf_to_number(const char* text) {
    const auto parsed = fast_float::parse_number_string<false>(text, text + std::strlen(text), fast_float::parse_options());
    if (!parsed.valid) return 0;
    const double digits = parsed.mantissa, scale = digits == 0 ? 1 : std::pow(10.0, std::abs(double(parsed.exponent)));
    const double size = parsed.exponent < 0 ? digits / scale : digits * scale;
    return parsed.negative ? -size : size;
}
#define CGLTF_ATOF cgltf_to_number
#define CGLTF_IMPLEMENTATION
#include <cgltf.h>
]])
set(codecs indexcodec.cpp vertexcodec.cpp vertexfilter.cpp)
# Godot's copy has no src folder.
if(EXISTS ${meshoptimizer_SOURCE_DIR}/src)
    string(APPEND meshoptimizer_SOURCE_DIR /src)
endif()
list(TRANSFORM codecs PREPEND ${meshoptimizer_SOURCE_DIR}/)
add_library(gltf_code STATIC ${CMAKE_BINARY_DIR}/cgltf.cpp ${codecs})
target_include_directories(gltf_code SYSTEM PUBLIC ${meshoptimizer_SOURCE_DIR} ${cgltf_SOURCE_DIR})
target_link_libraries(gltf_code PRIVATE fast_float)
