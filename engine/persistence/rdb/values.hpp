#pragma once

#include "persistence/rdb/reader.hpp"
#include "persistence/rdb/writer.hpp"
#include "types/value.hpp"

namespace kvlab::rdb {

StoredType storedTypeOf(const Value& value);
// Without its type.
void writeValue(Writer& out, const Value& value);

// Whether the byte is a type at all, though perhaps one that `readValue` refuses.
bool isStoredType(uint8_t byte, Dialect dialect);
// In the encoding that Redis would load it in, under the present settings. A collection may be empty.
std::unique_ptr<Value> readValue(Reader& in, StoredType type, Dialect dialect);

// The nine letters that a module's data goes by.
std::string readModuleName(Reader& in);

}  // namespace kvlab::rdb
