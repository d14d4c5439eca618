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
    # Everything is built for size, except the files that are listed below.
    # FWGL_QUICK leaves out link-time optimisation, which is most of the time that a small change takes to build.
    set(lto $<$<NOT:$<BOOL:${FWGL_QUICK}>>:-flto>)
    add_compile_options(-Oz ${lto} -msimd128 -DNDEBUG -Wno-version-check)
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fno-rtti;-DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0>")
    add_link_options(-msimd128 -Wno-version-check)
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

file(GLOB sources CONFIGURE_DEPENDS engine/core/*.cpp)
add_library(core STATIC ${sources})
target_include_directories(core PUBLIC engine)
target_include_directories(core SYSTEM PUBLIC ${CMAKE_BINARY_DIR})
target_link_libraries(core PUBLIC glm PRIVATE fast_float)
target_precompile_headers(core REUSE_FROM headers)

file(GLOB sources CONFIGURE_DEPENDS engine/geometry/*.cpp engine/scene/*.cpp engine/animation/*.cpp engine/formats/*.cpp
    engine/formats/*/*.cpp engine/render/*.cpp engine/render/raster/*.cpp engine/render/svg/*.cpp)
add_library(engine STATIC ${sources})
target_link_libraries(engine PUBLIC core tinyxml2_code gltf_code PRIVATE fast_float stb_code tinyobjloader)
target_precompile_headers(engine REUSE_FROM headers)

if(EMSCRIPTEN)
    # What a game may run in any frame, and what every node of a large file goes through.
    file(GLOB warm engine/core/*.cpp engine/scene/*.cpp)
    list(FILTER warm EXCLUDE REGEX "/(assets|color|joints|maps|material|matrix|property_table|queries|shader_code|specimen|uniforms)\\.cpp$")
    list(APPEND warm engine/animation/animator.cpp engine/animation/ik/ik_chain.cpp engine/animation/skinning/deformer.cpp
        engine/animation/animation_system.cpp engine/animation/player.cpp engine/animation/blending/rest_values.cpp engine/animation/target.cpp
        engine/formats/document/prefab.cpp engine/formats/xml/reader/fwgl_scene.cpp engine/formats/xml/dom.cpp
        engine/geometry/bvh.cpp engine/render/view/light_clusters.cpp engine/render/environment_map.cpp engine/render/view/lights.cpp
        engine/render/view/draw_list.cpp engine/render/view/pass_builder.cpp engine/render/view/view.cpp engine/render/webgl2/data_texture.cpp
        engine/render/webgl2/gpu_meshes.cpp engine/render/webgl2/pass_drawer.cpp)
    set_source_files_properties(${warm} PROPERTIES COMPILE_OPTIONS -Os)
    target_compile_options(tinyxml2_code PRIVATE -Os)
    target_compile_options(gltf_code PRIVATE -Os)
    # Inner loops.
    file(GLOB raster engine/render/raster/*.cpp)
    set_source_files_properties(
        ${raster}
        bindings/transforms.cpp bindings/tweens.cpp
        engine/animation/tweens/tween.cpp engine/animation/tweens/tween_values.cpp
        engine/animation/clips/curves.cpp engine/animation/blending/mixer.cpp engine/animation/skinning/pose_table.cpp
        engine/core/crc32.cpp engine/geometry/mesh_store.cpp
        engine/formats/gltf/reader/accessors.cpp engine/formats/gltf/reader/meshes.cpp
        engine/core/xml_scan.cpp engine/formats/obj/obj.cpp engine/formats/obj/mesh_builder.cpp engine/formats/statement_reader.cpp
        engine/render/view/culling.cpp
        engine/scene/spaces/space.cpp
        engine/scene/spaces/row_math.cpp engine/scene/spaces/propagation.cpp engine/scene/transform/transform.cpp
        ${CMAKE_BINARY_DIR}/stb_image.c
        PROPERTIES COMPILE_OPTIONS "-O3;-fno-unroll-loops" SKIP_PRECOMPILE_HEADERS ON)
    include(cmake/wasm.cmake)
endif()

function(fwgl_tests name library)
    file(GLOB tests CONFIGURE_DEPENDS ${ARGN})
    add_executable(${name} EXCLUDE_FROM_ALL ${tests})
    target_link_libraries(${name} PRIVATE ${library} test_main)
    target_precompile_headers(${name} REUSE_FROM headers)
    if(EMSCRIPTEN)
        set_target_properties(${name} PROPERTIES SUFFIX .cjs)
        target_link_options(${name} PRIVATE -O1 ${lto} -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=512KB -sEXIT_RUNTIME -sENVIRONMENT=node)
    endif()
endfunction()

add_library(test_main OBJECT EXCLUDE_FROM_ALL tests/engine/main.cpp)
target_link_libraries(test_main PUBLIC core doctest)
target_compile_definitions(test_main PUBLIC DOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
fwgl_tests(engine-tests engine tests/engine/*_test.cpp)

include(cmake/systems.cmake)

# `npm run fuzz` builds it. It is a target of every build, so that the linter knows its flags.
add_executable(fuzz EXCLUDE_FROM_ALL tests/engine/fuzz.cpp)
target_link_libraries(fuzz PRIVATE engine ai wave locale doctest)
target_compile_definitions(fuzz PRIVATE DOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS)
