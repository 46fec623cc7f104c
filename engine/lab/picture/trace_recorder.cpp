#include "lab/picture/trace_recorder.hpp"

#include "encodings/invariant.hpp"
#include "lab/picture/picture.hpp"
#include "lab/step_builder.hpp"

namespace kvlab {

void TraceRecorder::follow(const StepBuilder& builder, Server& server, const Client& client,
                           const Command& command, Argv argv) {
  constexpr size_t kMostKeys = 8;
  constexpr size_t kMostWords = 32;
  constexpr size_t kLongestWord = 128;
  server_ = &server;
  server.context().tracer = this;
  isTracing_ = builder.isWatched();
  if (!isTracing_) return;
  trace_.clear();
  command_ = command.name;
  db_ = client.db;
  words_.clear();
  for (const Bytes word : argv.first(std::min(argv.size(), kMostWords))) {
    if (word.size() <= kLongestWord) words_.emplace_back(word);
  }
  // A `:repeat` keeps the "before" pictures of the keys that its first command named.
  if (!builder.isStarting()) return;
  keys_.clear();
  for (const Bytes key : command.spec->keys.find(argv)) {
    if (keys_.size() < kMostKeys) keys_.push_back({std::string(key)});
  }
}

const TraceRecorder::Past* TraceRecorder::pastOf(int db, Bytes key) const {
  const auto found = std::ranges::find(keys_, key, &Past::key);
  return db == db_ && found != keys_.end() && !found->json.empty() ? &*found : nullptr;
}

void TraceRecorder::beforeConversion(const Value& value) {
  const Unmetered unmetered(server_->context().work);
  for (Past& past : keys_) {
    const KeyEntry* entry = past.json.empty() ? server_->keyspace()[db_].peek(past.key) : nullptr;
    if (!entry || entry->value.value.get() != &value) continue;
    past.form = picture::formOf(value);
    past.json = picture::drawPast(*entry, server_->now(), server_->context().hashSeed);
  }
}

}  // namespace kvlab
