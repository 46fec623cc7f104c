#pragma once

#include "scripting/stack.hpp"

namespace kvlab::lua {

// The settings of one `cjson` table. Switches are 0 or 1.
struct JsonSettings {
  // 2 writes null for a number that JSON cannot hold.
  int encodeInvalidNumbers = 0;
  int decodeInvalidNumbers = 1;
  int encodeSparseAsObject = 0;
  int sparseRatio = 2;
  int sparseSafeLength = 10;
  int encodeMaxDepth = 1000;
  int decodeMaxDepth = 1000;
  int numberPrecision = 14;
  int keepBuffer = 1;
  int markArrays = 0;
};

// In the metatable of a decoded array, so that an empty one is encoded as an array again.
inline constexpr const char* kArrayMark = "__is_cjson_array";

// Each pushes the result for the value at index 1.
void encodeJson(lua_State* state, const JsonSettings& settings);
void decodeJson(lua_State* state, const JsonSettings& settings);

}  // namespace kvlab::lua
