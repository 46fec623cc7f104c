#include "types/sorted_set.hpp"

#include <utility>

#include "base/numbers.hpp"

namespace kvlab {

std::unique_ptr<Value> SortedSet::clone() const {
  auto copy = std::make_unique<SortedSet>(context_);
  copy->form_ = copyInto(isPacked() ? std::move(copy->form_) : SortedSetForm::indexed(context_, length()));
  return copy;
}

void SortedSet::describe(Description& description) const {
  forEach(description.offset, description.limit, RankOrder::Ascending,
          [&](ScoredMember entry) { description.add(entry.member, formatDouble(entry.score)); });
  form_->addFigures(description);
}

void SortedSet::forEach(size_t first, size_t count, RankOrder order, ScoredVisitor visit) const {
  if (count == 0) return;
  walk(first, order, [&](ScoredMember entry) {
    visit(entry);
    return --count > 0;
  });
}

void SortedSet::walk(size_t first, RankOrder order, ScoredWalker visit) const {
  if (first < length()) form_->walk(first, order, visit);
}

void SortedSet::expect(size_t count) {
  if (isPacked() && !fitsCount(count)) convertForCount(count);
}

ScoreChange SortedSet::add(ScoredMember entry, ScoreRule rule) {
  const bool full = isPacked() && !(fitsCount(length() + 1) && fitsMember(entry.member));
  if (full && !rule.onlyExisting && !score(entry.member)) {
    if (fitsCount(length() + 1)) {
      convert({.reason = ConversionReason::ValueTooLong,
               .setting = "zset-max-listpack-value",
               .limit = context_.settings.zsetMaxListpackValue,
               .actual = static_cast<int64_t>(entry.member.size())},
              length() + 1);
    } else {
      convertForCount(length() + 1);
    }
  }
  return form_->add(entry, rule);
}

void SortedSet::removeRanks(size_t first, size_t count) {
  if (count > 0) form_->removeRanks(first, count);
}

void SortedSet::convertToSkiplist() {
  if (isPacked()) convert({.reason = ConversionReason::NeededByCommand}, length());
}

void SortedSet::packIfSmall() {
  if (isPacked() || !fitsCount(length())) return;
  bool fits = true;
  walk(0, RankOrder::Ascending, [&](ScoredMember entry) { return fits = fitsMember(entry.member); });
  if (fits) form_ = copyInto(SortedSetForm::packed(context_));
}

void SortedSet::convert(Conversion cause, size_t expectedSize) {
  form_ = copyInto(SortedSetForm::indexed(context_, expectedSize));
  // A set that starts as a skiplist was never anything else.
  if (length() == 0) return;
  cause.from = "listpack";
  cause.to = encoding();
  context_.conversion = cause;
}

void SortedSet::convertForCount(size_t count) {
  convert({.reason = ConversionReason::TooManyEntries,
           .setting = "zset-max-listpack-entries",
           .limit = context_.settings.zsetMaxListpackEntries,
           .actual = static_cast<int64_t>(count)},
          count);
}

std::unique_ptr<SortedSetForm> SortedSet::copyInto(std::unique_ptr<SortedSetForm> form) const {
  forEach([&](ScoredMember entry) { form->append(entry); });
  return form;
}

bool SortedSet::fitsCount(size_t count) const {
  return std::cmp_less_equal(count, context_.settings.zsetMaxListpackEntries);
}

bool SortedSet::fitsMember(Bytes member) const {
  return std::cmp_less_equal(member.size(), context_.settings.zsetMaxListpackValue);
}

}  // namespace kvlab
