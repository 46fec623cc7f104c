#include <bit>
#include <functional>

#include "scripting/libraries/libraries.hpp"

namespace kvlab::lua {
namespace {

// Adding 2^52 + 2^51 rounds to an integer, and leaves its low bits at the end of the mantissa.
uint32_t bitsAt(lua_State* state, int argument) {
  return static_cast<uint32_t>(std::bit_cast<uint64_t>(luaL_checknumber(state, argument) + 0x1.8p52));
}

int giveBits(lua_State* state, uint32_t bits) {
  lua_pushnumber(state, static_cast<int32_t>(bits));
  return 1;
}

template <typename Operation>
int foldBits(lua_State* state) {
  uint32_t bits = bitsAt(state, 1);
  for (int argument = lua_gettop(state); argument > 1; --argument)
    bits = Operation{}(bits, bitsAt(state, argument));
  return giveBits(state, bits);
}

template <uint32_t (*Shift)(uint32_t, int)>
int shiftBits(lua_State* state) {
  const uint32_t bits = bitsAt(state, 1);
  return giveBits(state, Shift(bits, static_cast<int>(bitsAt(state, 2) & 31)));
}

uint32_t shiftLeft(uint32_t bits, int count) { return bits << count; }
uint32_t shiftRight(uint32_t bits, int count) { return bits >> count; }
uint32_t shiftSigned(uint32_t bits, int count) {
  return static_cast<uint32_t>(static_cast<int32_t>(bits) >> count);
}
uint32_t rotateLeft(uint32_t bits, int count) { return std::rotl(bits, count); }
uint32_t rotateRight(uint32_t bits, int count) { return std::rotr(bits, count); }

// A negative number of digits asks for upper case.
int bitsToHex(lua_State* state) {
  const uint32_t bits = bitsAt(state, 1);
  const int64_t digits = lua_isnone(state, 2) ? 8 : static_cast<int32_t>(bitsAt(state, 2));
  std::string bytes;
  for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(bits >> shift);
  const std::string hex =
      toHex(bytes).substr(static_cast<size_t>(8 - std::min<int64_t>(std::abs(digits), 8)));
  push(state, digits < 0 ? uppercase(hex) : hex);
  return 1;
}

}  // namespace

int openBit(lua_State* state) {
  constexpr luaL_Reg kFunctions[] = {
      {"tobit", [](lua_State* lua) { return giveBits(lua, bitsAt(lua, 1)); }},
      {"bnot", [](lua_State* lua) { return giveBits(lua, ~bitsAt(lua, 1)); }},
      {"bswap", [](lua_State* lua) { return giveBits(lua, std::byteswap(bitsAt(lua, 1))); }},
      {"band", foldBits<std::bit_and<>>},
      {"bor", foldBits<std::bit_or<>>},
      {"bxor", foldBits<std::bit_xor<>>},
      {"lshift", shiftBits<shiftLeft>},
      {"rshift", shiftBits<shiftRight>},
      {"arshift", shiftBits<shiftSigned>},
      {"rol", shiftBits<rotateLeft>},
      {"ror", shiftBits<rotateRight>},
      {"tohex", bitsToHex},
  };
  lua_newtable(state);
  setFunctions(state, kFunctions);
  return 1;
}

}  // namespace kvlab::lua
