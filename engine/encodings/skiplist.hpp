#pragma once

#include <array>
#include <cstdint>

#include "base/context.hpp"
#include "base/function_ref.hpp"

namespace kvlab {

// Members in order of score, then of bytes: a linked list in which one node in four also has a link that
// skips ahead, one in sixteen another, and so on. Each link knows how many ranks it spans, so a search also
// tells the rank. Ranks count from 0. The members' bytes are borrowed, and no two members are equal.
class Skiplist {
 public:
  static constexpr size_t kMaxHeight = 32;

  struct Node;

  struct Link {
    Node* next = nullptr;
    uint32_t span = 0;
  };

  // Followed in its allocation by `height` links.
  struct Node {
    double score;
    Bytes member;
    Node* previous;
    uint8_t height;

    Link* links() { return reinterpret_cast<Link*>(this + 1); }
  };

  explicit Skiplist(Context& context) : context_(context) {}
  Skiplist(const Skiplist&) = delete;
  Skiplist& operator=(const Skiplist&) = delete;
  ~Skiplist();

  size_t size() const { return size_; }
  size_t height() const { return height_; }
  // What the nodes weigh in Redis, where each also holds its member.
  uint64_t nodeMemory() const { return nodeMemory_; }
  // Its positions are ranks. A step to a neighbour knows no rank, so `stepTag` has addresses, to compare.
  const TraceTag& tag() const { return tag_; }
  const TraceTag& stepTag() const { return stepTag_; }

  // A node keeps its address until it is erased.
  Node* insert(Bytes member, double score);
  void setScore(Node* node, double score);
  void erase(Node* node);
  // `release` is given each member once the list has no more use for its bytes.
  void eraseRanks(size_t first, size_t count, FunctionRef<void(Bytes member)> release);

  size_t rankOf(const Node* node) const;
  // The rank must exist.
  Node* at(size_t rank) const;
  // Both give null past the end.
  Node* next(Node* node) const { return arriveAt(node->links()[0].next); }
  Node* previous(Node* node) const { return arriveAt(node->previous); }

  // Where the nodes for which `leads` holds, which must all come first, give way to the others.
  struct Boundary {
    size_t rank;
    Node* before;
    Node* after;
  };
  Boundary boundary(FunctionRef<bool(const Node&)> leads) const;

 private:
  // Where a search stopped: on each level the last link before that place, and the nodes up to that link.
  struct Path {
    std::array<Link*, kMaxHeight> links;
    std::array<uint32_t, kMaxHeight> passed;
    Node* last = nullptr;
  };

  template <typename Leads>
  Path search(Leads leads) const;
  Path pathTo(const Node* node) const;
  Path pathToRank(size_t rank) const;
  Node* arriveAt(Node* node) const;
  void link(Node* node);
  void unlink(const Path& path, Node* node);
  void destroy(Node* node);
  void free(Node* node);

  Context& context_;
  // A link to null spans the ranks up to one past the last node.
  mutable std::array<Link, kMaxHeight> head_{{{nullptr, 1}}};
  Node* tail_ = nullptr;
  uint32_t size_ = 0;
  size_t height_ = 1;
  uint64_t nodeMemory_ = 0;
  TraceTag tag_;
  TraceTag stepTag_;
};

}  // namespace kvlab
