#pragma once

#include "protocol/reply_writer.hpp"
#include "scripting/stack.hpp"

namespace kvlab::lua {

// Consumes one reply, and pushes what a script sees of it.
void pushReply(lua_State* state, Bytes& resp);

// Pops a value, and writes the reply that it stands for. `resp3` is the script's choice, not the client's.
void writeValue(lua_State* state, ReplyWriter& reply, bool resp3, int depth = 0);

// Pushes { err = message }. `counted` marks an error that INFO has counted already.
void pushError(lua_State* state, Bytes message, bool counted = false);

// Raises that table as an error.
[[noreturn]] void raiseError(lua_State* state, Bytes message);

inline constexpr const char* kCountedField = "ignore_error_stats_update";

}  // namespace kvlab::lua
