#pragma once

#include "lab/report/json_writer.hpp"
#include "persistence/rdb/rdb.hpp"
#include "protocol/printable.hpp"

// As web/core/rdb.ts describes them.
namespace kvlab {

inline void writeLoadReport(JsonWriter& json, const rdb::LoadReport& report) {
  const auto object = json.object();
  json.field("keys", report.keys);
  json.field("expiredKeys", report.expiredKeys);
  json.field("expiredFields", report.expiredFields);
  json.field("libraries", report.libraries);
  json.field("version", report.version);
  json.fieldOrNull("writer", report.writer);
  json.field("savedAt", report.savedAt);
  const auto modules = json.key("skippedModules").array();
  for (const std::string& name : report.skippedModules) json.value(name);
}

inline void writeFault(JsonWriter& json, const rdb::Fault& fault) {
  constexpr size_t kShownKeyBytes = 100;
  const auto object = json.object();
  json.field("reason", fault.reasonName());
  json.field("offset", fault.offset);
  json.field("detail", fault.cause);
  json.field("key", fault.key.transform([](Bytes key) {
    return key.size() <= kShownKeyBytes ? printable(key)
                                        : printable(key.substr(0, characterStart(key, kShownKeyBytes))) + "…";
  }));
}

}  // namespace kvlab
