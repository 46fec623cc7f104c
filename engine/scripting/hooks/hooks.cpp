#include "scripting/hooks/hooks.hpp"

#include "scripting/vm.hpp"

// These come last: their macros have short names.
#include <ldebug.h>
#include <ldo.h>

namespace kvlab::lua {
namespace {

// The one bit of an object's marks that the collector leaves alone.
constexpr lu_byte kFrozen = 0x80;
constexpr int kDeepestMatch = 2000;
constexpr int kStepsPerMatch = 2;

Table* tableAt(lua_State* state, int index) {
  return static_cast<Table*>(const_cast<void*>(lua_topointer(state, index)));
}

}  // namespace

void checkWritable(lua_State* state, const Table* table) {
  if ((table->marked & kFrozen) != 0) luaG_runerror(state, "Attempt to modify a readonly table");
}

void setFrozen(lua_State* state, int index, bool frozen) {
  Table* table = tableAt(state, index);
  table->marked = static_cast<lu_byte>(frozen ? table->marked | kFrozen : table->marked & ~kFrozen);
}

bool isFrozen(lua_State* state, int index) { return (tableAt(state, index)->marked & kFrozen) != 0; }

void abortScript(lua_State* state) {
  luaD_throw(state, LUA_ERRMEM);
  __builtin_unreachable();
}

void onError(lua_State* state) { spendOnError(state); }

void onNewCoroutine(lua_State* state) { spendOnCoroutine(state); }

MatchFrame::MatchFrame(lua_State* state) : state_(state) {
  int& depth = Vm::of(state).matchDepth;
  if (depth == kDeepestMatch) raise(state, "pattern too complex");
  ++depth;
}

MatchFrame::~MatchFrame() { --Vm::of(state_).matchDepth; }

void MatchFrame::step() const { spend(state_, kStepsPerMatch); }

}  // namespace kvlab::lua
