file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
add_library(kvlab_engine STATIC ${sources})
target_include_directories(kvlab_engine PUBLIC .)
target_link_libraries(kvlab_engine PRIVATE kvlab_header_libraries third_party_lua)
target_compile_options(kvlab_engine PUBLIC ${KVLAB_WARNINGS})

# What every command runs through. A release compiles these for speed, but for functions marked `minsize`, and as
# one unit, so their file-local names must differ.
set(everyday_sources
  base/buffer base/node_pool base/numbers base/short_bytes base/work
  encodings/hash_table encodings/listpack encodings/quicklist encodings/skiplist
  types/hash_dict types/list types/string keyspace/database keyspace/writable
  protocol/reply_writer protocol/request_reader
  runtime/admission runtime/args runtime/command_table runtime/server_effects runtime/server_execution
  runtime/server_requests lab/cast lab/script/variables)
list(TRANSFORM everyday_sources APPEND .cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/kvlab_engine.dir/Unity/unity_everyday_cxx.cxx
  PROPERTIES COMPILE_OPTIONS "${KVLAB_FOR_SPEED}")

# Each folder compiles as one unit, which makes a first build and clang-tidy several times faster.
# File-local names must therefore be unique within their folder.
set_target_properties(kvlab_engine PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  string(MAKE_C_IDENTIFIER ${folder} group)
  if(CMAKE_BUILD_TYPE STREQUAL Release AND source IN_LIST everyday_sources)
    set(group everyday)
  endif()
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
