# The modules of the npm package. docs/architecture.md says what belongs in which.

include(cmake/linking.cmake)

function(fwgl_bindings name)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    add_executable(${name} ${sources})
    target_include_directories(${name} PRIVATE bindings)
    target_precompile_headers(${name} REUSE_FROM headers)
    target_link_options(${name} PRIVATE ${optimize_link})
    fwgl_shrink(${name})
endfunction()

# A module with a memory and a script of its own.
function(fwgl_module name libraries)
    fwgl_bindings(${name} bindings/exchange.cpp ${ARGN})
    set_target_properties(${name} PROPERTIES SUFFIX .mjs)
    target_link_libraries(${name} PRIVATE ${libraries})
    target_link_options(${name} PRIVATE --no-entry -sMALLOC=emmalloc -lembind -sEMBIND_AOT
        # The script is for the web alone, and for a strict content security policy. Node's entry hands it bytes.
        -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
        -sINCOMING_MODULE_JS_API=instantiateWasm,wasmMemory,printErr -sTEXTDECODER=2
        # init() makes the memory, so that it can set a limit. Its smallest size is in web/lib/native/exchange.ts too.
        -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=2MB -sMAXIMUM_MEMORY=2GB -sMEMORY_GROWTH_GEOMETRIC_CAP=16MB
        # Enough for XML nested to tinyxml2's limit.
        -sSTACK_SIZE=512KB)
endfunction()

function(fwgl_standalone name libraries)
    fwgl_module(${name} "${libraries}" ${ARGN})
    # An overflow of the stack then traps, and corrupts nothing.
    target_link_options(${name} PRIVATE -Wl,--stack-first)
endfunction()

# The engine's main module. It cannot call into a part, except through an interface that the part has registered.
fwgl_module(fwgl-core "scene;core" bindings/core/*.cpp bindings/decimals.cpp engine/render/webgl2/*.cpp)
target_link_options(fwgl-core PRIVATE -sMAIN_MODULE=2 -sAUTOLOAD_DYLIBS=0 -sEXPORTED_RUNTIME_METHODS=GL,loadWebAssemblyModule
    -sINVOKE_RUN=0 -sSUPPORT_LONGJMP=0
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_TRACK_ERRORS=0 -sGL_ENABLE_GET_PROC_ADDRESS=0
    -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=0 -sGL_POOL_TEMP_BUFFERS=0
    -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0)
fwgl_shrink_main_module(fwgl-core)

# Files of core and scene that are mostly for parts. Each part links what it needs of them, or the main module would have to
# hold it for every page. So none may have state that modules share.
fwgl_library(part_support core/crc32.cpp core/serializer.cpp core/xml_scan.cpp core/xml_text.cpp
    scene/components/element.cpp scene/properties/scratch_object.cpp scene/references/reference_text.cpp)

fwgl_library(contact_webgl render/webgl2/contact)
fwgl_library(physical_webgl render/webgl2/physical)
fwgl_library(post_webgl render/webgl2/post)
fwgl_library(labels_webgl render/webgl2/labels)

fwgl_library(transparency_webgl render/webgl2/transparency)
fwgl_library(outline_webgl render/webgl2/outline)

# A part of the engine: a side module, with the bindings of bindings/NAME and what they need of these libraries.
# It has its own copy of libc's functions too, but not of malloc. It imports the rest from the main module, which exports
# just what its parts import.
function(fwgl_part name)
    fwgl_bindings(fwgl-${name} bindings/${name}/*.cpp bindings/part_runtime.cpp)
    set_target_properties(fwgl-${name} PROPERTIES SUFFIX .wasm)
    target_link_libraries(fwgl-${name} PRIVATE ${ARGN} part_support c compiler_rt)
    target_link_options(fwgl-${name} PRIVATE -sSIDE_MODULE=2)
    target_link_options(fwgl-core PRIVATE $<TARGET_FILE:fwgl-${name}>)
    add_dependencies(fwgl-core fwgl-${name})
    set_property(TARGET fwgl-core APPEND PROPERTY LINK_DEPENDS $<TARGET_FILE:fwgl-${name}>)
endfunction()

# The parts, each with its libraries. The package's build reads this list too.
fwgl_read(${PROJECT_SOURCE_DIR}/cmake/parts.json parts)
string(JSON count LENGTH "${parts}")
math(EXPR last "${count} - 1")
foreach(index RANGE ${last})
    string(JSON name MEMBER "${parts}" ${index})
    string(JSON libraries GET "${parts}" ${name})
    string(REGEX MATCHALL "[a-z_]+" libraries "${libraries}")
    fwgl_part(${name} ${libraries})
endforeach()

fwgl_standalone(fwgl-formats engine bindings/formats/*.cpp)
fwgl_standalone(fwgl-3mf engine bindings/3mf/3mf.cpp bindings/decimals.cpp)
fwgl_standalone(fwgl-gltf engine bindings/formats/gltf.cpp bindings/decimals.cpp)

# The benchmark's floor. As a side module it needs no library and no glue.
add_executable(bare-sweep EXCLUDE_FROM_ALL tests/bench/bare_sweep.cpp)
set_target_properties(bare-sweep PROPERTIES SUFFIX .wasm)
target_include_directories(bare-sweep PRIVATE engine)
target_compile_options(bare-sweep PRIVATE -O3 -fno-lto)
target_link_options(bare-sweep PRIVATE -O3 -sSIDE_MODULE=2 -sEXPORTED_FUNCTIONS=_sweep)
