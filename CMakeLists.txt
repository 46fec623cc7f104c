cmake_minimum_required(VERSION 3.25)
project(kvlab LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -flto -DNDEBUG")
set(CMAKE_CXX_FLAGS_QUICK "-O1")

set(KVLAB_LIBRARIES "" CACHE PATH "A prefix that holds fmt, fast_float, xxHash and Catch2; if empty, they are downloaded")
include(scripts/libraries.cmake)

# Fused multiply-add would make native floats differ from WebAssembly's.
add_compile_options(-ffp-contract=off)
if(EMSCRIPTEN)
  # V8 leaves the module for each memory.copy, which is slow for a few bytes. The C library uses it only for long ones.
  add_compile_options(-mno-bulk-memory -mno-bulk-memory-opt)
  add_compile_options(-msimd128 -fwasm-exceptions -fno-rtti -fno-threadsafe-statics -DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
  add_link_options(-msimd128 -fwasm-exceptions -fno-rtti)
elseif(CMAKE_BUILD_TYPE STREQUAL "Debug")
  # Without it, Clang leaves the standard library's types for the debugger to find elsewhere.
  add_compile_options(-fstandalone-debug)
else()
  # The native build is for tests only.
  add_compile_options(-gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
set(KVLAB_WARNINGS -Wall -Wextra -Werror -Wno-missing-field-initializers)

include(scripts/lua.cmake)
add_subdirectory(engine)
if(EMSCRIPTEN)
  add_subdirectory(wasm)
else()
  enable_testing()
  add_subdirectory(tests)
endif()
