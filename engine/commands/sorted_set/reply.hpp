#pragma once

#include "protocol/reply_writer.hpp"
#include "types/sorted_set_terms.hpp"

namespace kvlab::commands::sorted_set {

// Writes members, with or without their scores, as the items of an array.
class MemberWriter {
 public:
  enum class Shape { Members, Flat, Pairs };

  MemberWriter(ReplyWriter& reply, Shape shape) : reply_(reply), shape_(shape) {}
  // As WITHSCORES has it: pairs in RESP3, one flat array in RESP2.
  MemberWriter(ReplyWriter& reply, bool withScores)
      : MemberWriter(reply, !withScores       ? Shape::Members
                            : reply.isResp3() ? Shape::Pairs
                                              : Shape::Flat) {}

  size_t itemsFor(size_t members) const { return shape_ == Shape::Flat ? 2 * members : members; }
  void begin(size_t members) const { reply_.array(itemsFor(members)); }

  void operator()(ScoredMember entry) const {
    if (shape_ == Shape::Pairs) reply_.array(2);
    reply_.bulk(entry.member);
    if (shape_ != Shape::Members) reply_.real(entry.score);
  }

 private:
  ReplyWriter& reply_;
  Shape shape_;
};

}  // namespace kvlab::commands::sorted_set
