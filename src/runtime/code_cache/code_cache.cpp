#include "runtime/code_cache/code_cache.h"

#include <utility>

#include "base/system/checksum.h"
#include "objects/long_work.h"
#include "objects/weak_list.h"
#include "runtime/code_cache/compilations.h"
#include "runtime/code_cache/entry.h"
#include "runtime/modules/description.h"

namespace i6::internal {

// What the functions of one source share.
struct CachedCode : Record {
  Field<ByteArray> key_bytes;
  // Sections of the entry. Each is null if it is empty, or if there was no entry.
  Field<ByteArray> functions;
  Field<ByteArray> hints;

  const CacheKey& key() const { return key_bytes->view<CacheKey>()[0]; }
};

namespace {

// The cache should not be what makes a script run out of memory. It leaves alone an entry that needs more
// than this part of the free heap. What it records is bounded likewise, and does not count toward the limit.
constexpr size_t room_divisor = 8;
// An entry is written again once it would grow by this part. The parser is cheaper for less.
constexpr size_t growth_divisor = 32;

using WordsByPosition = std::map<uint32_t, std::vector<uint32_t>>;

// What has been compiled of one source since it was last saved.
struct Recording {
  // These three are empty if the top level came from the cache.
  std::vector<uint32_t> top_level;
  std::vector<uint32_t> module_description;
  std::vector<uint32_t> summaries;
  WordsByPosition functions;
  WordsByPosition hints;  // Empty until it is saved.
};

struct CodeCache {
  explicit CodeCache(Isolate& /*isolate*/) {}

  CodeStore* store = nullptr;
  HintHooks hint_hooks;
  size_t length_to_pass_over = 0;
  std::map<CacheKey, Recording> recordings;
  size_t recorded_bytes = 0;
};

CodeCache& cache_of(Isolate& isolate) { return isolate.service<CodeCache>(Service::CodeCache); }

bool has_store(Isolate& isolate) {
  return isolate.has_service(Service::CodeCache) && cache_of(isolate).store != nullptr;
}

bool is_affordable(const Isolate& isolate, size_t bytes) { return bytes <= isolate.room() / room_divisor; }

// Counts a source toward the threshold, and returns whether that has been reached.
bool admit_source(Isolate& isolate, size_t length) {
  if (!has_store(isolate)) return false;
  size_t& rest = cache_of(isolate).length_to_pass_over;
  rest -= std::min(rest, length);
  return rest == 0 && Sha256::is_available();
}

Completion<CacheKey> compute_key(Isolate& isolate, Text source, ParseGoal goal) {
  static const uint64_t build = build_identity();
  const uint64_t circumstances[] = {build, static_cast<uint64_t>(goal), isolate.flags.allow_natives_syntax,
                                    source.is_latin1()};
  const std::span bytes = source.visit([](auto units) { return std::as_bytes(units); });
  Sha256 hash;
  hash.add(std::as_bytes(std::span(circumstances)));
  TRY(in_chunks(isolate, bytes.size(),
                [&](size_t begin, size_t end) { hash.add(bytes.subspan(begin, end - begin)); }));
  return hash.finish();
}

std::string to_hexadecimal(const CacheKey& key) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  text.reserve(key.size() * 2);
  for (const uint8_t byte : key) {
    text += digits[byte / digits.size()];
    text += digits[byte % digits.size()];
  }
  return text;
}

Words words_in(const ByteArray* array) { return array != nullptr ? array->view<uint32_t>() : Words(); }

// Null in place of an empty one.
Completion<ByteArray*> copy_to_heap(Heap& heap, Words words) {
  if (words.empty()) return nullptr;
  return ByteArray::try_of(heap, words);
}

Completion<CachedCode*> create_cached_code(Heap& heap, const CacheKey& key, const CacheEntry& entry) {
  auto* cached_code = Record::create<CachedCode>(heap, Generation::Old);
  cached_code->key_bytes = TRY(ByteArray::try_of(heap, std::span(key.data(), key.size())));
  cached_code->functions = TRY(copy_to_heap(heap, entry.functions));
  cached_code->hints = TRY(copy_to_heap(heap, entry.hints));
  return cached_code;
}

// Returns false, and counts nothing, if so many more words cannot be afforded.
bool count_recorded(Isolate& isolate, size_t word_count) {
  constexpr size_t bookkeeping_bytes = 256;
  const size_t bytes = (word_count * sizeof(uint32_t)) + bookkeeping_bytes;
  CodeCache& cache = cache_of(isolate);
  if (!is_affordable(isolate, cache.recorded_bytes + bytes)) return false;
  cache.recorded_bytes += bytes;
  return true;
}

std::map<CacheKey, Recording> take_recordings(Isolate& isolate) {
  CodeCache& cache = cache_of(isolate);
  cache.recorded_bytes = 0;
  return std::exchange(cache.recordings, {});
}

Completion<void> record_top_level(Isolate& isolate, const CacheKey& key, const CompiledSource& compiled) {
  std::vector<uint32_t> top_level = write_top_level(compiled.code, TRY(create_cached_code(isolate, key, {})));
  std::map<CacheKey, Recording>& recordings = cache_of(isolate).recordings;
  const auto known = recordings.find(key);
  if (known != recordings.end() && !known->second.top_level.empty()) return {};
  const Words summaries = words_in(parse_data_of(compiled.code)->summaries);
  if (!count_recorded(isolate, top_level.size() + compiled.module_description.size() + summaries.size()))
    return {};
  Recording& recording = recordings[key];
  recording.top_level = std::move(top_level);
  recording.module_description = compiled.module_description;
  recording.summaries.assign(summaries.begin(), summaries.end());
  return {};
}

Completion<void> parse_source(Isolate& isolate, Script* script, const SourceRequest& request,
                              CompiledSource& result) {
  const SyntaxTree* tree = request.head_start.tree;
  ParsedSource parsed = tree != nullptr ? ParsedSource(isolate, script, *tree)
                                        : ParsedSource(isolate, script, nullptr, {.goal = request.goal});
  result.code = TRY(parsed.compile_top_level(request.extra_flags));
  if (request.goal == ParseGoal::Module) result.module_description = describe_module(parsed.tree());
  return {};
}

// Returns false if the store has no entry that can be used.
Completion<bool> load_source(Isolate& isolate, Script* script, const CacheKey& key, uint32_t extra_flags,
                             CompiledSource& result) {
  const std::string_view bytes = TRY(cache_of(isolate).store->find(to_hexadecimal(key)));
  if (!is_affordable(isolate, bytes.size())) return false;
  std::vector<uint32_t> copy;
  const std::optional<CacheEntry> entry = CacheEntry::read(bytes, key, copy);
  if (!entry) return false;
  CachedCode* cached_code = TRY(create_cached_code(isolate, key, *entry));
  ByteArray* summaries = TRY(copy_to_heap(isolate, entry->summaries));
  result.code = TRY(read_top_level(isolate, entry->top_level, script, summaries, extra_flags, cached_code));
  result.module_description.assign(entry->module_description.begin(), entry->module_description.end());
  return true;
}

// Null unless the cache may have the function.
CachedCode* cached_code_of(const SharedFunction* function) {
  return function->parse_data->is_zero() ? nullptr : parse_data_of(function)->cached_code.get();
}

uint32_t position_of(const SharedFunction* function) { return parse_data_of(function)->position->to_count(); }

// Hints alone are no reason to write an entry again, so only sources with a recording get them.
void collect_hints(Isolate& isolate) {
  CodeCache& cache = cache_of(isolate);
  if (cache.recordings.empty()) return;
  WeakList::for_each<Bytecode>(isolate, root(isolate, Root::Bytecodes), [&](const Bytecode* bytecode) {
    const SharedFunction* function = bytecode->function;
    if (function == nullptr || function->bytecode != bytecode || cached_code_of(function) == nullptr) return;
    std::vector<uint32_t> hints = cache.hint_hooks.collect(function);
    if (hints.empty()) return;
    const auto found = cache.recordings.find(cached_code_of(function)->key());
    if (found != cache.recordings.end()) found->second.hints[position_of(function)] = std::move(hints);
  });
}

std::vector<uint32_t> updated_table(Words table, const WordsByPosition& changes) {
  FunctionTable::Items items = FunctionTable(table).all();
  for (const auto& [position, words] : changes) items[position] = words;
  return FunctionTable::write(items);
}

bool is_worth_adding(const Recording& recording, size_t stored_bytes) {
  size_t word_count = recording.top_level.size();
  for (const auto& [position, compilation] : recording.functions) word_count += compilation.size();
  return word_count * sizeof(uint32_t) >= stored_bytes / growth_divisor;
}

// What the store has by now is kept, which may be more than when the source was compiled.
Completion<void> save_recording(CodeStore& store, const CacheKey& key, const Recording& recording) {
  const std::string name = to_hexadecimal(key);
  const std::string_view stored = TRY(store.find(name));
  const bool has_top_level = !recording.top_level.empty();
  if (!has_top_level && !is_worth_adding(recording, stored.size())) return {};
  std::vector<uint32_t> copy;
  std::optional<CacheEntry> entry = CacheEntry::read(stored, key, copy);
  if (!entry && !has_top_level) return {};
  if (!entry) entry = CacheEntry{recording.top_level, recording.module_description, recording.summaries};

  const std::vector<uint32_t> functions = updated_table(entry->functions, recording.functions);
  const std::vector<uint32_t> hints = updated_table(entry->hints, recording.hints);
  entry->functions = functions;
  entry->hints = hints;
  const std::vector<uint32_t> words = entry->write(key);
  return store.store(name, {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint32_t)});
}

}  // namespace

void set_code_store(Isolate& isolate, CodeStore* store, size_t threshold, const HintHooks& hint_hooks) {
  take_recordings(isolate);
  CodeCache& cache = cache_of(isolate);
  cache.store = store;
  cache.hint_hooks = hint_hooks;
  cache.length_to_pass_over = threshold;
}

Completion<void> save_code_cache(Isolate& isolate) {
  if (!has_store(isolate)) return {};
  collect_hints(isolate);
  for (const auto& [key, recording] : take_recordings(isolate)) {
    TRY(check_stop(isolate));
    TRY(save_recording(*cache_of(isolate).store, key, recording));
  }
  return {};
}

Completion<bool> has_cache_entry(Isolate& isolate, String* source, ParseGoal goal,
                                 std::optional<CacheKey>& key) {
  if (!admit_source(isolate, source->length())) return false;
  key = TRY(compute_key(isolate, source->text(), goal));
  return !TRY(cache_of(isolate).store->find(to_hexadecimal(*key))).empty();
}

Completion<void> compile_source(Isolate& isolate, Script* script, const SourceRequest& request,
                                CompiledSource& result) {
  if (!admit_source(isolate, script->source->length())) return parse_source(isolate, script, request, result);
  const std::optional<CacheKey>& known_key = request.head_start.key;
  const CacheKey key =
      known_key ? *known_key : TRY(compute_key(isolate, script->source->text(), request.goal));
  if (TRY(load_source(isolate, script, key, request.extra_flags, result))) return {};
  TRY(parse_source(isolate, script, request, result));
  return record_top_level(isolate, key, result);
}

Completion<bool> load_cached_function(Isolate& isolate, SharedFunction* function) {
  CachedCode* cached_code = cached_code_of(function);
  if (cached_code == nullptr) return false;
  const Words compilation = FunctionTable(words_in(cached_code->functions)).find(position_of(function));
  if (compilation.empty()) return false;
  TRY(read_compilation(isolate, compilation, function, cached_code));
  return true;
}

void record_function(Isolate& isolate, const SharedFunction* function) {
  CachedCode* cached_code = cached_code_of(function);
  if (cached_code == nullptr || !has_store(isolate)) return;
  std::vector<uint32_t> compilation = write_compilation(function, cached_code);
  std::map<CacheKey, Recording>& recordings = cache_of(isolate).recordings;
  const CacheKey& key = cached_code->key();
  const uint32_t position = position_of(function);
  const auto known = recordings.find(key);
  if (known != recordings.end() && known->second.functions.contains(position)) return;
  if (count_recorded(isolate, compilation.size()))
    recordings[key].functions[position] = std::move(compilation);
}

void apply_cached_hints(Isolate& isolate, SharedFunction* function) {
  if (!has_store(isolate) || cached_code_of(function) == nullptr) return;
  const Words hints = FunctionTable(words_in(cached_code_of(function)->hints)).find(position_of(function));
  if (!hints.empty()) cache_of(isolate).hint_hooks.apply(function, hints);
}

}  // namespace i6::internal
