# The modules of the npm package. docs/architecture.md says what belongs in which.

function(fwgl_module name library)
    add_executable(${name} bindings/exchange.cpp ${ARGN})
    set_target_properties(${name} PROPERTIES SUFFIX .mjs LINK_DEPENDS ${PROJECT_SOURCE_DIR}/cmake/lean-runtime.js)
    target_link_libraries(${name} PRIVATE ${library})
    target_precompile_headers(${name} REUSE_FROM headers)
    target_link_options(${name} PRIVATE $<IF:$<BOOL:${FWGL_QUICK}>,-O1,-O3> ${lto} -fno-rtti --no-entry -sMALLOC=emmalloc
        "SHELL:-lembind --js-library ${PROJECT_SOURCE_DIR}/cmake/lean-runtime.js"
        # Otherwise Binaryen folds cold code into its one hot caller, whose loops then run out of registers.
        $<$<NOT:$<BOOL:${FWGL_QUICK}>>:-sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40>
        # The glue is for the web alone, and for a strict content security policy. Node's entry hands it bytes.
        -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
        -sINCOMING_MODULE_JS_API=instantiateWasm,wasmMemory,printErr -sTEXTDECODER=2
        # init() makes the memory, so that it can set a limit. Its smallest size is in web/lib/native/exchange.ts too.
        -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=2MB -sMAXIMUM_MEMORY=2GB -sMEMORY_GROWTH_GEOMETRIC_CAP=16MB
        # Enough for XML nested to tinyxml2's limit. It lies first, so an overflow traps and corrupts nothing.
        -sSTACK_SIZE=512KB -Wl,--stack-first)
endfunction()

file(GLOB webgl2 CONFIGURE_DEPENDS engine/render/webgl2/*.cpp)
file(GLOB areas CONFIGURE_DEPENDS bindings/*.cpp)
list(FILTER areas EXCLUDE REGEX "/(exchange|formats|gltf|schema)\\.cpp$")
fwgl_module(fwgl engine ${areas} ${webgl2})
# scripts/lib/split.mjs needs the functions' names, and takes them out.
target_link_options(fwgl PRIVATE --profiling-funcs -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sEXPORTED_RUNTIME_METHODS=GL
    -sGL_TRACK_ERRORS=0 -sGL_ENABLE_GET_PROC_ADDRESS=0 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
    -sGL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=0 -sGL_POOL_TEMP_BUFFERS=0 -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0)

fwgl_module(fwgl-formats engine bindings/formats.cpp bindings/gltf.cpp)
fwgl_module(fwgl-gltf engine bindings/gltf.cpp)

# Prints fwgl.xsd, under Node.
add_executable(fwgl-schema bindings/schema.cpp)
set_target_properties(fwgl-schema PROPERTIES SUFFIX .cjs)
target_link_libraries(fwgl-schema PRIVATE engine)
target_link_options(fwgl-schema PRIVATE -O1 ${lto} -sENVIRONMENT=node -sEXIT_RUNTIME)

# The benchmark's floor. As a side module it needs no library and no glue.
add_executable(bare-sweep EXCLUDE_FROM_ALL tests/bench/bare_sweep.cpp)
set_target_properties(bare-sweep PROPERTIES SUFFIX .wasm)
target_include_directories(bare-sweep PRIVATE engine)
target_compile_options(bare-sweep PRIVATE -O3 -fPIC -fno-lto)
target_link_options(bare-sweep PRIVATE -O3 -sSIDE_MODULE=2 -sEXPORTED_FUNCTIONS=_sweep)
