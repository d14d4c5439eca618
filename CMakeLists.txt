# `npm run build` and `npm test` drive this. With Emscripten it gives the wasm modules and the tests as wasm;
# with any other compiler, the engine and its tests under sanitizers.
cmake_minimum_required(VERSION 3.24)
project(fwgl C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# No fused multiply-add, so that every machine gets the same numbers.
add_compile_options(-ffp-contract=off $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>)
if(EMSCRIPTEN)
    # Everything is built for size, except the files of cmake/optimization.cmake.
    # FWGL_QUICK leaves out link-time optimisation, which is most of the time that a small change takes to build.
    set(lto $<$<NOT:$<BOOL:${FWGL_QUICK}>>:-flto>)
    add_compile_options(-Oz ${lto} -fPIC -msimd128 -DNDEBUG -Wno-version-check)
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fno-rtti;-DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0>")
    add_link_options(-msimd128 -Wno-version-check)
    if(FWGL_QUICK)
        # Otherwise each module would import its own weak symbols, which nothing exports.
        add_compile_options(-fvisibility=hidden)
    endif()
else()
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
    add_compile_options(-Og -g1 ${sanitizers})
    add_link_options(${sanitizers})
    if(FWGL_FUZZ)
        add_compile_options(-fsanitize=fuzzer-no-link)
        add_link_options(-fsanitize=fuzzer -static-libstdc++)
    endif()
endif()

include(cmake/dependencies.cmake)
include(cmake/generated.cmake)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
include(cmake/precompiled.cmake)

add_library(engine_headers INTERFACE)
target_include_directories(engine_headers INTERFACE engine)
target_include_directories(engine_headers SYSTEM INTERFACE ${CMAKE_BINARY_DIR})
target_link_libraries(engine_headers INTERFACE glm)

# A library of the sources in these folders of engine/. None links another: cmake/wasm.cmake says which module has which.
function(fwgl_library name)
    list(TRANSFORM ARGN REPLACE "(.+)" "engine/\\1" OUTPUT_VARIABLE patterns)
    list(TRANSFORM patterns APPEND "/*.cpp" REGEX "/[^.]*$")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    if(name STREQUAL "formats")
        list(FILTER sources EXCLUDE REGEX "/engine/formats/fbx/")
    endif()
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} PUBLIC engine_headers)
    target_precompile_headers(${name} REUSE_FROM headers)
endfunction()

fwgl_library(core core)
fwgl_library(scene geometry scene render/view render/pipeline render/environment_map.cpp render/studio.cpp render/texture_data.cpp)
fwgl_library(physical render/physical)
fwgl_library(animation animation)
fwgl_library(simulation simulation)
fwgl_library(formats formats)
fwgl_library(software_renderer render/software render/svg)
target_link_libraries(core PRIVATE fast_float)
target_link_libraries(formats PUBLIC tinyxml2_code gltf_code PRIVATE fast_float stb_code tinyobjloader mikktspace_code)

add_library(engine INTERFACE)
target_link_libraries(engine INTERFACE software_renderer physical formats animation scene core)

if(EMSCRIPTEN)
    include(cmake/optimization.cmake)
    include(cmake/wasm.cmake)
endif()
include(cmake/fbx.cmake)

function(fwgl_tests name library)
    file(GLOB tests CONFIGURE_DEPENDS ${ARGN})
    add_executable(${name} EXCLUDE_FROM_ALL ${tests})
    target_link_libraries(${name} PRIVATE ${library} test_main)
    target_precompile_headers(${name} REUSE_FROM headers)
    if(EMSCRIPTEN)
        set_target_properties(${name} PROPERTIES SUFFIX .cjs)
        target_link_options(${name} PRIVATE -O1 -flto -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=512KB -sEXIT_RUNTIME -sENVIRONMENT=node)
    endif()
endfunction()

add_library(test_main OBJECT EXCLUDE_FROM_ALL tests/engine/main.cpp)
target_link_libraries(test_main PUBLIC engine_headers doctest)
target_include_directories(test_main PUBLIC tests/engine)
target_compile_definitions(test_main PUBLIC DOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
fwgl_tests(engine-tests "fbx;engine" tests/engine/*_test.cpp)
foreach(folder core geometry scene animation render formats)
    file(GLOB tests CONFIGURE_DEPENDS tests/engine/${folder}/*.cpp)
    target_sources(engine-tests PRIVATE ${tests})
endforeach()

include(cmake/systems.cmake)
include(cmake/image-decoders.cmake)

# `npm run fuzz` builds it. It is a target of every build, so that the linter knows its flags.
add_executable(fuzz EXCLUDE_FROM_ALL tests/engine/fuzz.cpp)
target_link_libraries(fuzz PRIVATE fbx engine ai wave locale image_decoders webp_code doctest)
target_compile_definitions(fuzz PRIVATE DOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS)
