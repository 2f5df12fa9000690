#include "api/classes.h"

#include <fmt/core.h>

#include "api/handles.h"
#include "runtime/errors/errors.h"
#include "runtime/properties/object_operations.h"

namespace i6 {
namespace {

using detail::BoundClass;
using detail::Engine;
using detail::HostLink;
using internal::Attributes;
using internal::Completion;
using internal::JSFunction;
using internal::JSObject;
using internal::PropertyDescriptor;
using Member = ClassDefinition::Member;

struct Instance {
  Instance(Engine& home, std::shared_ptr<const BoundClass> of_class, std::shared_ptr<void> held)
      : engine(home), type(of_class->type), bound_class(std::move(of_class)), object(std::move(held)) {}
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance() {
    if (bound_class->finalize) bound_class->finalize(object.get());
  }

  Engine& engine;
  const void* type;
  std::shared_ptr<const BoundClass> bound_class;
  std::shared_ptr<void> object;
};

// Roughly what an instance costs outside the heap, with a small object of the host's.
constexpr size_t instance_bytes = 160;

struct JSHostInstance : internal::ObjectOf<internal::Type::Host> {
  static constexpr uint32_t raw_bytes = 8;

  internal::Unaligned<Instance*> instance;  // Null until the host's constructor has returned.
};

void attach(Engine& engine, JSHostInstance* holder, std::shared_ptr<const BoundClass> bound_class,
            std::shared_ptr<void> object) {
  auto* owned = new Instance(engine, std::move(bound_class), std::move(object));
  holder->instance = owned;
  const auto release = [](internal::Heap& heap, void* data) {
    heap.release_external(instance_bytes);
    auto* dead = static_cast<Instance*>(data);
    dead->engine.discard_later(std::shared_ptr<Instance>(dead));
  };
  holder->heap().count_external(instance_bytes);
  holder->heap().add_finalizer(holder, release, owned);
}

// The host's side gets the new object as its receiver, and attaches its own to that.
Completion<internal::Value> construct_instance(internal::Isolate& isolate,
                                               const internal::Arguments& arguments) {
  if (!arguments.is_construct()) {
    return throw_type_error(isolate, "Class constructor {} cannot be invoked without 'new'",
                            arguments.function.as<internal::JSFunction>(isolate)->shared->name.get());
  }
  const JSHostInstance* holder = TRY(internal::create_from_constructor<JSHostInstance>(
      isolate, arguments.new_target, internal::Intrinsic::ObjectPrototype));
  TRY(detail::HostFunctions::call(isolate, arguments, holder));
  return holder;
}

HostFunction constructor_for(const ClassDefinition& definition,
                             const std::shared_ptr<const BoundClass>& bound_class) {
  return [create = definition.create, bound_class](const Call& call) -> Result<Value> {
    const std::string& name = bound_class->name;
    if (!create) return Error(fmt::format("{} has no constructor", name), Error::Type::TypeError);
    std::shared_ptr<void> object = I6_TRY(create(Call{call.isolate, {}, call.arguments}));
    if (object == nullptr) return Error(fmt::format("The constructor of {} made no object", name));
    Engine& engine = Engine::of(call.isolate);
    attach(engine, engine.unwrap(call.receiver).value().as<JSHostInstance>(*engine.isolate()), bound_class,
           std::move(object));
    return Value();
  };
}

// `holder` is null if it has the member already, from a snapshot.
Completion<void> bind_member(Engine& engine, const Member& member, JSFunction* owner_class,
                             JSObject* holder) {
  internal::Isolate& isolate = *engine.isolate();
  const auto bind = [&](const HostFunction& function, const char* role, uint16_t length) {
    return engine.host_functions.bind(
        {.name = member.name, .role = role, .owner_class = owner_class, .length = length}, function);
  };
  PropertyDescriptor descriptor{.enumerable = false, .configurable = true};
  if (member.kind == Member::Kind::Property) {
    descriptor.getter = TRY(bind(member.function, "get", 0));
    descriptor.setter =
        member.setter ? internal::Value(TRY(bind(member.setter, "set", 1))) : internal::Value::undefined();
  } else {
    descriptor.value =
        TRY(bind(member.function, member.kind == Member::Kind::Static ? "static" : "", member.length));
    descriptor.writable = true;
  }
  if (holder != nullptr)
    TRY(define_own_property(isolate, holder, TRY(detail::key_from_utf8(isolate, member.name)), descriptor));
  return {};
}

// Scripts can neither change nor delete it. Null until the constructor has one.
JSObject* prototype_of(const JSFunction* constructor) {
  const internal::Slot slot = constructor->find_named(internal::names::prototype);
  return slot.exists() ? constructor->read(slot).as<JSObject>(constructor->heap()) : nullptr;
}

// Returns the constructor. With `global_name`, it also becomes that global variable.
Completion<internal::Value> bind_class(Engine& engine, const ClassDefinition& definition,
                                       std::string_view name, std::optional<std::string_view> global_name) {
  internal::Isolate& isolate = *engine.isolate();
  const auto bound_class = std::make_shared<const BoundClass>(
      BoundClass{.type = definition.type,
                 .name = std::string(definition.name.empty() ? name : definition.name),
                 .finalize = definition.finalize});
  JSFunction* constructor = TRY(engine.host_functions.bind({.name = bound_class->name,
                                                            .role = "class",
                                                            .global_name = global_name,
                                                            .length = definition.length,
                                                            .constructor = construct_instance},
                                                           constructor_for(definition, bound_class)));
  const bool was_rebound = engine.host_functions.was_rebound();
  create_lazy_properties(constructor);
  const bool is_new = prototype_of(constructor) == nullptr;
  if (is_new) {
    JSObject* prototype = create_plain_object(isolate);
    constructor->add_named(internal::names::prototype, prototype, Attributes::None);
    prototype->add_named(internal::names::constructor, constructor, Attributes::NonEnumerable);
  }
  engine.classes.add(constructor, bound_class);
  for (const Member& member : definition.members) {
    JSObject* holder = member.kind == Member::Kind::Static ? constructor : prototype_of(constructor);
    TRY(bind_member(engine, member, constructor, is_new ? holder : nullptr));
  }
  if (global_name && !was_rebound) TRY(engine.define_global_variable(*global_name, constructor));
  return constructor;
}

}  // namespace

namespace detail {

void BoundClasses::add(JSFunction* constructor, std::shared_ptr<const BoundClass> bound_class) {
  internal::Isolate& isolate = *engine_.isolate();
  const bool is_default_realm = engine_.is_in_default_realm();
  if (!is_default_realm) {
    auto& constructors = isolate.realm()->slot(internal::RealmSlot::Host);
    constructors = internal::GrowingList::append(isolate, constructors, constructor);
    by_constructor_[HostLink::of(isolate, constructor)->index->to_count()] = bound_class;
  }
  DefaultClass& known = defaults_[bound_class->type];
  if (known.is_of_default_realm && !is_default_realm) return;
  known = {.bound_class = std::move(bound_class),
           .prototype = engine_.wrap(prototype_of(constructor)),
           .is_of_default_realm = is_default_realm};
}

BoundClasses::InRealm BoundClasses::find(const void* type) const {
  internal::Isolate& isolate = *engine_.isolate();
  if (!by_constructor_.empty()) {
    const auto constructors =
        internal::GrowingList::values(isolate, isolate.realm()->slot(internal::RealmSlot::Host));
    // The last that was bound counts. One that came from a snapshot has no class.
    for (size_t position = constructors.size(); position > 0; --position) {
      const internal::Value constructor = constructors[position - 1];
      const auto found = by_constructor_.find(HostLink::of(isolate, constructor)->index->to_count());
      if (found != by_constructor_.end() && found->second->type == type)
        return {found->second, prototype_of(constructor.as<JSFunction>(isolate))};
    }
  }
  const auto found = defaults_.find(type);
  if (found == defaults_.end()) return {};
  return {found->second.bound_class, engine_.unwrap(found->second.prototype).value().as<JSObject>(isolate)};
}

void BoundClasses::forget(uint32_t index) {
  // The constructor's host function holds the class too, so the collector runs no destructor of the host's.
  by_constructor_.erase(index);
}

void BoundClasses::clear() {
  defaults_.clear();
  by_constructor_.clear();
}

bool is_host_instance(const internal::Cell* cell) {
  return internal::Value(cell).is<JSHostInstance>(cell->heap());
}

}  // namespace detail

Result<Value> Isolate::make_class(const ClassDefinition& definition, std::string_view name) {
  return engine_->enter(
      [&](internal::Isolate&) { return bind_class(*engine_, definition, name, std::nullopt); });
}

Result<void> Isolate::set_class(std::string_view name, const ClassDefinition& definition) {
  I6_TRY(engine_->enter([&](internal::Isolate&) { return bind_class(*engine_, definition, name, name); }));
  return {};
}

Result<Value> Isolate::make_instance(const void* type, std::shared_ptr<void> object) {
  return engine_->enter([&](internal::Isolate& isolate) -> Completion<internal::Value> {
    auto [bound_class, prototype] = engine_->classes.find(type);
    if (bound_class == nullptr)
      return engine_->throw_misuse("The object's class has not been bound in this isolate");
    TRY(prototype->try_become_watched());
    auto* holder = static_cast<JSHostInstance*>(JSObject::create(
        isolate,
        internal::Map::for_instances(isolate, prototype, internal::instance_spec<JSHostInstance>())));
    attach(*engine_, holder, std::move(bound_class), std::move(object));
    return holder;
  });
}

Result<const std::shared_ptr<void>*> Value::instance(const void* type) const {
  if (engine_ == nullptr)
    return Error(inspect() + " is not an instance of a host class", Error::Type::TypeError);
  if (internal::Isolate* isolate = engine_->isolate(); isolate != nullptr) {
    const auto* holder = engine_->unwrap(*this).value().try_as<JSHostInstance>(*isolate);
    const Instance* held = holder != nullptr ? holder->instance.get() : nullptr;
    if (I6_LIKELY(held != nullptr && held->type == type)) return &held->object;
  }
  return detail::enter_with(
      *this, "",
      [&](internal::Isolate& isolate, internal::Value value) -> Completion<const std::shared_ptr<void>*> {
        const auto expected = engine_->classes.find(type).bound_class;
        return throw_type_error(isolate, "{} is not an instance of {}", value,
                                expected != nullptr ? expected->name : "a bound class");
      });
}

}  // namespace i6
