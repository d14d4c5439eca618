# Headers made from other files, in <build>/generated. CMake runs again when one of those changes.

function(fwgl_read path variable)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} text)
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(fwgl_write_header name body)
    file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/generated/${name} @ONLY CONTENT
        "#pragma once\n#include <array>\n#include <string_view>\nnamespace fwgl::generated {\n@body@}\n")
endfunction()

# Each shader as a string, without its comments or the spaces that it can do without.
set(body "")
foreach(shader common finish lights maps custom deform vertex fragment backdrop)
    fwgl_read(${PROJECT_SOURCE_DIR}/shaders/${shader}.glsl text)
    string(REGEX REPLACE "//[^\n]*" "" text "${text}")
    string(REGEX REPLACE "\n[ \n]+" "\n" text "${text}")
    string(REGEX REPLACE " *([=,;{}*/<>?:+&|]) *" "\\1" text "${text}")
    string(REGEX REPLACE "([a-z0-9_)]) - ([a-z0-9_(])" "\\1-\\2" text "${text}")
    string(REGEX REPLACE "(if|for) \\(" "\\1(" text "${text}")
    string(REGEX REPLACE "([0-9]\\.)0([^0-9])" "\\1\\2" text "${text}")
    string(REGEX REPLACE "([,;{}])\n([^#])" "\\1\\2" text "${text}")
    string(APPEND body "constexpr const char* ${shader}Shader = R\"glsl(${text})glsl\";\n")
endforeach()
fwgl_write_header(shaders.hpp "${body}")

# CSS's named colours, from the npm package color-name.
fwgl_read(${PROJECT_SOURCE_DIR}/node_modules/color-name/index.js text)
string(REGEX MATCHALL "[a-z]+\"?: \\[[0-9, ]+\\]" colors "${text}")
list(LENGTH colors count)
list(TRANSFORM colors REPLACE "\"?:.*" "" OUTPUT_VARIABLE names)
list(TRANSFORM colors REPLACE ".*\\[(.*)\\]" "{\\1}" OUTPUT_VARIABLE values)
list(JOIN names " " names)
list(JOIN values ", " values)
fwgl_write_header(color_names.hpp "constexpr std::string_view colorNames = \"${names}\";
constexpr std::array<std::array<unsigned char, 3>, ${count}> colorValues = {{${values}}};\n")
