#include "persistence/effect_log.hpp"

namespace kvlab {
namespace {

template <typename Plain>
void appendPlain(std::string& bytes, const Plain& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <typename Plain>
Plain takePlain(Bytes& bytes) {
  Plain value;
  bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
  bytes.remove_prefix(sizeof value);
  return value;
}

}  // namespace

Millis EffectLog::firstTime() const {
  Bytes bytes = Bytes(bytes_).substr(start_);
  const auto header = takePlain<Header>(bytes);
  return header.mark.at - header.skew;
}

void EffectLog::append(const Effect& effect, const Context& context, uint64_t offset) {
  ReplaySettings current;
  std::ranges::transform(kReplaySettings, current.begin(),
                         [&](auto field) { return context.settings.*field; });
  if (settings_.empty() || settings_.back() != current) settings_.push_back(current);
  appendPlain(bytes_, Header{.mark = {offset, effect.at},
                             .skew = context.skew,
                             .words = static_cast<uint32_t>(effect.argv.size()),
                             .settings = static_cast<uint32_t>(settings_.size() - 1),
                             .kind = effect.kind,
                             .db = static_cast<uint8_t>(effect.db)});
  for (const Bytes word : effect.argv) {
    appendPlain(bytes_, static_cast<uint32_t>(word.size()));
    bytes_ += word;
  }
}

void EffectLog::drop(size_t position) {
  start_ += position;
  if (start_ < size()) return;
  bytes_ = bytes_.substr(start_);
  start_ = 0;
}

EffectLog::Header EffectLog::read(size_t& position, std::vector<Bytes>& argv) const {
  Bytes bytes = Bytes(bytes_).substr(start_ + position);
  const auto header = takePlain<Header>(bytes);
  argv.resize(header.words);
  for (Bytes& word : argv) {
    const auto length = takePlain<uint32_t>(bytes);
    word = bytes.substr(0, length);
    bytes.remove_prefix(length);
  }
  position = size() - bytes.size();
  return header;
}

void EffectLog::forEachFrom(size_t position, FunctionRef<void(const Effect&)> visit) const {
  std::vector<Bytes> argv;
  while (position < size()) {
    const Header header = read(position, argv);
    visit({header.kind, header.mark.at, header.db, argv});
  }
}

EffectLog::Progress EffectLog::replay(Server& server, Millis until) const {
  Context& context = server.context();
  Settings& settings = context.settings;
  ReplaySettings own;
  std::ranges::transform(kReplaySettings, own.begin(), [&](auto field) { return settings.*field; });
  const auto use = [&](const ReplaySettings& values) {
    for (size_t index = 0; index < kReplaySettings.size(); ++index)
      settings.*kReplaySettings[index] = values[index];
  };
  const Millis now = context.now;
  // These writes were accepted when they first ran, perhaps before cluster mode was turned on.
  const bool isCluster = std::exchange(settings.cluster, false);
  context.isReplaying = true;
  Client client;
  std::vector<Bytes> argv;
  Progress done;
  for (size_t position = 0; position < size();) {
    const Header header = read(position, argv);
    if (header.mark.at - header.skew > until) break;
    use(settings_[header.settings]);
    server.replay(client, {header.kind, header.mark.at, header.db, argv});
    done = {position, header.mark.offset, done.writes + (header.kind == Effect::Kind::Write ? 1 : 0)};
  }
  use(own);
  settings.cluster = isCluster;
  context.isReplaying = false;
  context.now = now;
  return done;
}

}  // namespace kvlab
