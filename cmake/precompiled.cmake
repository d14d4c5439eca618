# Parsing the standard library and glm is most of the time that a file takes to compile, so it is done once.

set(common_headers algorithm array bit cmath cstring limits map memory numbers optional span string string_view vector
    glm/common.hpp glm/ext/quaternion_double.hpp glm/geometric.hpp glm/mat3x3.hpp glm/mat4x4.hpp glm/matrix.hpp)
list(TRANSFORM common_headers REPLACE "(.+)" "<\\1>")
file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/empty.cpp CONTENT "")

# Clang cannot share them between code that is built for size and code that is built for speed.
foreach(name headers fast_headers)
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_BINARY_DIR}/empty.cpp)
    target_link_libraries(${name} PRIVATE glm)
    target_precompile_headers(${name} PRIVATE ${common_headers})
    # A precompiled header holds its own path. So each checkout makes its own, and ccache hashes this in its place.
    set_target_properties(${name} PROPERTIES CXX_COMPILER_LAUNCHER "")
    foreach(end pch gch)
        file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/CMakeFiles/${name}.dir/cmake_pch.hxx.${end}.sum CONTENT "${common_headers}")
    endforeach()
endforeach()
target_compile_options(fast_headers PRIVATE -O3)
