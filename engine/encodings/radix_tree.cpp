#include "encodings/radix_tree.hpp"

#include <utility>

#include "base/memory.hpp"

namespace kvlab {
namespace {

constexpr uint64_t kRadixTreeHeader = 32;
constexpr uint64_t kRadixNodeHeader = 4;

}  // namespace

RadixCore::RadixCore(WorkMeter& work, Dispose dispose) : work_(&work), dispose_(dispose) { startEmpty(); }

void* RadixCore::find(Bytes key) const {
  const Node* node = &root_;
  while (!key.empty()) {
    const auto [index, matches] = turn(*node, key);
    if (!matches) return nullptr;
    key.remove_prefix(node->edgeLength());
    node = &node->children[index];
  }
  return node->value;
}

void RadixCore::insert(Bytes key, void* value) {
  Node* node = &root_;
  while (!key.empty()) {
    if (node->isRun() && !key.starts_with(node->bytes)) {
      // Cuts the run where the key leaves it; if that is at once, down to one byte, ready to be a fork.
      const auto shared = static_cast<size_t>(std::ranges::mismatch(key, node->bytes).in1 - key.begin());
      if (node->bytes.size() > 1) splitRun(*node, std::max<size_t>(shared, 1));
    }
    const auto [index, matches] = turn(*node, key);
    const Bytes edge = node->children.empty() ? key : key.substr(0, node->edgeLength());
    node = matches ? &node->children[index] : &addChild(*node, index, edge);
    key.remove_prefix(edge.size());
  }
  node->value = value;
  reallocate(*node);
  ++size_;
}

bool RadixCore::erase(Bytes key) {
  struct Place {
    Node* node;
    Node* parent;
  };
  Place place{&root_, nullptr};
  // The last node on the way that other keys need too, and the child taken there.
  Place shared = place;
  size_t branch = 0;
  while (!key.empty()) {
    Node& node = *place.node;
    const auto [index, matches] = turn(node, key);
    if (!matches) return false;
    if (node.value || !node.isRun()) {
      shared = place;
      branch = index;
    }
    key.remove_prefix(node.edgeLength());
    place = {&node.children[index], &node};
  }
  void* value = std::exchange(place.node->value, nullptr);
  if (!value) return false;
  --size_;
  if (place.node->children.empty() && place.parent) {
    place = shared;
    removeChild(*place.node, branch);
  }
  joinRuns(*place.node);
  if (place.parent) joinRuns(*place.parent);
  dispose_(value);
  return true;
}

// Without recursion: names that extend one another make a tree as deep as they are many.
void RadixCore::clear() {
  if (empty()) return;
  std::vector<Node> doomed;
  doomed.push_back(std::exchange(root_, {}));
  while (!doomed.empty()) {
    Node node = std::move(doomed.back());
    doomed.pop_back();
    if (node.value) dispose_(node.value);
    for (Node& child : node.children) doomed.push_back(std::move(child));
  }
  work_->released += nodeCount_;
  startEmpty();
}

void* RadixCore::above(Bytes key, bool inclusive) const {
  const Node* node = &root_;
  const Node* greater = nullptr;
  while (!key.empty()) {
    const auto [index, matches] = turn(*node, key);
    const size_t next = matches ? index + 1 : index;
    if (next < node->children.size()) greater = &node->children[next];
    if (!matches) return greater ? outermost(*greater, Order::Ascending) : nullptr;
    key.remove_prefix(node->edgeLength());
    node = &node->children[index];
  }
  if (inclusive && node->value) return node->value;
  if (!node->children.empty()) greater = &node->children.front();
  return greater ? outermost(*greater, Order::Ascending) : nullptr;
}

void* RadixCore::below(Bytes key, bool inclusive) const {
  const Node* node = &root_;
  // The best so far is the last key under `smaller`, or else a prefix of the key.
  const Node* smaller = nullptr;
  void* prefix = nullptr;
  while (node && !key.empty()) {
    const auto [index, matches] = turn(*node, key);
    if (index > 0) {
      smaller = &node->children[index - 1];
    } else if (node->value) {
      smaller = nullptr;
      prefix = node->value;
    }
    if (matches) key.remove_prefix(node->edgeLength());
    node = matches ? &node->children[index] : nullptr;
  }
  if (inclusive && node && node->value) return node->value;
  return smaller ? outermost(*smaller, Order::Descending) : prefix;
}

RadixCore::Turn RadixCore::turn(const Node& node, Bytes key) const {
  ++work_->followed;
  if (node.isRun()) {
    const int order = key.substr(0, node.bytes.size()).compare(node.bytes);
    return {order > 0 ? 1U : 0U, order == 0};
  }
  const auto edge = std::ranges::lower_bound(node.bytes, key[0], std::char_traits<char>::lt);
  return {static_cast<size_t>(edge - node.bytes.begin()), edge != node.bytes.end() && *edge == key[0]};
}

void* RadixCore::outermost(const Node& top, Order order) const {
  const Node* node = &top;
  while (!node->children.empty() && (order == Order::Descending || !node->value)) {
    ++work_->followed;
    node = order == Order::Ascending ? &node->children.front() : &node->children.back();
  }
  return node->value;
}

void RadixCore::startEmpty() {
  size_ = 0;
  nodeCount_ = 1;
  memory_ = kRadixTreeHeader;
  reallocate(root_);
}

void RadixCore::splitRun(Node& node, size_t length) {
  std::vector<Node> rest(1);
  rest[0].bytes = node.bytes.substr(length);
  rest[0].children = std::move(node.children);
  node.children = std::move(rest);
  node.bytes.resize(length);
  reallocate(node);
  reallocate(node.children[0]);
  ++nodeCount_;
  ++work_->allocated;
}

RadixCore::Node& RadixCore::addChild(Node& node, size_t index, Bytes edge) {
  Node& child = *node.children.emplace(node.children.begin() + static_cast<ptrdiff_t>(index));
  node.bytes.insert(index, edge);
  reallocate(node);
  reallocate(child);
  ++nodeCount_;
  ++work_->allocated;
  return child;
}

// The child must be the top of a chain with no fork and no value.
void RadixCore::removeChild(Node& node, size_t index) {
  for (const Node* doomed = &node.children[index]; doomed;) {
    memory_ -= doomed->allocated;
    --nodeCount_;
    ++work_->released;
    doomed = doomed->isRun() ? &doomed->children.front() : nullptr;
  }
  const bool keepsAllocation = node.edgeLength() > 1;
  node.bytes.erase(index, node.edgeLength());
  node.children.erase(node.children.begin() + static_cast<ptrdiff_t>(index));
  if (!keepsAllocation) reallocate(node);
}

void RadixCore::joinRuns(Node& node) {
  if (node.value || !node.isRun() || !node.children[0].isRun() || node.children[0].value) return;
  memory_ -= node.children[0].allocated;
  Node child = std::move(node.children[0]);
  node.bytes += child.bytes;
  node.children = std::move(child.children);
  reallocate(node);
  --nodeCount_;
  ++work_->released;
}

// Header and bytes, padded so that the pointers after them are aligned.
void RadixCore::reallocate(Node& node) {
  const uint64_t words = (kRadixNodeHeader + node.bytes.size() + memory::kPointer - 1) / memory::kPointer;
  const uint64_t pointers = node.children.size() + (node.value ? 1 : 0);
  memory_ -= node.allocated;
  node.allocated = static_cast<uint32_t>(memory::allocation((words + pointers) * memory::kPointer));
  memory_ += node.allocated;
}

}  // namespace kvlab
