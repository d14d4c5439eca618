# The FBX reader is a library of its own, so that only what reads FBX is compiled against ufbx.

add_library(ufbx_code STATIC ${ufbx_SOURCE_DIR}/ufbx.c)
target_link_libraries(ufbx_code PUBLIC ufbx)
target_compile_definitions(ufbx_code PRIVATE UFBX_NO_STDIO UFBX_NO_FORMAT_OBJ UFBX_NO_SUBDIVISION UFBX_NO_GEOMETRY_CACHE
    UFBX_NO_SCENE_EVALUATION UFBX_NO_SKINNING_EVALUATION UFBX_NO_TRIANGULATION UFBX_NO_INDEX_GENERATION)

fwgl_library(fbx formats/fbx)
target_link_libraries(fbx PUBLIC ufbx_code INTERFACE engine)

if(EMSCRIPTEN)
    target_compile_options(ufbx_code PRIVATE -Os)
    fwgl_optimize(-Os engine/formats/fbx/track engine/formats/fbx/skins)
    fwgl_optimize("-O3;-fno-unroll-loops" engine/formats/fbx/polygons engine/formats/fbx/blend_shapes
        engine/formats/fbx/channel_packing)
    fwgl_standalone(fwgl-fbx fbx bindings/fbx/fbx.cpp bindings/decimals.cpp)
else()
    # ufbx then avoids what UBSan refuses. It detects Clang's UBSan by itself, but not GCC's.
    target_compile_definitions(ufbx_code PRIVATE UFBX_UBSAN)
endif()
