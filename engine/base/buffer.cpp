#include "base/buffer.hpp"

#include <cstring>
#include <new>
#include <utility>

namespace kvlab {

Buffer::Buffer(Bytes bytes) { std::ranges::copy(bytes, splice(0, 0, bytes.size())); }

Buffer& Buffer::operator=(Buffer&& other) noexcept {
  data_ = std::move(other.data_);
  size_ = std::exchange(other.size_, 0);
  return *this;
}

char* Buffer::splice(size_t offset, size_t removed, size_t added) {
  const size_t tail = size_ - offset - removed;
  const size_t size = size_ - removed + added;
  if (added > removed) reallocate(size);
  if (tail > 0 && added != removed) std::memmove(data() + offset + added, data() + offset + removed, tail);
  if (added < removed) reallocate(size);
  size_ = size;
  return data() + offset;
}

void Buffer::reallocate(size_t size) {
  char* old = data_.release();
  char* resized = static_cast<char*>(std::realloc(old, std::max<size_t>(size, 1)));
  data_.reset(resized ? resized : old);
  if (!resized) throw std::bad_alloc();
}

}  // namespace kvlab
