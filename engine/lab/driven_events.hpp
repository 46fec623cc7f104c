#pragma once

#include <utility>

#include "runtime/faults.hpp"

namespace kvlab {

// What driven clients have been told, until their host takes it. web/core/driven.ts reads it.
class DrivenEvents {
 public:
  struct Source {
    Bytes client;
    size_t place;
  };

  void addReply(const Source& source, double micros, bool isWrite, Bytes frames) {
    const auto is = [&](Bytes error) {
      return frames.starts_with('-') && frames.substr(1).starts_with(error);
    };
    const bool isDropped = is(kServerWentDown) || is(kConnectionDropped) || is(kReplyLost);
    add(source,
        is(kConnectionRefused) ? Kind::Refused
        : isDropped            ? Kind::Dropped
                               : Kind::Reply,
        micros, isWrite, frames);
  }
  void addMessage(const Source& source, Bytes frames) { add(source, Kind::Message, 0, false, frames); }

  std::string take() { return std::exchange(events_, {}); }

 private:
  enum class Kind : uint8_t { Reply, Message, Dropped, Refused };

  void add(const Source& source, Kind kind, double micros, bool isWrite, Bytes frames) {
    fmt::format_to(std::back_inserter(events_), "+{}\r\n:{}\r\n:{}\r\n:{}\r\n:{}\r\n${}\r\n{}\r\n",
                   source.client, static_cast<int>(kind), source.place, static_cast<int64_t>(micros * 1000),
                   isWrite ? 1 : 0, frames.size(), frames);
  }

  std::string events_;
};

}  // namespace kvlab
