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

add_library(tinyxml2_code STATIC ${tinyxml2_SOURCE_DIR}/tinyxml2.cpp)
target_link_libraries(tinyxml2_code PUBLIC tinyxml2)

file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/stb_image.c CONTENT "#define STB_IMAGE_IMPLEMENTATION\n#include <stb_image.h>\n")
add_library(stb_code STATIC ${CMAKE_BINARY_DIR}/stb_image.c)
target_link_libraries(stb_code PUBLIC stb)
target_compile_definitions(stb_code PUBLIC STBI_NO_STDIO STBI_NO_LINEAR STBI_FAILURE_USERMSG
    STBI_ONLY_PNG STBI_ONLY_JPEG STBI_ONLY_GIF STBI_ONLY_BMP STBI_ONLY_TGA)
