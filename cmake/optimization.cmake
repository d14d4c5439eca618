# The wasm is built for size (-Oz), except for these files. A name is looked for in the folders below the one given too.

function(fwgl_optimize options)
    foreach(pattern ${ARGN})
        file(GLOB_RECURSE files CONFIGURE_DEPENDS ${pattern}.cpp)
        if(NOT files)
            message(FATAL_ERROR "cmake/optimization.cmake names ${pattern}.cpp, which is not there.")
        endif()
        set_source_files_properties(${files} PROPERTIES COMPILE_OPTIONS "${options}")
        # Clang cannot share a precompiled header between code that is built for size and for speed.
        if(options MATCHES -O3)
            set_source_files_properties(${files} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
        endif()
    endforeach()
endfunction()

# What a game may run in any frame, and what every node of a large file goes through.
fwgl_optimize(-Os engine/core/* engine/scene/* engine/geometry/bvh engine/geometry/mesh
    engine/geometry/mesh_update engine/procedural/*
    engine/animation/animation_system engine/animation/animator engine/animation/player engine/animation/target
    engine/animation/ik_chain engine/animation/deformer engine/animation/rest_values
    engine/formats/3mf/xml_reader engine/formats/3mf/model_part engine/formats/3mf/object_meshes
    engine/formats/bone_weights engine/formats/prefab engine/formats/fwgl_scene engine/formats/dom
    engine/render/environment_map engine/render/light_clusters engine/render/lights engine/render/draw_list
    engine/render/pass_builder engine/render/view engine/render/data_texture engine/render/gpu_meshes engine/render/pass_drawer
    engine/render/draw_groups engine/render/scene_bounds engine/render/space_bvh engine/render/contact/*
    engine/render/webgl2/labels/backend)
# Link-time optimisation, in a quick build too, is what hides the weak symbols that tinyxml2 marks as visible.
target_compile_options(tinyxml2_code PRIVATE -Os -flto)
target_compile_options(gltf_code PRIVATE -Os)

# Less often than the rest of their folders.
fwgl_optimize(-Oz engine/core/color engine/scene/assets engine/scene/component_store engine/scene/element
    engine/scene/asset_lifetime engine/scene/references/*
    engine/scene/joints engine/scene/maps engine/scene/material
    engine/scene/matrix engine/scene/property_table engine/scene/queries engine/scene/shader_code engine/scene/scratch_object
    engine/scene/uniforms engine/scene/procedural)

# Inner loops.
fwgl_optimize("-O3;-fno-unroll-loops" bindings/transforms bindings/tweens
    engine/core/crc32 engine/core/xml_scan engine/geometry/mesh_store
    engine/scene/space engine/scene/row_math engine/scene/propagation engine/scene/transform
    engine/animation/tween engine/animation/tween_values engine/animation/curves engine/animation/mixer engine/animation/pose_table
    engine/formats/accessors engine/formats/gltf/reader/meshes engine/formats/obj engine/formats/mesh_builder
    engine/formats/statement_reader engine/render/culling engine/render/distance_field engine/render/glyphs
    engine/render/software/*)
set_source_files_properties(${CMAKE_BINARY_DIR}/stb_image.c PROPERTIES COMPILE_OPTIONS "-O3;-fno-unroll-loops")
