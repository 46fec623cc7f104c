#pragma once

#include <memory>

#include "persistence/effect_log.hpp"
#include "persistence/write_list.hpp"

namespace kvlab {

// A second server, which is given each of the primary's effects `lag` after it happened. It has the primary's
// settings, and its acknowledgements take no time.
class Replica {
 public:
  // Where INFO and ROLE say that it listens. Nothing does.
  static constexpr Bytes kHost = "127.0.0.1";
  static constexpr Bytes kPort = "6380";

  // It starts as a copy, with no delay.
  Replica(Server& primary, uint64_t offset, Millis lag);

  Millis lag() const { return lag_; }
  // Holds for what is already on its way, too.
  void setLag(Millis lag) { lag_ = lag; }
  uint64_t offset() const { return offset_; }
  // Of its latest copy of the whole data.
  uint64_t copiedOffset() const { return copiedOffset_; }
  uint64_t pendingWrites() const { return missed_.count() + writesUnderWay_; }
  bool isOverLimit() const;

  void send(const Effect& effect, const Settings& settings, uint64_t offset);
  // Drops what is on its way. A copy of the primary's data arrives in its place, one lag from now.
  void resynchronise(Server& primary, uint64_t offset);

  std::optional<Millis> nextArrival() const;
  // When it will have got that far.
  Millis arrivalOf(const EffectMark& mark) const;
  void receive(const Server& primary);

  // The writes that it has not got.
  WriteList missing() const;
  std::unique_ptr<Server> release() && { return std::move(server_); }

 private:
  struct Copy {
    std::string file;
    EffectMark mark;
  };

  void load(const Copy& copy);

  std::unique_ptr<Server> server_;
  Millis lag_;
  uint64_t offset_ = 0;
  uint64_t copiedOffset_ = 0;
  std::optional<Copy> copy_;
  // Dropped on the way; `copy_` makes up for those that the primary still has.
  WriteList missed_;
  EffectLog underWay_;
  uint64_t writesUnderWay_ = 0;
};

}  // namespace kvlab
