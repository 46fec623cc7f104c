#include "commands/shared/live_fields.hpp"

#include <utility>

namespace kvlab {

std::optional<Field> LiveFields::find(Bytes name) {
  if (!hash_) return std::nullopt;
  std::optional<Field> field = hash_->fields().find(name);
  if (!field || !field->isExpired(call_.now())) return field;
  if (call_.context.keepsExpiredData()) return std::nullopt;
  hash_->remove(name);
  call_.db.countExpiredField();
  ++expired_;
  return std::nullopt;
}

std::optional<Field> LiveFields::findOrDropKey(Bytes name) {
  std::optional<Field> field = find(name);
  if (hash_ && hash_->isEmptyCollection()) {
    --expired_;
    notifyExpired();
    hash_.changed();
    hash_.close();
  }
  return field;
}

void LiveFields::notifyExpired() {
  if (expired_ == 0) return;
  expired_ = 0;
  hash_.changed("hexpired");
}

std::optional<Field> findLiveField(Call& call, Writable<Hash>& hash, Bytes name) {
  LiveFields live(call, hash);
  std::optional<Field> field = live.findOrDropKey(name);
  live.notifyExpired();
  return field;
}

}  // namespace kvlab
