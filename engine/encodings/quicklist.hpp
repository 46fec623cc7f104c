#pragma once

#include <list>
#include <optional>

#include "base/function_ref.hpp"
#include "encodings/listpack.hpp"

namespace kvlab {

enum class ListEnd { Head, Tail };

constexpr ListEnd opposite(ListEnd end) { return end == ListEnd::Head ? ListEnd::Tail : ListEnd::Head; }

// How much one node may hold.
struct NodeLimit {
  static constexpr uint64_t kAny = ~uint64_t{0};

  uint64_t bytes = kAny;
  uint64_t entries = kAny;

  // What list-max-listpack-size says: a count of entries, or -1 to -5 for 4 KB to 64 KB.
  static NodeLimit of(int64_t setting);

  bool allows(uint64_t nodeBytes, uint64_t nodeEntries) const {
    return nodeBytes <= bytes && nodeEntries <= entries;
  }
};

// A doubly linked list of listpacks, whose nodes fill, split and merge when Redis's do. With no limit it
// stays one listpack. Stepping over a node counts as one visit, and dropping a whole node as one free.
// Indexes count from the head, and must be in range. Nothing written may be borrowed from this same list.
class Quicklist {
 public:
  struct Node {
    Listpack entries;
    // Holds one element that is too large to share a node. Redis keeps just its bytes, with no listpack.
    bool isPlain = false;

    size_t bytes() const;
  };

  // Returns whether to go on.
  using Visitor = FunctionRef<bool(const Element&)>;

  explicit Quicklist(WorkMeter& work, NodeLimit limit = {}) : work_(work), limit_(limit) {}
  Quicklist(const Quicklist& other);
  Quicklist& operator=(const Quicklist&) = delete;
  ~Quicklist() { work_.released += nodes_.size(); }

  size_t size() const { return size_; }
  const std::list<Node>& nodes() const { return nodes_; }
  // Of all nodes together.
  uint64_t bytes() const { return bytes_; }
  NodeLimit limit() const { return limit_; }
  // Tells of the nodes that went. Those that stay are marked on their listpacks.
  const TraceTag& tag() const { return tag_; }

  // Nodes that are already over it stay as they are.
  void setLimit(NodeLimit limit) { limit_ = limit; }

  // Visits the element at `index`, and then those towards an end.
  void walk(size_t index, ListEnd towards, Visitor visit) const;

  void push(ListEnd end, Bytes element);
  // At the tail, whatever the limit says. It must not be empty.
  void appendNode(Node node);
  void drop(ListEnd end, size_t count);
  void replace(size_t index, Bytes element);
  // Next to the first element that equals `pivot`, on the side of that end. False if there is none.
  bool insertBeside(Bytes pivot, ListEnd side, Bytes element);
  // Removes up to `most` equal elements, those nearest to `from` first. Returns how many.
  size_t removeEqual(Bytes element, ListEnd from, uint64_t most);

 private:
  using NodeRef = std::list<Node>::iterator;

  void insertAt(NodeRef node, Listpack::Offset offset, ListEnd side, Bytes element);
  bool isLarge(Bytes element) const { return element.size() > limit_.bytes; }
  bool hasRoom(NodeRef node, Bytes element) const;
  // `nodes_.end()` if there is none.
  NodeRef neighbour(NodeRef node, ListEnd side);

  void addTo(NodeRef node, ListEnd end, Bytes element);
  void addNode(NodeRef before, Bytes element);
  void removeNode(NodeRef node);
  // Removes entries, and the node with its last one.
  void removeFrom(NodeRef node, Listpack::Offset offset, size_t count);
  // The entries from `offset` on become the next node, which is returned.
  NodeRef split(NodeRef node, Listpack::Offset offset);
  void mergeAround(NodeRef centre);
  bool tryMerge(NodeRef left, NodeRef right);
  // Changes a node's entries, and keeps the totals right.
  void edit(NodeRef node, FunctionRef<void(Listpack&)> change);

  WorkMeter& work_;
  NodeLimit limit_;
  std::list<Node> nodes_;
  size_t size_ = 0;
  uint64_t bytes_ = 0;
  TraceTag tag_;
};

}  // namespace kvlab
