#include "base/node_pool.hpp"

#include <sanitizer/asan_interface.h>

#include <cstdlib>
#include <new>
#include <utility>

namespace kvlab {
namespace {

// Pages are aligned to it, so a node's address tells its page.
constexpr size_t kPageSpacing = 8192;
// What is left out is for malloc's header, so that one page can follow another with no gap.
constexpr size_t kPageBytes = kPageSpacing - sizeof(size_t);

struct Vacancy {
  Vacancy* next;
};

}  // namespace

struct alignas(double) NodePool::Page {
  Page* previous = nullptr;
  Page* next = nullptr;
  Vacancy* vacancies = nullptr;
  uint16_t nodes = 0;
  // From here on the page has never been used.
  uint16_t fresh = sizeof(Page);

  static Page* make() {
    void* memory = nullptr;
    if (posix_memalign(&memory, kPageSpacing, kPageBytes) != 0) throw std::bad_alloc();
    Page* page = new (memory) Page;
    ASAN_POISON_MEMORY_REGION(page + 1, kPageBytes - sizeof(Page));
    return page;
  }

  bool hasRoom(size_t size) const { return vacancies || fresh + size <= kPageBytes; }

  void join(Page*& first) {
    previous = nullptr;
    next = std::exchange(first, this);
    if (next) next->previous = this;
  }

  void leave(Page*& first) const {
    (previous ? previous->next : first) = next;
    if (next) next->previous = previous;
  }
};

NodePool::~NodePool() {
  for (Page* page : open_) {
    while (page) std::free(std::exchange(page, page->next));
  }
}

void* NodePool::take(size_t size) {
  if (size > kLargestPooled) return ::operator new(size);
  Page*& first = open_[size / kStep];
  if (!first) Page::make()->join(first);
  Page& page = *first;
  void* node = page.vacancies;
  if (!node) node = reinterpret_cast<char*>(&page) + std::exchange(page.fresh, page.fresh + size);
  ASAN_UNPOISON_MEMORY_REGION(node, size);
  if (page.vacancies) page.vacancies = page.vacancies->next;
  ++page.nodes;
  if (!page.hasRoom(size)) page.leave(first);
  return node;
}

void NodePool::giveBack(void* node, size_t size) {
  if (size > kLargestPooled) return ::operator delete(node);
  Page*& first = open_[size / kStep];
  const size_t offset = reinterpret_cast<uintptr_t>(node) % kPageSpacing;
  auto* page = reinterpret_cast<Page*>(static_cast<char*>(node) - offset);
  if (!page->hasRoom(size)) page->join(first);
  page->vacancies = new (node) Vacancy{page->vacancies};
  ASAN_POISON_MEMORY_REGION(node, size);
  // The only open page stays, or a node that comes and goes would take a page with it each time.
  if (--page->nodes > 0 || (!page->previous && !page->next)) return;
  page->leave(first);
  std::free(page);
}

}  // namespace kvlab
