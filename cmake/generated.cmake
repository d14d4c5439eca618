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

find_program(FWGL_NODE node REQUIRED)

# The enums, structs and tables that follow from engine/schema.
file(GLOB schema CONFIGURE_DEPENDS engine/schema/* scripts/lib/schema/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${schema})
execute_process(COMMAND ${FWGL_NODE} ${PROJECT_SOURCE_DIR}/cmake/generate-schema.mjs ${CMAKE_BINARY_DIR}/generated
    COMMAND_ERROR_IS_FATAL ANY)

# Each shader as a minified string.
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS shaders/*.glsl)
# The wave's are in its own script.
list(FILTER shaders EXCLUDE REGEX "/wave[^/]*$")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
execute_process(COMMAND ${FWGL_NODE} ${PROJECT_SOURCE_DIR}/cmake/embed-shaders.mjs ${shaders}
    OUTPUT_VARIABLE body COMMAND_ERROR_IS_FATAL ANY)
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
