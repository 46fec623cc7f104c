#pragma once

#include "runtime/call.hpp"

namespace kvlab {

// How an argument gives a deadline.
struct TimeForm {
  Millis unit;
  bool absolute;

  bool operator==(const TimeForm&) const = default;
};

inline constexpr TimeForm kInSeconds{1000, false};
inline constexpr TimeForm kInMillis{1, false};
inline constexpr TimeForm kAtSeconds{1000, true};
inline constexpr TimeForm kAtMillis{1, true};

// The form that EX, PX, EXAT or PXAT names.
std::optional<TimeForm> timeFormOf(Bytes keyword);

[[noreturn]] void failExpireTime(const Call& call);

// Fails if the result overflows.
Millis toDeadline(const Call& call, int64_t amount, TimeForm form);
// For SET and its kin, which also refuse an amount that is not positive.
Millis toPositiveDeadline(const Call& call, Bytes amount, TimeForm form);

// Gives a key that is present its deadline, or deletes it if that has come, and notifies.
void applyDeadline(Call& call, Key key, Millis deadline);
// False if the key is absent or has no deadline.
bool clearDeadline(Call& call, Key key);

// When a blocking command gives up; nothing for a timeout of 0.
std::optional<Millis> toTimeoutInSeconds(const Call& call, Bytes seconds);
std::optional<Millis> toTimeoutInMillis(const Call& call, Bytes millis);

}  // namespace kvlab
