# Lua 5.1.5 from its own archive, compiled as C++ so that its errors unwind ours, with the few edits that make
# it behave as Redis's does. engine/scripting/hooks has the functions that the edits call.
set(KVLAB_LUA_ARCHIVE "" CACHE FILEPATH "lua-5.1.5.tar.gz")
set(lua_folder ${PROJECT_BINARY_DIR}/third_party/lua-5.1.5/src)
file(ARCHIVE_EXTRACT INPUT ${KVLAB_LUA_ARCHIVE} DESTINATION ${PROJECT_BINARY_DIR}/third_party/original)
set(lua_original ${PROJECT_BINARY_DIR}/third_party/original/lua-5.1.5/src)

function(lua_edit name pattern replacement)
  file(READ ${lua_original}/${name} text)
  string(REGEX REPLACE "${pattern}" "${replacement}" edited "${text}")
  if(edited STREQUAL text)
    message(FATAL_ERROR "Nothing in Lua's ${name} matches ${pattern}")
  endif()
  file(WRITE ${lua_original}/${name} "${edited}")
endfunction()

# Integers are 64 bits wide and convert as on x86-64, also on wasm32.
lua_edit(luaconf.h "LUA_INTEGER\tptrdiff_t" "LUA_INTEGER long long\n#define LUA_USELONGLONG")
lua_edit(luaconf.h "=\\(int\\)\\(d\\)" "=kvlab::lua::toInt32(d)")
lua_edit(luaconf.h "=\\(lua_Integer\\)\\(d\\)" "=kvlab::lua::toInt64(d)")
lua_edit(luaconf.h "#include <stddef.h>" "\\0\n#include \"scripting/hooks/hooks.hpp\"")
lua_edit(lstrlib.c "ptrdiff_t" "lua_Integer")
lua_edit(lstrlib.c "\\(size_t\\)(\\(init\\)|pose)" "\\1")
lua_edit(lstrlib.c "\\(LUA_INTFRM_T\\)luaL_checknumber" "luaL_checkinteger")
lua_edit(lstrlib.c "\\(unsigned LUA_INTFRM_T\\)(luaL_checknumber\\(L, arg\\))" "kvlab::lua::toUint64(\\1)")
# A string's hash takes every byte, which decides the order of `pairs`.
lua_edit(lstring.c "step = \\(l>>5\\)\\+1" "step = 1")
# Bytecode is never loaded.
lua_edit(ldo.c "\\? luaU_undump" "? luaY_parser")
# Tables can be frozen.
lua_edit(lvm.c "TValue \\*oldval" "kvlab::lua::checkWritable(L, h); \\0")
lua_edit(lapi.c "setobj2t\\(L, luaH_set(num)?\\(L, (hvalue\\([a-z]\\))" "kvlab::lua::checkWritable(L, \\2); \\0")
lua_edit(lapi.c "hvalue\\(obj\\)->metatable = mt" "kvlab::lua::checkWritable(L, hvalue(obj)); \\0")
# Pattern matching is bounded in depth, and spends the script's budget.
lua_edit(lstrlib.c "  init: " "  const kvlab::lua::MatchFrame frame(ms->L);\n  init: frame.step(); ")
# So do errors and new coroutines.
lua_edit(ldo.c "void luaD_throw \\(lua_State \\*L, int errcode\\) {" "\\0 kvlab::lua::onError(L);")
lua_edit(lapi.c "L1 = luaE_newthread" "kvlab::lua::onNewCoroutine(L); \\0")

# Copying only what has changed spares a rebuild each time CMake runs.
file(GLOB lua_files RELATIVE ${lua_original} ${lua_original}/*.[ch])
foreach(name IN LISTS lua_files)
  configure_file(${lua_original}/${name} ${lua_folder}/${name} COPYONLY)
endforeach()

set(lua_sources lapi lcode ldebug ldo ldump lfunc lgc llex lmem lobject lopcodes lparser lstate lstring ltable
  ltm lundump lvm lzio lauxlib lbaselib lmathlib lstrlib ltablib)
list(TRANSFORM lua_sources REPLACE "(.+)" "${lua_folder}/\\1.c")
set_source_files_properties(${lua_sources} PROPERTIES LANGUAGE CXX)
set_source_files_properties(${lua_folder}/lvm.c ${lua_folder}/ltable.c PROPERTIES COMPILE_OPTIONS ${KVLAB_FOR_SPEED})
add_library(third_party_lua OBJECT ${lua_sources})
target_compile_options(third_party_lua PRIVATE -w -fwrapv -fno-sanitize=undefined)
target_include_directories(third_party_lua SYSTEM PUBLIC ${lua_folder})
target_include_directories(third_party_lua PRIVATE ${PROJECT_SOURCE_DIR}/engine)
