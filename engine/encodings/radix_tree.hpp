#pragma once

#include <iterator>
#include <memory>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "base/work.hpp"

namespace kvlab {

enum class Order { Ascending, Descending };

// An ordered map from bytes to pointers, in which keys share their common prefixes. It has the nodes that
// Redis's tree has for the same keys: a fork takes one byte to each child, and a stretch with no fork is one
// node. RadixTree gives the pointers a type.
class RadixCore {
 public:
  RadixCore(const RadixCore&) = delete;
  RadixCore& operator=(const RadixCore&) = delete;

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  size_t nodeCount() const { return nodeCount_; }
  // Of the tree alone, without what its values point to.
  uint64_t memory() const { return memory_; }

  bool erase(Bytes key);
  void clear();

 protected:
  using Dispose = void (*)(void* value);

  RadixCore(WorkMeter& work, Dispose dispose);
  ~RadixCore() { clear(); }

  void* find(Bytes key) const;
  void insert(Bytes key, void* value);
  void* edgeValue(Order order) const { return outermost(root_, order); }
  void* above(Bytes key, bool inclusive) const;
  void* below(Bytes key, bool inclusive) const;

 private:
  struct Node {
    // With one child, all of them lead to it; otherwise one leads to each, in order.
    std::string bytes;
    std::vector<Node> children;
    // Of the key that ends on arriving here.
    void* value = nullptr;
    // Its modelled allocation, which does not shrink when it loses its value or its run.
    uint32_t allocated = 0;

    bool isRun() const { return children.size() == 1; }
    size_t edgeLength() const { return isRun() ? bytes.size() : 1; }
  };

  struct Turn {
    // How many children hold only smaller keys.
    size_t index;
    // Whether the key goes on into the child at `index`.
    bool matches;
  };

  Turn turn(const Node& node, Bytes key) const;
  void* outermost(const Node& top, Order order) const;
  void startEmpty();
  void splitRun(Node& node, size_t length);
  Node& addChild(Node& node, size_t index, Bytes edge);
  void removeChild(Node& node, size_t index);
  void joinRuns(Node& node);
  void reallocate(Node& node);

  WorkMeter* work_;
  Dispose dispose_;
  Node root_;
  size_t size_ = 0;
  size_t nodeCount_ = 1;
  uint64_t memory_ = 0;
};

enum class Ownership { Owned, Borrowed };

// A value keeps its address. Searches give null when there is no such key; to step on from a value, search
// with its key, which makes it safe to change the tree on the way.
template <typename T, Ownership kOwnership = Ownership::Owned>
class RadixTree : public RadixCore {
 public:
  explicit RadixTree(WorkMeter& work)
      : RadixCore(work, [](void* value) {
          if constexpr (kOwnership == Ownership::Owned) delete static_cast<T*>(value);
        }) {}

  T* find(Bytes key) const { return static_cast<T*>(RadixCore::find(key)); }
  T* first() const { return static_cast<T*>(edgeValue(Order::Ascending)); }
  T* last() const { return static_cast<T*>(edgeValue(Order::Descending)); }
  T* from(Bytes key) const { return static_cast<T*>(above(key, true)); }
  T* after(Bytes key) const { return static_cast<T*>(above(key, false)); }
  T* upTo(Bytes key) const { return static_cast<T*>(below(key, true)); }
  T* before(Bytes key) const { return static_cast<T*>(below(key, false)); }

  // For both, the key must be absent.
  T& add(Bytes key, std::unique_ptr<T> value)
    requires(kOwnership == Ownership::Owned)
  {
    insert(key, value.get());
    return *value.release();
  }

  void link(Bytes key, T& value)
    requires(kOwnership == Ownership::Borrowed)
  {
    insert(key, &value);
  }

  // For range-for over values that have a `key()`.
  struct Iterator {
    const RadixTree* tree;
    T* value;

    T& operator*() const { return *value; }
    void operator++() { value = tree->after(value->key()); }
    bool operator==(std::default_sentinel_t /*end*/) const { return value == nullptr; }
  };

  Iterator begin() const { return {this, first()}; }
  std::default_sentinel_t end() const { return {}; }
};

}  // namespace kvlab
