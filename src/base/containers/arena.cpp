#include "base/containers/arena.h"

#include <malloc.h>

#include <algorithm>

namespace i6::internal {

struct Arena::Chunk {
  Chunk* previous;
  size_t capacity;

  std::byte* begin() { return reinterpret_cast<std::byte*>(this + 1); }
};

Arena::~Arena() {
  // malloc would keep the pages of so many small chunks, and the next work this large may never come.
  constexpr size_t exceptional_size = size_t{4} << 20;
  const bool was_exceptional = size_ > exceptional_size;
  rewind({});
  operator delete(spare_);
  if (was_exceptional) malloc_trim(0);
}

void Arena::grow(size_t size) {
  Chunk* chunk = nullptr;
  if (spare_ != nullptr && spare_->capacity >= size) {
    chunk = std::exchange(spare_, nullptr);
  } else {
    const size_t capacity = std::max(size, std::clamp<size_t>(size_, 4000, 64000));
    chunk = static_cast<Chunk*>(operator new(sizeof(Chunk) + capacity));
    chunk->capacity = capacity;
  }
  chunk->previous = std::exchange(chunk_, chunk);
  size_ += chunk->capacity;
  top_ = chunk->begin();
  end_ = top_ + chunk->capacity;
  address_sanitizer::poison(top_, chunk->capacity);
}

void Arena::rewind(Mark mark) {
  while (chunk_ != mark.chunk) {
    size_ -= chunk_->capacity;
    operator delete(spare_);
    spare_ = std::exchange(chunk_, chunk_->previous);
    address_sanitizer::poison(spare_->begin(), spare_->capacity);
  }
  top_ = mark.top;
  end_ = chunk_ != nullptr ? chunk_->begin() + chunk_->capacity : nullptr;
  address_sanitizer::poison(top_, end_ - top_);
}

}  // namespace i6::internal
