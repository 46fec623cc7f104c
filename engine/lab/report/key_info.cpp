#include "lab/report/key_info.hpp"

namespace kvlab {

std::optional<Millis> timeLeft(std::optional<Millis> deadline, Millis now) {
  return deadline ? std::optional(std::max<Millis>(*deadline - now, 0)) : std::nullopt;
}

KeyInfo::KeyInfo(const Database& db, Bytes key, Millis now) : name(key) {
  const KeyEntry* entry = db.peek(key);
  if (!entry) return;
  const Record& record = entry->value;
  type = typeName(record.value->type());
  encoding = record.value->encoding();
  length = record.value->length();
  bytes = memoryUsage(*entry);
  if (record.hasDeadline()) ttl = timeLeft(record.deadline, now);
  expired = record.isExpired(now);
}

void KeyInfo::writeFields(JsonWriter& json) const {
  json.field("name", name);
  json.field("type", type);
  json.fieldOrNull("encoding", encoding);
  json.fieldOrNull("previousEncoding", previousEncoding);
  json.field("length", length);
  json.field("bytes", bytes);
  json.field("ttlMs", ttl);
  json.field("expired", expired);
}

}  // namespace kvlab
