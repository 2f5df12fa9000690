#include "runtime/buffers/buffers.h"

#include <algorithm>
#include <unordered_map>
#include <utility>
#include <vector>

#include "objects/long_work.h"
#include "objects/weak_list.h"
#include "runtime/buffers/buffer_transfer.h"
#include "runtime/errors/errors.h"
#include "runtime/realms/factory.h"

namespace i6::internal {
namespace {

constexpr uint64_t max_fast_length = INT32_MAX;
// What a store takes besides its bytes: its header, its finalizer and the allocator's own words.
constexpr size_t store_overhead = 192;

Thrown throw_allocation_failed(Isolate& isolate) {
  return throw_range_error(isolate, "Array buffer allocation failed");
}

// A shared store counts once in each isolate that has any buffer on it, at the length that it last saw.
class SharedStores {
 public:
  explicit SharedStores(Isolate& isolate) : isolate_(isolate) {}
  static SharedStores& of(Heap& heap) {
    return static_cast<Isolate&>(heap).service<SharedStores>(Service::SharedStores);
  }

  void add_buffer(const BackingStore* store) {
    // The account and the list of waiters take about as much again.
    if (++accounts_[store].buffers == 1) isolate_.count_external(store_overhead);
    update(store);
  }
  void update(const BackingStore* store) {
    const size_t length = store->byte_length();
    isolate_.count_external(length - std::exchange(accounts_[store].bytes, length));
  }
  void remove_buffer(const BackingStore* store) {
    const auto account = accounts_.find(store);
    if (--account->second.buffers != 0) return;
    isolate_.release_external(account->second.bytes + store_overhead);
    accounts_.erase(account);
  }

 private:
  struct Account {
    size_t buffers = 0;
    size_t bytes = 0;
  };

  Isolate& isolate_;
  std::unordered_map<const BackingStore*, Account> accounts_;
};

// Stores die in thousands at each scavenge, which `malloc` is slow to take back and hand out again.
class SpareStores {
 public:
  explicit SpareStores(Isolate& /*isolate*/) {}
  SpareStores(const SpareStores&) = delete;
  SpareStores& operator=(const SpareStores&) = delete;
  ~SpareStores() { clear(); }

  void clear() {
    for (BackingStore* store : std::exchange(stores_, {})) store->release();
  }

  // Returns whether it has taken over the store.
  static bool offer(Isolate& isolate, BackingStore* store) {
    if (!store->can_be_reused() || !isolate.has_service(Service::SpareStores)) return false;
    std::vector<BackingStore*>& stores = of(isolate);
    if (stores.size() == max_count) return false;
    stores.push_back(store);
    return true;
  }

  // Null if there is none.
  static BackingStore* take(Isolate& isolate, size_t byte_length) {
    std::vector<BackingStore*>& stores = of(isolate);
    if (stores.empty()) return nullptr;
    BackingStore* store = stores.back();
    stores.pop_back();
    store->reuse(byte_length);
    // A store has left the processor's cache since it died.
    constexpr size_t lookahead = 4;
    if (stores.size() >= lookahead) {
      const BackingStore* upcoming = stores[stores.size() - lookahead];
      __builtin_prefetch(upcoming);
      __builtin_prefetch(upcoming + 1);
    }
    return store;
  }

 private:
  static constexpr size_t max_count = 65536;  // What dies in the largest young generation.

  static std::vector<BackingStore*>& of(Isolate& isolate) {
    return isolate.service<SpareStores>(Service::SpareStores).stores_;
  }

  std::vector<BackingStore*> stores_;
};

// An unshared store counts toward its heap's limit with its current length.
void release_store(Heap& heap, void* data) {
  auto* store = static_cast<BackingStore*>(data);
  heap.release_external(store_overhead + (store->is_shared() ? 0 : store->counted_bytes()));
  if (store->is_shared() && static_cast<Isolate&>(heap).has_service(Service::SharedStores))
    SharedStores::of(heap).remove_buffer(store);
  if (!SpareStores::offer(static_cast<Isolate&>(heap), store)) store->release();
}

// Counts so much more for as long as the buffer lives.
void charge_to(JSArrayBuffer* buffer, size_t bytes) {
  buffer->heap().count_external(bytes);
  buffer->heap().add_finalizer(
      buffer, [](Heap& heap, void* data) { heap.release_external(reinterpret_cast<uintptr_t>(data)); },
      reinterpret_cast<void*>(bytes));
}

// `uncounted` is what the heap has not been told of yet, beyond the store's overhead.
I6_INLINE void attach_store(JSArrayBuffer* buffer, BackingStore* store, size_t uncounted) {
  buffer->store = store;
  buffer->data = store->data();
  buffer->heap().add_finalizer(buffer, release_store, store);
  buffer->heap().count_external(store_overhead + uncounted);
}

// So few bytes need not be asked for: like a small cell, they end the script at its next poll if they pass
// the limit.
I6_INLINE bool reuse_store(Isolate& isolate, JSArrayBuffer* buffer, size_t byte_length) {
  BackingStore* store = SpareStores::take(isolate, byte_length);
  if (store != nullptr) attach_store(buffer, store, byte_length);
  return store != nullptr;
}

// Only a major collection clears a buffer's weak references, so each view that it lists gets promoted. A
// buffer that has had many views therefore lists no more. It finds the later ones by their finalizers, which
// the collector keeps track of without keeping them alive.
constexpr size_t unlisted_view_overhead = 24;

bool has_unlisted_views(const JSArrayBuffer* buffer) { return buffer->listed_view_count == UINT8_MAX; }

void release_unlisted_view(Heap& heap, void* /*store*/) { heap.release_external(unlisted_view_overhead); }

void add_unlisted_view(const JSArrayBuffer* buffer, JSArrayBufferView* view) {
  view->heap().add_finalizer(view, release_unlisted_view, buffer->store.get());
  view->heap().count_external(unlisted_view_overhead);
}

void add_view(JSArrayBuffer* buffer, JSArrayBufferView* view) {
  if (has_unlisted_views(buffer)) return add_unlisted_view(buffer, view);
  ++buffer->listed_view_count;
  // Most buffers have one view, which needs no list.
  if (buffer->views->is_zero() || buffer->views->is_cleared()) {
    buffer->views = Value(view).weak();
    return;
  }
  if (buffer->views->is_weak())
    buffer->views = WeakList::add(Value(), buffer->views->strong().as<Cell>(buffer->heap()));
  buffer->views = WeakList::add(buffer->views, view);
}

void mark_detached(JSArrayBuffer* buffer) {
  const Value views = buffer->views;
  const auto disable = [](JSArrayBufferView* view) { view->fast_length = 0; };
  if (views.is_live_weak()) disable(views.strong().as<JSArrayBufferView>(buffer->heap()));
  if (!views.is_weak()) WeakList::for_each<JSArrayBufferView>(buffer->heap(), views, disable);
  if (has_unlisted_views(buffer)) {
    for (Cell* view : buffer->heap().cells_with_finalizer(release_unlisted_view, buffer->store.get()))
      disable(static_cast<JSArrayBufferView*>(view));
  }
  buffer->views = Value();
  buffer->data = buffer->store.get()->data();
  buffer->is_detached = true;
  invalidate_dependents(buffer->dependents);
}

// A store whose bytes count toward the heap limit already.
Completion<BackingStore*> create_counted_store(Isolate& isolate, size_t byte_length,
                                               std::optional<size_t> max_byte_length, Sharing sharing) {
  if (!isolate.reserve_external(byte_length)) return Thrown{};
  BackingStore* store = BackingStore::create(byte_length, max_byte_length, sharing);
  if (I6_LIKELY(store != nullptr)) return store;
  isolate.release_external(byte_length);
  return throw_allocation_failed(isolate);
}

Completion<BackingStore*> copy_and_detach(Isolate& isolate, JSArrayBuffer* buffer) {
  const size_t length = byte_length_of(buffer);
  BackingStore* copy = TRY(create_counted_store(isolate, length, std::nullopt, Sharing::Unshared));
  if (move_in_chunks(isolate, copy->data(), buffer->data.get(), length).threw()) {
    isolate.release_external(length);
    copy->release();
    return Thrown{};
  }
  detach_array_buffer(buffer);
  return copy;
}

// Detaches the buffer, and returns a store with its bytes, which count toward the heap limit. The host's own
// bytes are copied: it can take them back only through the one buffer that it lent them to.
Completion<BackingStore*> extract_bytes(Isolate& isolate, JSArrayBuffer* buffer) {
  I6_ASSERT(!buffer->is_shared);
  if (buffer->store.get()->is_borrowed()) return copy_and_detach(isolate, buffer);
  BackingStore* store = buffer->store.get()->take();
  if (store == nullptr) return throw_allocation_failed(isolate);
  mark_detached(buffer);
  return store;
}

Completion<bool> grow_shared_buffer(Isolate& isolate, JSArrayBuffer* buffer, uint64_t byte_length) {
  BackingStore* store = buffer->store.get();
  TRY(require_room(isolate, byte_length - std::min(byte_length, byte_length_of(buffer))));
  const bool has_grown = store->grow(byte_length);
  SharedStores::of(isolate).update(store);
  return has_grown;
}

}  // namespace

void adopt_store(JSArrayBuffer* buffer, BackingStore* store) {
  attach_store(buffer, store, 0);
  buffer->is_shared = store->is_shared();
  buffer->is_resizable = store->is_resizable();
  if (store->is_shared()) SharedStores::of(buffer->heap()).add_buffer(store);
  if (store->is_resizable()) charge_to(buffer, store->max_spare_bytes());
}

void free_spare_stores(Isolate& isolate) {
  if (isolate.has_service(Service::SpareStores)) isolate.service<SpareStores>(Service::SpareStores).clear();
}

void adopt_new_store(JSArrayBuffer* buffer, BackingStore* store) {
  if (store->is_shared()) buffer->heap().release_external(store->byte_length());
  adopt_store(buffer, store);
}

Completion<JSArrayBuffer*> borrow_array_buffer(Isolate& isolate, std::span<uint8_t> bytes,
                                               std::shared_ptr<void> owner) {
  auto* buffer = create_object<JSArrayBuffer>(isolate, Intrinsic::ArrayBufferPrototype);
  BackingStore* store =
      bytes.size() > JSArrayBuffer::max_byte_length ? nullptr : BackingStore::borrow(bytes, std::move(owner));
  if (store == nullptr) return throw_allocation_failed(isolate);
  adopt_store(buffer, store);
  return buffer;
}

Completion<JSArrayBuffer*> create_array_buffer(Isolate& isolate, uint64_t byte_length,
                                               std::optional<uint64_t> max_byte_length, Sharing sharing,
                                               Value new_target) {
  const uint64_t room = max_byte_length.value_or(byte_length);
  if (byte_length > room) return throw_range_error(isolate, "Invalid array buffer max length");
  const Intrinsic prototype =
      sharing == Sharing::Shared ? Intrinsic::SharedArrayBufferPrototype : Intrinsic::ArrayBufferPrototype;
  JSArrayBuffer* buffer = new_target.is_undefined()
                              ? create_object<JSArrayBuffer>(isolate, prototype)
                              : TRY(create_from_constructor<JSArrayBuffer>(isolate, new_target, prototype));
  if (room <= BackingStore::small_room && !max_byte_length && sharing == Sharing::Unshared &&
      reuse_store(isolate, buffer, byte_length))
    return buffer;
  if (room > JSArrayBuffer::max_byte_length) return throw_allocation_failed(isolate);
  adopt_new_store(buffer, TRY(create_counted_store(isolate, byte_length, max_byte_length, sharing)));
  return buffer;
}

JSArrayBuffer* wrap_shared_store(Isolate& isolate, BackingStore* store) {
  I6_ASSERT(store->is_shared());
  auto* buffer = create_object<JSArrayBuffer>(isolate, Intrinsic::SharedArrayBufferPrototype);
  store->retain();
  adopt_store(buffer, store);
  return buffer;
}

void detach_array_buffer(JSArrayBuffer* buffer) {
  I6_ASSERT(!buffer->is_shared);
  buffer->heap().release_external(buffer->store.get()->counted_bytes());
  buffer->store.get()->clear();
  mark_detached(buffer);
}

Completion<JSArrayBuffer*> move_array_buffer(Isolate& isolate, JSArrayBuffer* buffer) {
  auto* heir = create_object<JSArrayBuffer>(isolate, Intrinsic::ArrayBufferPrototype);
  adopt_store(heir, TRY(extract_bytes(isolate, buffer)));
  return heir;
}

Completion<BackingStore*> take_store(Isolate& isolate, JSArrayBuffer* buffer) {
  BackingStore* store = TRY(extract_bytes(isolate, buffer));
  isolate.release_external(store->counted_bytes());
  return store;
}

Completion<JSArrayBuffer*> wrap_taken_store(Isolate& isolate, BackingStore* store) {
  if (!isolate.reserve_external(store->counted_bytes())) return Thrown{};
  auto* buffer = create_object<JSArrayBuffer>(isolate, Intrinsic::ArrayBufferPrototype);
  store->retain();
  adopt_store(buffer, store);
  return buffer;
}

Completion<bool> resize_array_buffer(Isolate& isolate, JSArrayBuffer* buffer, uint64_t byte_length) {
  I6_ASSERT(buffer->is_resizable && !buffer->is_detached);
  if (buffer->is_shared) return grow_shared_buffer(isolate, buffer, byte_length);
  const uint64_t old_length = byte_length_of(buffer);
  if (byte_length < old_length) {
    isolate.release_external(old_length - byte_length);
  } else if (!isolate.reserve_external(byte_length - old_length)) {
    return Thrown{};
  }
  buffer->store.get()->resize(byte_length);
  return true;
}

bool is_out_of_bounds(const JSArrayBufferView* view) {
  const uint64_t bytes = view->tracks_length ? 0 : view->fixed_length * element_size_of(view);
  return view->buffer->is_detached || view->byte_offset + bytes > byte_length_of(view->buffer);
}

uint64_t compute_view_length(const JSArrayBufferView* view) {
  if (is_out_of_bounds(view)) return 0;
  if (!view->tracks_length) return view->fixed_length;
  return (byte_length_of(view->buffer) - view->byte_offset) / element_size_of(view);
}

void attach_view(JSArrayBufferView* view, JSArrayBuffer* buffer, uint64_t byte_offset,
                 std::optional<uint64_t> length) {
  I6_ASSERT(view->buffer == nullptr && byte_offset % element_size_of(view) == 0);
  view->buffer = buffer;
  view->data = buffer->data + byte_offset;
  view->byte_offset = byte_offset;
  view->fixed_length = length.value_or(0);
  view->tracks_length = !length.has_value();
  if (buffer->is_resizable && !buffer->is_shared) return;
  const uint64_t certain_length = length && !is_out_of_bounds(view) ? *length : compute_view_length(view);
  // `view_length` takes a fast length for the whole of a fixed one.
  view->fast_length = certain_length <= max_fast_length ? static_cast<uint32_t>(certain_length) : 0;
  if (!buffer->is_shared) add_view(buffer, view);
}

void restore_view(JSArrayBufferView* view) {
  view->data = view->buffer->data + view->byte_offset;
  if (has_unlisted_views(view->buffer)) add_unlisted_view(view->buffer, view);
}

Completion<JSTypedArray*> allocate_typed_array(Isolate& isolate, ElementsKind kind, Value new_target) {
  InstanceSpec instances = instance_spec<JSTypedArray>();
  instances.elements_kind = kind;
  const Map* map =
      new_target.is_undefined()
          ? isolate.realm()->instance_map(typed_array_prototype(kind), instances)
          : TRY(map_from_constructor(isolate, new_target, typed_array_prototype(kind), instances));
  return static_cast<JSTypedArray*>(JSObject::create(isolate, map));
}

[[gnu::flatten]] Completion<void> attach_new_buffer(Isolate& isolate, JSTypedArray* array, uint64_t length) {
  if (length > JSArrayBuffer::max_byte_length)
    return throw_range_error(isolate, invalid_typed_array_length, length);
  attach_view(array, TRY(create_array_buffer(isolate, length * element_size_of(array))), 0, length);
  return {};
}

Completion<JSTypedArray*> create_typed_array(Isolate& isolate, ElementsKind kind, uint64_t length) {
  JSTypedArray* array = TRY(allocate_typed_array(isolate, kind));
  TRY(attach_new_buffer(isolate, array, length));
  return array;
}

Completion<uint64_t> validated_length(Isolate& isolate, const JSTypedArray* array, const char* method_name) {
  const uint64_t length = view_length(array);
  if (length == 0 && is_out_of_bounds(array)) return throw_type_error(isolate, unusable_view, method_name);
  return length;
}

}  // namespace i6::internal
