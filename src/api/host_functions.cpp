#include "api/host_functions.h"

#include <algorithm>
#include <array>

#include "api/engine.h"
#include "runtime/errors.h"

namespace i6::detail {

// What a host function has captured.
struct HostFunctions::Link : internal::Record {
  internal::Field<internal::Value> index;
  internal::Field<internal::String> key;  // Interned, or null.
  internal::Field<internal::Value> ordinal;
  internal::Field<internal::Value> lazy_name_length;  // The key starts with that name.
  internal::Field<internal::Value> self;              // Tells it from what other native functions capture.
};

namespace {

using internal::Dictionary;
using internal::GrowingList;
using internal::JSFunction;

// Root::HostFunctions is a dictionary from each key to a GrowingList: how many functions have had that key,
// and then those of them that are alive.
Dictionary* saved_keys(internal::Isolate& isolate) {
  const internal::Value keys = root(isolate, internal::Root::HostFunctions);
  return keys.is_zero() ? nullptr : keys.as<Dictionary>(isolate);
}

Completion<internal::Value> call_plainly(internal::Isolate& isolate, const internal::Arguments& arguments) {
  return HostFunctions::call(isolate, arguments, arguments.receiver());
}

I6_INLINE Completion<internal::Value> call_with_handles(Engine& engine, const HostFunction& function,
                                                        internal::Value receiver,
                                                        std::span<const Value> handles) {
  const Result<Value> result = call_guarded(function, Call{engine.owner(), engine.wrap(receiver), handles});
  TRY(engine.check(result));
  if (const Engine* home = Engine::of(*result); I6_UNLIKELY(home != nullptr && home != &engine))
    return engine.throw_error(Engine::misuse("A host function returned a value of another isolate"));
  return engine.unwrap(*result);
}

template <size_t... Indexes>
I6_INLINE Completion<internal::Value> call_with_few(Engine& engine, const HostFunction& function,
                                                    internal::Value receiver,
                                                    const internal::Arguments& arguments,
                                                    std::index_sequence<Indexes...> /*unused*/) {
  const std::array handles{engine.wrap(arguments[Indexes])...};
  return call_with_handles(engine, function, receiver,
                           std::span<const Value>(handles).first(arguments.size()));
}

I6_NOINLINE Completion<internal::Value> call_with_many(Engine& engine, const HostFunction& function,
                                                       internal::Value receiver,
                                                       const internal::Arguments& arguments) {
  std::vector<Value> handles;
  handles.reserve(arguments.size());
  for (const internal::Value argument : arguments.rest()) handles.push_back(engine.wrap(argument));
  return call_with_handles(engine, function, receiver, handles);
}

}  // namespace

Completion<internal::Value> HostFunctions::call(internal::Isolate& isolate,
                                                const internal::Arguments& arguments,
                                                internal::Value receiver) {
  Engine& engine = Engine::of(isolate);
  engine.discard_now();
  const auto* link = arguments.captured(isolate).as<Link>(isolate);
  const HostFunction* function = engine.host_functions.table_[link->index->to_count()].get();
  if (I6_UNLIKELY(function == nullptr)) function = TRY(engine.host_functions.bind_on_demand(link));
  if (arguments.size() <= 2)
    return call_with_few(engine, *function, receiver, arguments, std::make_index_sequence<2>());
  if (arguments.size() <= 4)
    return call_with_few(engine, *function, receiver, arguments, std::make_index_sequence<4>());
  return call_with_many(engine, *function, receiver, arguments);
}

Completion<JSFunction*> HostFunctions::bind(const Description& description, HostFunction function) {
  internal::Isolate& isolate = *engine_.isolate();
  was_rebound_ = false;
  if (!function) return engine_.throw_misuse("The host function is empty");
  internal::String* key = nullptr;
  uint32_t ordinal = 0;
  // What is made while a script runs is not set-up, and will not be repeated.
  if (!description.name.empty() && (!engine_.is_script_running() || !lazy_name_.empty())) {
    std::string text(lazy_name_);
    if (!text.empty()) text += '/';
    if (!description.owner.empty()) text.append(description.owner) += ' ';
    text += description.name;
    key = TRY(internal::String::from_utf8(isolate, text))->intern();
    ordinal = counts_[std::move(text)]++;
    if (JSFunction* saved = is_restored_ ? find_saved(key, ordinal) : nullptr) {
      table_[link_of(isolate, saved)->index->to_count()] =
          std::make_unique<HostFunction>(std::move(function));
      return saved;
    }
  }

  internal::String* name = TRY(internal::String::from_utf8(isolate, description.name));
  auto* link = internal::Record::create<Link>(isolate);
  const uint32_t index = add_to_table(std::move(function));
  link->index = internal::Value::smi(index);
  link->key = key;
  link->ordinal = internal::Value::smi(ordinal);
  link->lazy_name_length = internal::Value::smi(static_cast<int64_t>(lazy_name_.size()));
  link->self = link;
  const auto release = [](internal::Heap& heap, void* data) {
    if (!static_cast<internal::Isolate&>(heap).has_service(internal::Service::Api)) return;
    Engine& engine = Engine::of(static_cast<internal::Isolate&>(heap));
    const auto dead = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(data));
    engine.discard_later(std::move(engine.host_functions.table_[dead]));
    engine.host_functions.free_indexes_.push_back(dead);
  };
  isolate.add_finalizer(link, release, reinterpret_cast<void*>(uintptr_t{index}));

  internal::NativeSpec spec{.function = call_plainly,
                            .length = description.length,
                            .flags = internal::SharedFunction::IsHiddenFromTraces};
  if (description.constructor != nullptr) {
    spec.function = description.constructor;
    spec.flags |= internal::SharedFunction::IsConstructor;
  }
  return create_native_function(isolate.realm(), spec, name, link);
}

uint32_t HostFunctions::add_to_table(HostFunction function) {
  if (free_indexes_.empty()) {
    free_indexes_.push_back(static_cast<uint32_t>(table_.size()));
    table_.emplace_back();
  }
  const uint32_t index = free_indexes_.back();
  free_indexes_.pop_back();
  table_[index] = std::make_unique<HostFunction>(std::move(function));
  return index;
}

const HostFunctions::Link* HostFunctions::link_of(const internal::Heap& heap, internal::Value function) {
  if (!function.is<JSFunction>(heap) ||
      !function.as<JSFunction>(heap)->shared->is(internal::SharedFunction::IsNative))
    return nullptr;
  const internal::Value captured = function.as<JSFunction>(heap)->context;
  const auto* array = captured.try_as<internal::FixedArray>(heap);
  if (array == nullptr || array->size() != sizeof(Link)) return nullptr;
  return captured.as<Link>(heap)->self.get() == captured ? captured.as<Link>(heap) : nullptr;
}

JSFunction* HostFunctions::find_saved(internal::Value key, uint32_t ordinal) {
  internal::Isolate& isolate = *engine_.isolate();
  const Dictionary::Entry entry = saved_keys(isolate)->find_name(key);
  if (entry == nullptr) return nullptr;
  const std::span<const internal::Value> list = GrowingList::values(isolate, entry[Dictionary::value_word]);
  was_rebound_ = ordinal < list[0].to_count();
  for (const internal::Value function : list.subspan(1)) {
    if (link_of(isolate, function)->ordinal->to_count() == ordinal) return function.as<JSFunction>(isolate);
  }
  return nullptr;
}

void HostFunctions::remember_lazy(std::string_view name, const Compute& compute) {
  if (is_restored_ && !engine_.is_script_running()) lazy_globals_.emplace(name, compute);
}

Result<Value> HostFunctions::compute_lazy(const std::string& name, const Compute& compute) {
  const std::string_view outer = std::exchange(lazy_name_, name);
  Result<Value> value = call_guarded(compute);
  lazy_name_ = outer;
  return value;
}

Completion<const HostFunction*> HostFunctions::bind_on_demand(const Link* link) {
  const std::string key = link->key != nullptr ? link->key->to_utf8() : "";
  if (const auto lazy = lazy_globals_.extract(key.substr(0, link->lazy_name_length->to_count())))
    TRY(engine_.check(compute_lazy(lazy.key(), lazy.mapped())));
  if (const HostFunction* function = table_[link->index->to_count()].get()) return function;
  if (key.empty())
    return throw_type_error(
        *engine_.isolate(),
        "A host function that had no name, or was made while a script ran, did not survive the snapshot");
  return throw_type_error(*engine_.isolate(),
                          "The host function {} has not been bound again since the snapshot", key);
}

uint32_t HostFunctions::save_keys() {
  internal::Isolate& isolate = *engine_.isolate();
  internal::ValueList functions(isolate);
  isolate.for_each_cell([&](const internal::Cell* cell) {
    const Link* link = link_of(isolate, cell);
    if (link != nullptr && link->key != nullptr) functions.push_back(cell);
  });

  Dictionary* keys = saved_keys(isolate) != nullptr ? saved_keys(isolate) : Dictionary::create(isolate);
  for (const auto& [text, count] : counts_) {
    const internal::Value key = internal::String::from_utf8(isolate, text).value()->intern();
    if (keys->find_name(key) == nullptr) keys = keys->add(key, GrowingList::append(isolate, {}, {}), {});
    auto& saved_count = keys->find_name(key)[Dictionary::value_word]->as<GrowingList>(isolate)->at(0);
    saved_count = internal::Value::smi(std::max(count, saved_count->to_count()));
  }
  for (const internal::Value& function : functions) {
    const internal::Value key = link_of(isolate, function)->key.value();
    const internal::Value list = keys->find_name(key)[Dictionary::value_word];
    if (std::ranges::count(GrowingList::values(isolate, list), function) != 0) continue;
    const internal::Value longer = GrowingList::append(isolate, list, function);
    keys->find_name(key)[Dictionary::value_word] = longer;
  }
  root(isolate, internal::Root::HostFunctions) = keys;
  return static_cast<uint32_t>(table_.size());
}

void HostFunctions::restore(uint32_t table_size) {
  table_.resize(table_size);
  is_restored_ = true;
}

void HostFunctions::clear() {
  table_ = decltype(table_)();
  lazy_globals_.clear();
  classes.clear();
  counts_.clear();
}

}  // namespace i6::detail
