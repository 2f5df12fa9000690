// Calls from scripts to the host.
//
// The heap knows a host function by its index in a table, which a snapshot cannot keep. An isolate from a
// snapshot starts with an empty table, and fills it as the host repeats its set-up: see rebinding.h.
#pragma once

#include <i6/i6.h>

#include <map>

#include "api/rebinding.h"
#include "runtime/realms/factory.h"

namespace i6::detail {

class HostFunctions {
 public:
  struct Description {
    std::string_view name;
    std::string_view role = {};  // Tells it from others of that name, as a getter from a setter.
    // The global variable that the same call of the API stores it in, if there is one.
    std::optional<std::string_view> global_name = {};
    internal::JSFunction* owner_class = nullptr;  // For a member: the constructor.
    uint16_t length = 0;
    // For a class's constructor: what `new` runs. It calls the host through `call`.
    internal::NativeFunction constructor = nullptr;
  };
  using Compute = std::function<Result<Value>()>;

  explicit HostFunctions(Engine& engine) : engine_(engine) {}

  internal::Completion<internal::JSFunction*> bind(const Description& description, HostFunction function);
  // Whether the last `bind` repeated one from before the snapshot.
  bool was_rebound() const { return was_rebound_; }
  // The host has stored an object or a function in a property.
  void note_store(internal::JSObject* holder, internal::PropertyKey key, internal::Value value);
  // Runs the host's side of the running function, with this receiver.
  static internal::Completion<internal::Value> call(internal::Isolate& isolate,
                                                    const internal::Arguments& arguments,
                                                    internal::Value receiver);

  // A lazy global that was computed before the snapshot is computed again when one of its functions is
  // called.
  void remember_lazy(std::string_view name, const Compute& compute);
  Result<Value> compute_lazy(const std::string& name, const Compute& compute);

  // Notes the keys in the heap, for a snapshot. Returns the size of the table.
  uint32_t save_keys();
  void restore(uint32_t table_size);
  void clear();

 private:
  bool is_setting_up() const;
  // Empty for a function that cannot be bound again.
  std::string key_for(const Description& description) const;
  bool is_bound(const HostLink* link) const { return table_[link->index->to_count()] != nullptr; }
  void bind_again(HostLink* link, uint32_t saved_count, HostFunction function);
  HostLink* create_link(HostFunction function);
  void release(uint32_t index);
  internal::Completion<void> compute_lazy_again(const HostLink* link);
  internal::Completion<const HostFunction*> bind_on_demand(const HostLink* link);

  Engine& engine_;
  std::vector<std::unique_ptr<HostFunction>> table_;
  std::vector<uint32_t> free_indexes_;
  // By index. Each moves to the table once it is confirmed.
  std::map<uint32_t, std::unique_ptr<HostFunction>> candidates_;
  Rebinding rebinding_;
  std::map<std::string, Compute, std::less<>> lazy_globals_;
  std::string_view lazy_name_;  // Of the one being computed.
  bool was_rebound_ = false;
};

}  // namespace i6::detail
