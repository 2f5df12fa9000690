#include "codegen/code_space.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "codegen/access_stubs.h"

namespace i6::internal {
namespace {

constexpr int32_t page_size = 4096;
constexpr uint32_t code_alignment = 32;

}  // namespace

CodeSpace* CodeSpace::of(Isolate& isolate) {
  if (!can_generate_code || isolate.flags.jitless) return nullptr;
  auto& space = isolate.service<CodeSpace>(Service::CodeSpace);
  return space.is_usable_ ? &space : nullptr;
}

CodeSpace::CodeSpace(Isolate& isolate) : isolate_(isolate) {
  if (isolate.flags.perf_basic_prof)
    perf_map_ = std::fopen(fmt::format("/tmp/perf-{}.map", getpid()).c_str(), "a");
  const AssembledCode assembled = generate_routines(routines_);
  is_usable_ = write(allocate(static_cast<uint32_t>(assembled.bytes.size())), assembled, "shared routines");
  if (!is_usable_) return;
  isolate.upper.enter_code =
      reinterpret_cast<decltype(isolate.upper.enter_code)>(isolate.at<std::byte>(routines_.enter_function));
  isolate.upper.attach_stub = attach_stub;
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
  const int32_t first_page = start & -page_size;
  const int32_t end_page = (start + size + page_size - 1) & -page_size;
  auto* pages = isolate_.at<std::byte>(first_page);
  if (first_page < executable_end_)
    I6_CHECK(mprotect(pages, end_page - first_page, PROT_READ | PROT_WRITE) == 0);
  executable_end_ = std::max(executable_end_, end_page);
  auto* bytes = isolate_.at<uint8_t>(start);
  std::ranges::copy(assembled.bytes, bytes);
  for (const Relocation& relocation : assembled.relocations) {
    const int32_t distance =
        relocation.target - (start + static_cast<int32_t>(relocation.position + sizeof(int32_t)));
    std::memcpy(bytes + relocation.position, &distance, sizeof(distance));
  }
  if (perf_map_ != nullptr) {
    fmt::print(perf_map_, "{:x} {:x} {}\n", reinterpret_cast<uintptr_t>(bytes), size, name);
    std::fflush(perf_map_);
  }
  return mprotect(pages, end_page - first_page, PROT_READ | PROT_EXEC) == 0;
}

Code* CodeSpace::install(const AssembledCode& assembled, Code::Kind kind, std::string_view name) {
  Code* code = Code::create(isolate_, kind);
  return install(code, assembled, name) ? code : nullptr;
}

bool CodeSpace::install(Code* code, const AssembledCode& assembled, std::string_view name) {
  code->size = static_cast<uint32_t>(assembled.bytes.size());
  code->start = allocate(code->size);
  if (code->start == 0) return false;
  I6_CHECK(write(code->start, assembled, name));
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

void CodeSpace::print(const Code* code, std::string_view title, std::span<const CodeComment> comments) const {
  fmt::print("--- {}, {} bytes ---\n", title, code->size);
  print_machine_code({isolate_.at<uint8_t>(code->start), code->size}, comments);
}

Value CodeSpace::enter(int32_t entry, JSFunction* function, const void* values, uint32_t argument_count,
                       Value new_target) const {
  using Trampoline = Value (*)(Isolate&, JSFunction*, const void*, uint32_t, Value, int32_t);
  return reinterpret_cast<Trampoline>(isolate_.at<std::byte>(routines_.enter_at))(
      isolate_, function, values, argument_count, new_target, entry);
}

}  // namespace i6::internal
