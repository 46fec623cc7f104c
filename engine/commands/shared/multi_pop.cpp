#include "commands/shared/multi_pop.hpp"

#include <utility>

namespace kvlab {

MultiPop MultiPop::take(Args& args, Bytes firstWord, Bytes lastWord) {
  const int64_t keyCount = toIntegerFrom(args.take<Bytes>(), 1, "ERR numkeys should be greater than 0");
  if (std::cmp_greater_equal(keyCount, args.remaining())) fail(kSyntaxError);

  MultiPop pop{.keys = args.takeSome(static_cast<size_t>(keyCount))};
  pop.fromFirst = args.accept(firstWord);
  if (!pop.fromFirst && !args.accept(lastWord)) fail(kSyntaxError);
  if (args.accept("COUNT", 1)) {
    pop.count = toIntegerFrom(args.take<Bytes>(), 1, "ERR count should be greater than 0");
  }
  args.finish();
  return pop;
}

}  // namespace kvlab
