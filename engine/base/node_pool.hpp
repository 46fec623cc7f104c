#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace kvlab {

// Allocates the nodes of tables and skiplists. Small ones lie side by side in pages of one size, with none of
// malloc's header and padding, which would be a third of such a node. A page goes back with its last node.
class NodePool {
 public:
  NodePool() = default;
  NodePool(const NodePool&) = delete;
  NodePool& operator=(const NodePool&) = delete;
  ~NodePool();

  // Room for a `Node` and `extra` bytes after it.
  template <typename Node>
  void* allocate(size_t extra) {
    return take(sizeOf<Node>(extra));
  }

  template <typename Node>
  void free(Node* node, size_t extra) {
    node->~Node();
    giveBack(node, sizeOf<Node>(extra));
  }

 private:
  struct Page;

  static constexpr size_t kStep = alignof(void*);
  static constexpr size_t kLargestPooled = 128;

  template <typename Node>
  static constexpr size_t sizeOf(size_t extra) {
    static_assert(alignof(Node) >= kStep && alignof(Node) <= alignof(double));
    return (sizeof(Node) + extra + alignof(Node) - 1) / alignof(Node) * alignof(Node);
  }

  void* take(size_t size);
  void giveBack(void* node, size_t size);

  // For each size, the pages that have room.
  std::array<Page*, kLargestPooled / kStep + 1> open_{};
};

}  // namespace kvlab
