#include "commands/string/options.hpp"

#include "base/digest.hpp"

namespace kvlab::commands::string {
namespace {

constexpr size_t kDigestLength = 16;

struct ComparisonWord {
  Bytes keyword;
  bool wantsEqual;
  bool byDigest;
};

constexpr ComparisonWord kComparisonWords[] = {
    {"IFEQ", true, false}, {"IFNE", false, false}, {"IFDEQ", true, true}, {"IFDNE", false, true}};

}  // namespace

bool Presence::accept(Args& args) {
  for (const bool present : {false, true}) {
    if (allows(present) && args.accept(present ? "XX" : "NX")) {
      wanted = present;
      return true;
    }
  }
  return false;
}

bool Lifetime::accept(Args& args) {
  if (!form && args.accept(keyword)) {
    hasKeyword = true;
    return true;
  }
  const auto named = timeFormOf(args.peek());
  if (!named || hasKeyword || (form && form != named)) return false;
  form = named;
  amount = args.takeSome(2)[1];
  return true;
}

std::optional<Millis> Lifetime::deadline(const Call& call) const {
  return form ? std::optional(toPositiveDeadline(call, amount, *form)) : std::nullopt;
}

bool Comparison::accept(Args& args, std::optional<Comparison>& comparison) {
  for (const auto& [keyword, wantsEqual, byDigest] : kComparisonWords) {
    if (comparison && (comparison->wantsEqual != wantsEqual || comparison->byDigest != byDigest)) continue;
    if (!args.accept(keyword, 1)) continue;
    comparison = {wantsEqual, byDigest, args.take<Bytes>()};
    return true;
  }
  return false;
}

bool Comparison::holdsFor(Call& call, const String& string) const {
  if (!byDigest) return ElementMatcher(operand)(string.get()) == wantsEqual;
  if (operand.size() != kDigestLength) fail("ERR must be exactly 16 hexadecimal characters");
  return equalsIgnoreCase(digestOf(call, string), operand) == wantsEqual;
}

std::string digestOf(Call& call, const String& string) {
  call.context.work.scan(string.length());
  call.measure(Quantity::Bytes, string.length());
  uint64_t digest = contentDigest(string.get().text());
  std::string digits(kDigestLength, '0');
  for (size_t place = kDigestLength; place-- > 0; digest >>= 4)
    digits[place] = "0123456789abcdef"[digest & 0xF];
  return digits;
}

}  // namespace kvlab::commands::string
