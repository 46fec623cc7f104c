#pragma once

#include <string>

#include "keyspace/database.hpp"
#include "lab/report/json_writer.hpp"

namespace kvlab {

// A key at one moment, as web/core/types.ts describes it. Looking changes nothing.
struct KeyInfo {
  KeyInfo(const Database& db, Bytes key, Millis now);

  void writeFields(JsonWriter& json) const;

  std::string name;
  Bytes type = "none";
  // Empty when there is none.
  Bytes encoding;
  Bytes previousEncoding;
  size_t length = 0;
  uint64_t bytes = 0;
  std::optional<Millis> ttl;
  bool expired = false;
};

// Never negative.
std::optional<Millis> timeLeft(std::optional<Millis> deadline, Millis now);

}  // namespace kvlab
