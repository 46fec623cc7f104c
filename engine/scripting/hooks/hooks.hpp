#pragma once

#include <cstdint>

struct lua_State;  // NOLINT(readability-identifier-naming): Lua's name
struct Table;

// Where Lua's insides and kvlab meet: scripts/lua.cmake makes Lua call most of these.
namespace kvlab::lua {

// As x86-64 truncates: what does not fit becomes the lowest integer.
inline int32_t toInt32(double number) {
  return number > -0x1p31 && number < 0x1p31 ? static_cast<int32_t>(number) : INT32_MIN;
}

inline int64_t toInt64(double number) {
  return number > -0x1p63 && number < 0x1p63 ? static_cast<int64_t>(number) : INT64_MIN;
}

inline uint64_t toUint64(double number) {
  constexpr uint64_t kHighBit = uint64_t{1} << 63;
  return number >= 0x1p63 ? static_cast<uint64_t>(toInt64(number - 0x1p63)) ^ kHighBit
                          : static_cast<uint64_t>(toInt64(number));
}

// Raises an error if the table is frozen.
void checkWritable(lua_State* state, const Table* table);
void setFrozen(lua_State* state, int index, bool frozen);
bool isFrozen(lua_State* state, int index);

// An error that no `xpcall` handler sees: one would run with the budget's hook switched off.
[[noreturn]] void abortScript(lua_State* state);

void onError(lua_State* state);
void onNewCoroutine(lua_State* state);

// One level of the pattern matcher's recursion.
class MatchFrame {
 public:
  explicit MatchFrame(lua_State* state);
  MatchFrame(const MatchFrame&) = delete;
  MatchFrame& operator=(const MatchFrame&) = delete;
  ~MatchFrame();

  void step() const;

 private:
  lua_State* state_;
};

}  // namespace kvlab::lua
