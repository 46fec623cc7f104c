#pragma once

#include "base/extended_float.hpp"
#include "runtime/call.hpp"
#include "runtime/server.hpp"
#include "types/string.hpp"

// A string as a number. An absent key counts as 0.
namespace kvlab::commands::string {

inline ExtendedFloat toExtendedFloat(Bytes word, Bytes error = kNotAFloat) {
  const auto value = ExtendedFloat::parse(word);
  if (!value) fail(error);
  return *value;
}

inline int64_t integerIn(const Writable<String>& counter) {
  const std::optional<int64_t> value = counter ? counter->get().integer() : 0;
  if (!value) fail(kNotAnInteger);
  return *value;
}

inline ExtendedFloat floatIn(const Writable<String>& counter) {
  return counter ? toExtendedFloat(counter->get().text()) : ExtendedFloat();
}

inline void storeInteger(Call& call, Writable<String>& counter, int64_t value) {
  if (counter && counter->isInteger()) {
    counter->setInteger(value);
  } else {
    counter.create(String::integer(call.context, value));
  }
  counter.changed("incrby");
}

inline void storeFloat(Call& call, Writable<String>& counter, Bytes digits) {
  // Redis propagates the result as a SET, so on replay a whole number gets the "int" encoding.
  counter.create((call.context.isReplaying ? String::compact : String::text)(call.context, digits));
  counter.changed("incrbyfloat");
}

}  // namespace kvlab::commands::string
