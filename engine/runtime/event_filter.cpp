#include "runtime/event_filter.hpp"

namespace kvlab::event_filter {
namespace {

// What the letter A stands for.
constexpr uint32_t kUsualClasses = bitsOf("g$lshzxetda");

}  // namespace

std::optional<uint32_t> parse(Bytes letters) {
  uint32_t bits = 0;
  for (const char letter : letters) {
    if (letter != 'A' && !kLetters.contains(letter)) return std::nullopt;
    bits |= letter == 'A' ? kUsualClasses : bitOf(letter);
  }
  return bits;
}

std::string print(uint32_t bits) {
  std::string letters;
  if ((bits & kUsualClasses) == kUsualClasses) {
    letters = "A";
    // Beside an A, Redis does not print these three, though they stay in force.
    bits &= ~(kUsualClasses | bitsOf("noc"));
  }
  for (const char letter : kLetters) {
    if ((bits & bitOf(letter)) != 0) letters += letter;
  }
  return letters;
}

}  // namespace kvlab::event_filter
