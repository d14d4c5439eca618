# How modules are optimised as they are linked, and after. A quick build does little of it.

# Otherwise Binaryen inlines cold code into its one hot caller, whose loops then run out of registers.
set(inlining_limit --one-caller-inline-max-function-size=40)
if(FWGL_QUICK)
    set(optimize_link -O1 -flto -fno-rtti)
else()
    set(optimize_link -O3 -flto -fno-rtti -sBINARYEN_EXTRA_PASSES=${inlining_limit})
    execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config BINARYEN_ROOT
        OUTPUT_VARIABLE binaryen OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endif()

# Reorders the module's functions for gzip, after the Binaryen passes in its property FWGL_PASSES.
function(fwgl_shrink name)
    if(FWGL_QUICK)
        return()
    endif()
    set(script ${PROJECT_SOURCE_DIR}/cmake/shrink-wasm.mjs)
    add_custom_command(TARGET ${name} POST_BUILD VERBATIM COMMAND_EXPAND_LISTS
        COMMAND ${FWGL_NODE} ${script} ${binaryen}/bin/wasm-opt ${name}.wasm "$<TARGET_PROPERTY:${name},FWGL_PASSES>")
    set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS ${script}
        ${PROJECT_SOURCE_DIR}/scripts/lib/function-order.mjs ${PROJECT_SOURCE_DIR}/scripts/lib/wasm-binary.mjs)
endfunction()

# Every page downloads the main module, so it gets more.
function(fwgl_shrink_main_module name)
    if(FWGL_QUICK)
        return()
    endif()
    # Each file has been inlined as its own optimisation level asks. The link inlines only what makes the code smaller.
    target_link_options(${name} PRIVATE LINKER:-mllvm=-inline-threshold=0,-mllvm=-inlinehint-threshold=0)
    # Its code is position-independent, but it is always loaded at the same place. So its addresses can be constants.
    set(memory_base 1024)
    set(table_base 1)
    target_link_options(${name} PRIVATE -sGLOBAL_BASE=${memory_base} -sTABLE_BASE=${table_base})
    set_property(TARGET ${name} PROPERTY FWGL_PASSES __memory_base=${memory_base} __table_base=${table_base}
        --low-memory-unused --zero-filled-memory ${inlining_limit} -Oz)
endfunction()
