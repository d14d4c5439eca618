# The KTX2, WebP and EXR decoders, each a wasm module of its own, and the libraries that they stand on.

# A library of other people's code. ASan watches it, but not UBSan: it relies on shifts and unaligned reads that UBSan
# refuses. Its assertions are off, since damaged input sets them off.
function(fwgl_codec name)
    add_library(${name} STATIC EXCLUDE_FROM_ALL ${ARGN})
    target_compile_options(${name} PRIVATE -w -DNDEBUG -fno-strict-aliasing $<IF:$<BOOL:${EMSCRIPTEN}>,-Os,-fno-sanitize=undefined>)
endfunction()

# Writes a C file that includes these, which compiles several times as fast as they do apart.
function(fwgl_join_sources name)
    list(TRANSFORM ARGN REPLACE "(.+)" "#include <\\1.c>\n")
    string(JOIN "" content ${ARGN})
    file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/${name} CONTENT "${content}")
endfunction()

# Its own KTX2 reader is left out, with the formats that no WebGL2 device needs. Every device with ASTC has ETC2, so
# ETC1S needs no tables for ASTC, which is all that BASISD_SUPPORT_ASTC adds.
fwgl_codec(basis_code ${basis_universal_SOURCE_DIR}/transcoder/basisu_transcoder.cpp)
target_include_directories(basis_code SYSTEM PUBLIC ${basis_universal_SOURCE_DIR}/transcoder)
foreach(feature KTX2 KTX2_ZSTD PVRTC1 PVRTC2 ATC FXT1 ASTC ETC2_EAC_RG11 UASTC_HDR)
    target_compile_definitions(basis_code PUBLIC BASISD_SUPPORT_${feature}=0)
endforeach()

fwgl_join_sources(zstd.c common/entropy_common common/error_private common/fse_decompress common/zstd_common
    decompress/huf_decompress decompress/zstd_ddict decompress/zstd_decompress decompress/zstd_decompress_block)
fwgl_codec(zstd_code ${CMAKE_BINARY_DIR}/zstd.c)
target_include_directories(zstd_code SYSTEM PUBLIC ${zstd_SOURCE_DIR}/lib)
target_compile_definitions(zstd_code PRIVATE ZSTD_DEPS_NEED_MALLOC XXH_INLINE_ALL ZSTD_DISABLE_ASM ZSTD_NO_INLINE ZSTD_TRACE=0
    DYNAMIC_BMI2=0 ZSTD_STRIP_ERROR_STRINGS HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)

# The two files that are left apart have static names that clash with others'. An empty config.h turns SSE off.
set(webp_sources dec/alpha_dec dec/buffer_dec dec/frame_dec dec/io_dec dec/quant_dec dec/tree_dec dec/vp8_dec dec/vp8l_dec
    dec/webp_dec dsp/alpha_processing dsp/cpu dsp/dec dsp/dec_clip_tables dsp/filters dsp/lossless dsp/rescaler dsp/upsampling
    dsp/yuv utils/bit_reader_utils utils/color_cache_utils utils/huffman_utils utils/palette utils/random_utils
    utils/rescaler_utils utils/thread_utils utils/utils)
fwgl_join_sources(webp.c ${webp_sources})
file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/webp/src/webp/config.h CONTENT "")
fwgl_codec(webp_code ${CMAKE_BINARY_DIR}/webp.c
    ${libwebp_SOURCE_DIR}/src/demux/demux.c ${libwebp_SOURCE_DIR}/src/utils/quant_levels_dec_utils.c)
target_include_directories(webp_code SYSTEM PUBLIC ${libwebp_SOURCE_DIR}/src PRIVATE ${CMAKE_BINARY_DIR}/webp ${libwebp_SOURCE_DIR})
target_compile_definitions(webp_code PRIVATE HAVE_CONFIG_H WEBP_REDUCE_SIZE WEBP_REDUCE_CSP WEBP_DISABLE_STATS)

file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/tinyexr.cpp CONTENT [[
#define TINYEXR_USE_MINIZ 0
#define TINYEXR_USE_STB_ZLIB 1
#define TINYEXR_IMPLEMENTATION
#include <tinyexr.h>
namespace tinyexr {
using Byte = unsigned char;
bool decompressRle(void* output, size_t outputSize, const void* input, size_t inputSize) {
    return DecompressRle((Byte*)output, outputSize, (const Byte*)input, inputSize);
}
bool decompressPiz(void* output, size_t outputSize, const void* input, size_t inputSize, int channelCount,
                   const EXRChannelInfo* channels, int width, int height) {
    return DecompressPiz((Byte*)output, (const Byte*)input, outputSize, inputSize, channelCount, channels, width, height);
}
}
]])
fwgl_codec(tinyexr_code ${CMAKE_BINARY_DIR}/tinyexr.cpp)
target_link_libraries(tinyexr_code PUBLIC tinyexr PRIVATE stb_code)

# They are kept out of `formats`, which then needs none of those libraries.
get_target_property(sources formats SOURCES)
list(FILTER sources EXCLUDE REGEX "/image/decoders/")
set_target_properties(formats PROPERTIES SOURCES "${sources}")
fwgl_library(image_decoders formats/image/decoders formats/image/orientation.cpp)
target_link_libraries(image_decoders PUBLIC core PRIVATE basis_code zstd_code webp_code tinyexr_code stb_code)

if(EMSCRIPTEN)
    target_compile_options(image_decoders PRIVATE -Os)
    foreach(name ktx2 webp exr)
        fwgl_standalone(fwgl-${name} image_decoders bindings/images/${name}.cpp)
    endforeach()
endif()
