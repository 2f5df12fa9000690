#include "api/host_functions.h"

#include <fmt/core.h>

#include <array>

#include "api/engine.h"
#include "runtime/errors/errors.h"

namespace i6::detail {
namespace {

using internal::JSFunction;

const HostLink* link_of_class(const JSFunction* constructor) {
  return constructor != nullptr ? HostLink::of(constructor->heap(), constructor) : nullptr;
}

Completion<internal::Value> call_plainly(internal::Isolate& isolate, const internal::Arguments& arguments) {
  return HostFunctions::call(isolate, arguments, arguments.receiver());
}

I6_INLINE Completion<internal::Value> call_with_handles(Engine& engine, const HostFunction& function,
                                                        internal::Value receiver,
                                                        std::span<const Value> handles) {
  const Result<Value> result =
      engine.call_host_directly(function, Call{engine.owner(), engine.wrap(receiver), handles});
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
  if (arguments.size() <= 6)
    return call_with_few(engine, function, receiver, arguments, std::make_index_sequence<6>());
  std::vector<Value> handles;
  handles.reserve(arguments.size());
  for (const internal::Value argument : arguments.rest()) handles.push_back(engine.wrap(argument));
  return call_with_handles(engine, function, receiver, handles);
}

}  // namespace

Completion<internal::Value> HostFunctions::call(internal::Isolate& isolate,
                                                const internal::Arguments& arguments,
                                                internal::Value receiver) {
  I6_SAVE_PRESERVED_REGISTERS();
  Engine& engine = Engine::of(isolate);
  engine.discard_now();
  const auto* link = arguments.captured(isolate).as<HostLink>(isolate);
  const HostFunction* function = engine.host_functions.table_[link->index->to_count()].get();
  if (I6_UNLIKELY(function == nullptr)) function = TRY(engine.host_functions.bind_on_demand(link));
  if (arguments.size() <= 2)
    return call_with_few(engine, *function, receiver, arguments, std::make_index_sequence<2>());
  if (arguments.size() <= 4)
    return call_with_few(engine, *function, receiver, arguments, std::make_index_sequence<4>());
  return call_with_many(engine, *function, receiver, arguments);
}

// What is made while a script runs, or in another realm, is not set-up, and will not be repeated.
bool HostFunctions::is_setting_up() const {
  if (!engine_.is_script_running()) return true;
  return !lazy_name_.empty() && engine_.is_in_default_realm();
}

std::string HostFunctions::key_for(const Description& description) const {
  const std::string_view name = description.global_name.value_or(description.name);
  if (name.empty() || !is_setting_up()) return {};
  std::string key;
  if (const HostLink* owner = link_of_class(description.owner_class)) {
    if (owner->key == nullptr) return {};
    key = owner->key->to_utf8();
    if (owner->ordinal->to_count() != 0) key += fmt::format("#{}", owner->ordinal->to_count());
  } else if (!lazy_name_.empty()) {
    key.append(lazy_name_) += '/';
  }
  if (!description.global_name) key += not_global_mark;
  if (!description.role.empty()) key.append(description.role) += ' ';
  key += name;
  return key;
}

Completion<JSFunction*> HostFunctions::bind(const Description& description, HostFunction function) {
  internal::Isolate& isolate = *engine_.isolate();
  was_rebound_ = false;
  if (!function) return engine_.throw_misuse("The host function is empty");
  Rebinding::Namesake namesake;
  if (std::string key = key_for(description); !key.empty())
    namesake = TRY(rebinding_.add(isolate, std::move(key)));
  was_rebound_ = namesake.ordinal < namesake.saved_count;
  if (namesake.saved != nullptr) {
    bind_again(HostLink::of(isolate, namesake.saved), namesake.saved_count, std::move(function));
    return namesake.saved;
  }

  internal::String* name = TRY(internal::String::from_utf8(isolate, description.name));
  HostLink* link = create_link(std::move(function));
  link->key = namesake.key;
  link->ordinal = internal::Value::smi(namesake.ordinal);
  link->lazy_name_length = internal::Value::smi(static_cast<int64_t>(lazy_name_.size()));
  link->is_global = internal::Value::boolean(description.global_name.has_value());
  link->owner_class = description.owner_class;

  internal::NativeSpec spec{.function = call_plainly,
                            .length = description.length,
                            .flags = internal::SharedFunction::IsHiddenFromTraces};
  if (description.constructor != nullptr) {
    spec.function = description.constructor;
    spec.flags |= internal::SharedFunction::IsConstructor;
  }
  return create_native_function(isolate.realm(), spec, name, link);
}

void HostFunctions::bind_again(HostLink* link, uint32_t saved_count, HostFunction function) {
  link->path = nullptr;
  const bool is_sole_global = link->is_global->is_true() && saved_count == 1;
  const HostLink* owner = link_of_class(link->owner_class);
  const bool is_confirmed = is_sole_global || (owner != nullptr && is_bound(owner));
  const uint32_t index = link->index->to_count();
  std::unique_ptr<HostFunction>& place = is_confirmed ? table_[index] : candidates_[index];
  place = std::make_unique<HostFunction>(std::move(function));
}

HostLink* HostFunctions::create_link(HostFunction function) {
  auto* link = internal::Record::create<HostLink>(*engine_.isolate());
  if (free_indexes_.empty()) {
    free_indexes_.push_back(static_cast<uint32_t>(table_.size()));
    table_.emplace_back();
  }
  const uint32_t index = free_indexes_.back();
  free_indexes_.pop_back();
  table_[index] = std::make_unique<HostFunction>(std::move(function));
  link->self = link;
  link->index = internal::Value::smi(index);

  const auto finalize = [](internal::Heap& heap, void* data) {
    auto& isolate = static_cast<internal::Isolate&>(heap);
    if (!isolate.has_service(internal::Service::Api)) return;
    Engine::of(isolate).host_functions.release(static_cast<uint32_t>(reinterpret_cast<uintptr_t>(data)));
  };
  engine_.isolate()->add_finalizer(link, finalize, reinterpret_cast<void*>(uintptr_t{index}));
  return link;
}

// The functions of a snapshot stay alive, so a candidate never comes here.
void HostFunctions::release(uint32_t index) {
  engine_.discard_later(std::move(table_[index]));
  engine_.classes.forget(index);
  free_indexes_.push_back(index);
}

void HostFunctions::note_store(internal::JSObject* holder, internal::PropertyKey key, internal::Value value) {
  if (is_setting_up()) rebinding_.note_store(*engine_.isolate(), holder, key, value);
}

void HostFunctions::remember_lazy(std::string_view name, const Compute& compute) {
  if (rebinding_.is_restored() && !engine_.is_script_running()) lazy_globals_.emplace(name, compute);
}

Result<Value> HostFunctions::compute_lazy(const std::string& name, const Compute& compute) {
  const std::string_view outer = std::exchange(lazy_name_, name);
  Result<Value> value = engine_.call_host(compute);
  if (value && Engine::of(*value) == &engine_ && is_setting_up())
    rebinding_.note_global(*engine_.isolate(), name, engine_.unwrap(*value).value());
  lazy_name_ = outer;
  return value;
}

Completion<void> HostFunctions::compute_lazy_again(const HostLink* link) {
  if (const auto lazy =
          lazy_globals_.extract(link->key->to_utf8().substr(0, link->lazy_name_length->to_count())))
    TRY(engine_.check(compute_lazy(lazy.key(), lazy.mapped())));
  return {};
}

Completion<const HostFunction*> HostFunctions::bind_on_demand(const HostLink* link) {
  internal::Isolate& isolate = *engine_.isolate();
  if (link->key == nullptr) {
    return throw_type_error(
        isolate,
        "A host function that had no name, or was made while a script ran, did not survive the snapshot");
  }
  if (link->lazy_name_length->to_count() != 0) TRY(compute_lazy_again(link));

  const uint32_t index = link->index->to_count();
  if (is_bound(link)) return table_[index].get();
  if (!candidates_.contains(index)) {
    return throw_type_error(isolate, "The host function {} has not been bound again since the snapshot",
                            name_in_messages(link));
  }
  if (link->owner_class == nullptr) {
    TRY(rebinding_.confirm(isolate, link));
  } else {
    TRY(bind_on_demand(link_of_class(link->owner_class)));
  }
  table_[index] = std::move(candidates_.extract(index).mapped());
  return table_[index].get();
}

uint32_t HostFunctions::save_keys() {
  rebinding_.save(*engine_.isolate(), [this](const HostLink* link) { return is_bound(link); });
  return static_cast<uint32_t>(table_.size());
}

void HostFunctions::restore(uint32_t table_size) {
  table_.resize(table_size);
  rebinding_.restore();
}

void HostFunctions::clear() {
  table_ = decltype(table_)();
  lazy_globals_.clear();
  candidates_.clear();
  rebinding_ = {};
}

}  // namespace i6::detail
