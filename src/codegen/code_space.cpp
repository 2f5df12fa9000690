#include "codegen/code_space.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "codegen/access_stubs.h"

namespace i6::internal {
namespace {

constexpr uint32_t page_size = 4096;
constexpr auto signed_page_size = static_cast<int32_t>(page_size);
constexpr int32_t expected_batch_size = 64 << 10;
constexpr size_t max_pooled_size = size_t{4} * cage::megabyte;

uint32_t round_up_to_page(size_t size) { return static_cast<uint32_t>(size + page_size - 1) & -page_size; }

}  // namespace

CodeSpace* CodeSpace::of(Isolate& isolate) {
  if (isolate.flags.jitless) return nullptr;
  auto& space = isolate.service<CodeSpace>(Service::CodeSpace);
  if (I6_UNLIKELY(space.state_ == State::Empty)) space.start_afresh();
  return space.state_ == State::Usable ? &space : nullptr;
}

CodeSpace::CodeSpace(Isolate& isolate) : isolate_(isolate) {
  if (!isolate.flags.perf_basic_prof) return;
  const std::string path = fmt::format("/tmp/perf-{}.map", getpid());
  perf_map_ = std::fopen(path.c_str(), "a");
  if (perf_map_ == nullptr) std::perror(path.c_str());
}

void CodeSpace::start_afresh() {
  state_ = State::Denied;
  isolate_.lease.code_image = 0;
  const AssembledCode assembled = generate_routines(routines_);
  if (write(allocate(static_cast<uint32_t>(assembled.bytes.size())), assembled, "shared routines")) open();
}

void CodeSpace::open() {
  state_ = State::Usable;
  isolate_.upper.enter_code =
      reinterpret_cast<decltype(isolate_.upper.enter_code)>(isolate_.at<std::byte>(routines_.enter_function));
  isolate_.upper.attach_stub = attach_stub;
}

CodeImage CodeSpace::save(Isolate& isolate, ImageWriter& writer) {
  const CodeSpace* space = isolate.has_service(Service::CodeSpace) ? of(isolate) : nullptr;
  if (space == nullptr) return {};
  const std::span bytes(isolate.at<std::byte>(cage::code_offset), isolate.at<std::byte>(space->top_));
  return {writer.append(bytes), space->routines_};
}

bool CodeSpace::restore(Isolate& isolate, const ImageFile& file, const CodeImage& image) {
  if (image.bytes.size == 0) return true;
  auto& space = isolate.service<CodeSpace>(Service::CodeSpace);
  if (isolate.flags.jitless || !space.load(file, image.bytes)) return false;
  space.routines_ = image.routines;
  space.allocate(round_up_to_page(image.bytes.size));
  isolate.count_external(image.bytes.size);
  space.open();
  return true;
}

bool CodeSpace::load(const ImageFile& file, Section bytes) {
  cage::Lease& lease = isolate_.lease;
  if (lease.code_image == file.identity()) return true;
  lease.code_image = 0;
  auto* start = isolate_.at<std::byte>(cage::code_offset);
  if (bytes.size > max_pooled_size && file.map(bytes, start, PROT_READ | PROT_WRITE)) {
    lease.is_reusable = false;
    if (protect(cage::code_offset, bytes.size, PROT_READ | PROT_EXEC)) return true;
    cage::reset(start, bytes.size);  // The file system forbids running code.
  }
  if (!protect(cage::code_offset, bytes.size, PROT_READ | PROT_WRITE)) return false;
  std::ranges::copy(file.view(bytes), start);
  if (!protect(cage::code_offset, bytes.size, PROT_READ | PROT_EXEC)) return false;
  lease.code_image = file.identity();
  return true;
}

bool CodeSpace::protect(int32_t start, size_t size, int protection) {
  const uint32_t begin = (start - cage::code_offset) & -page_size;
  const uint32_t end = round_up_to_page(start - cage::code_offset + size);
  if (end > max_pooled_size) isolate_.lease.is_reusable = false;
  return mprotect(isolate_.at<std::byte>(cage::code_offset) + begin, end - begin, protection) == 0;
}

CodeSpace::~CodeSpace() {
  if (perf_map_ != nullptr) std::fclose(perf_map_);
}

bool CodeSpace::wants_names() const {
  const Flags& flags = isolate_.flags;
  return flags.perf_basic_prof || flags.log_ic || flags.print_code || flags.print_opt_code;
}

int32_t CodeSpace::allocate(uint32_t size) {
  size = (size + code_alignment - 1) & ~(code_alignment - 1);
  int32_t start = top_;
  if (const auto run = free_runs_.lower_bound(size); run != free_runs_.end()) {
    start = run->second;
    if (run->first > size) free_runs_.emplace(run->first - size, start + size);
    free_runs_.erase(run);
  } else if (size <= static_cast<uint32_t>(cage::code_offset + cage::code_size - top_)) {
    top_ += static_cast<int32_t>(size);
  } else {
    return 0;
  }
  allocations_.emplace(start, Allocation{size});
  return start;
}

// Everything between the neighbouring allocations is free, so the runs on both sides join this one.
void CodeSpace::free(int32_t start) {
  auto entry = allocations_.find(start);
  if (!entry->second.logged_name.empty()) fmt::print("[ic] stub freed: {}\n", entry->second.logged_name);
  const int32_t end = start + static_cast<int32_t>(entry->second.size);
  isolate_.release_external(entry->second.size);
  entry = allocations_.erase(entry);
  const auto forget = [&](int32_t from, int32_t to) {
    const auto [first, last] = free_runs_.equal_range(to - from);
    if (from != to)
      free_runs_.erase(std::find_if(first, last, [&](const auto& run) { return run.second == from; }));
  };
  const int32_t begin = std::prev(entry)->first + static_cast<int32_t>(std::prev(entry)->second.size);
  forget(begin, start);
  if (entry == allocations_.end()) {
    top_ = begin;
    return;
  }
  forget(end, entry->first);
  free_runs_.emplace(entry->first - begin, begin);
}

bool CodeSpace::write(int32_t start, const AssembledCode& assembled, std::string_view name) {
  const auto size = static_cast<int32_t>(assembled.bytes.size());
  if (!make_writable(start, size)) return false;
  auto* bytes = isolate_.at<uint8_t>(start);
  std::ranges::copy(assembled.bytes, bytes);
  for (const Relocation relocation : assembled.relocations) relocate(bytes, start, relocation);
  if (perf_map_ != nullptr) {
    fmt::print(perf_map_, "{:x} {:x} {}\n", reinterpret_cast<uintptr_t>(bytes), size, name);
    std::fflush(perf_map_);
  }
  return open_batches_ != 0 || make_executable();
}

bool CodeSpace::make_writable(int32_t start, int32_t size) {
  if (start >= writable_begin_ && start + size <= writable_end_) return true;
  make_executable();
  // The rest of a batch is likely to follow.
  const int32_t wanted = open_batches_ == 0 ? size : std::max(size, expected_batch_size);
  const int32_t length = std::min(wanted, cage::code_offset + cage::code_size - start);
  if (!protect(start, length, PROT_READ | PROT_WRITE)) return false;
  writable_begin_ = start & -signed_page_size;
  writable_end_ = (start + length + signed_page_size - 1) & -signed_page_size;
  return true;
}

// Fails only for the first code of a space, where the system denies executable memory.
bool CodeSpace::make_executable() {
  const int32_t begin = std::exchange(writable_begin_, 0);
  const int32_t end = std::exchange(writable_end_, 0);
  if (begin == end || protect(begin, end - begin, PROT_READ | PROT_EXEC)) return true;
  if (state_ != State::Usable) return false;
  // Running code may share these pages. They are tried one by one, which joins mappings where a system that
  // has run out of them could not split one.
  for (int32_t page = begin; page < end; page += page_size)
    I6_CHECK(protect(page, page_size, PROT_READ | PROT_EXEC));
  return true;
}

CodeSpace::Batch::Batch(Isolate& isolate) : space_(of(isolate)), no_script_(isolate) {
  if (space_ != nullptr) ++space_->open_batches_;
}

CodeSpace::Batch::~Batch() {
  if (space_ != nullptr && --space_->open_batches_ == 0) space_->make_executable();
}

Code* CodeSpace::install(const AssembledCode& assembled, Code::Kind kind, std::string_view name) {
  Code* code = Code::create(isolate_, kind);
  return install(code, assembled, name) ? code : nullptr;
}

bool CodeSpace::install(Code* code, const AssembledCode& assembled, std::string_view name) {
  code->size = static_cast<uint32_t>(assembled.bytes.size());
  code->start = allocate(code->size);
  if (code->start == 0) return false;
  isolate_.count_external(allocations_.at(code->start).size);
  if (!write(code->start, assembled, name)) {
    free(std::exchange(code->start, 0));
    return false;
  }
  if (code->kind == Code::Kind::Stub && isolate_.flags.log_ic) {
    allocations_.at(code->start).logged_name = name;
    fmt::print("[ic] stub made: {}, {} bytes\n", name, code->size);
  }
  const auto release = [](Heap& heap, void* start) {
    auto& isolate = static_cast<Isolate&>(heap);
    if (isolate.has_service(Service::CodeSpace))
      of(isolate)->free(static_cast<int32_t>(reinterpret_cast<intptr_t>(start)));
  };
  isolate_.add_finalizer(code, release, reinterpret_cast<void*>(intptr_t{code->start}));
  return true;
}

void CodeSpace::print(const Code* code, std::string_view title, std::span<const CodeComment> comments,
                      uint32_t data_size) const {
  fmt::print("--- {}, {} bytes ---\n", title, code->size);
  print_machine_code({isolate_.at<uint8_t>(code->start), code->size - data_size}, comments);
}

Value CodeSpace::enter(int32_t entry, JSFunction* function, const void* values, uint32_t argument_count,
                       Value new_target) const {
  using Trampoline = Value (*)(Isolate&, JSFunction*, const void*, uint32_t, Value, int32_t);
  return reinterpret_cast<Trampoline>(isolate_.at<std::byte>(routines_.enter_at))(
      isolate_, function, values, argument_count, new_target, entry);
}

}  // namespace i6::internal
