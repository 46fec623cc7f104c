#pragma once

#include "scripting/stack.hpp"

// The libraries that Redis adds to Lua. Each function pushes its table.
namespace kvlab::lua {

int openJson(lua_State* state);
int openMessagePack(lua_State* state);
int openStruct(lua_State* state);
int openBit(lua_State* state);

}  // namespace kvlab::lua
