// Bound classes: constructors, prototypes, and the instances that hold the host's objects.
#include <fmt/core.h>

#include "api/handles.h"
#include "runtime/errors.h"
#include "runtime/object_operations.h"

namespace i6 {
namespace {

using detail::Engine;
using internal::Attributes;
using internal::Completion;
using internal::JSObject;
using internal::PropertyDescriptor;
using BoundClass = detail::HostFunctions::BoundClass;
using Member = ClassDefinition::Member;

struct Instance {
  Instance(Engine& home, const void* tag, std::shared_ptr<void> held)
      : engine(home), type(tag), bound_class(home.host_functions.classes.at(tag)), object(std::move(held)) {}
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

void attach(Engine& engine, JSHostInstance* holder, const void* type, std::shared_ptr<void> object) {
  auto* owned = new Instance(engine, type, std::move(object));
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

HostFunction constructor_for(const ClassDefinition& definition, std::string_view name) {
  return [create = definition.create, type = definition.type,
          name = std::string(name)](const Call& call) -> Result<Value> {
    if (!create) return Error(fmt::format("{} has no constructor", name), Error::Type::TypeError);
    std::shared_ptr<void> object = I6_TRY(create(Call{call.isolate, {}, call.arguments}));
    if (object == nullptr) return Error(fmt::format("The constructor of {} made no object", name));
    Engine& engine = Engine::of(call.isolate);
    attach(engine, engine.unwrap(call.receiver).value().as<JSHostInstance>(*engine.isolate()), type,
           std::move(object));
    return Value();
  };
}

// `holder` is null if it has the member already, from a snapshot.
Completion<void> bind_member(Engine& engine, const Member& member, const std::string& class_name,
                             JSObject* holder) {
  internal::Isolate& isolate = *engine.isolate();
  const auto bind = [&](const HostFunction& function, const char* role, uint16_t length) {
    return engine.host_functions.bind({.name = member.name, .owner = class_name + role, .length = length},
                                      function);
  };
  PropertyDescriptor descriptor{.enumerable = false, .configurable = true};
  if (member.kind == Member::Kind::Property) {
    descriptor.getter = TRY(bind(member.function, " get", 0));
    descriptor.setter =
        member.setter ? internal::Value(TRY(bind(member.setter, " set", 1))) : internal::Value::undefined();
  } else {
    descriptor.value =
        TRY(bind(member.function, member.kind == Member::Kind::Static ? " static" : "", member.length));
    descriptor.writable = true;
  }
  if (holder != nullptr)
    TRY(define_own_property(isolate, holder, TRY(detail::key_from_utf8(isolate, member.name)), descriptor));
  return {};
}

}  // namespace

bool detail::is_host_instance(const internal::Cell* cell) {
  return internal::Value(cell).is<JSHostInstance>(cell->heap());
}

Result<Value> Isolate::make_class(const ClassDefinition& definition, std::string_view name) {
  const std::string class_name(definition.name.empty() ? name : definition.name);
  return engine_->enter([&](internal::Isolate& isolate) -> Completion<internal::Value> {
    internal::JSFunction* constructor =
        TRY(engine_->host_functions.bind({.name = class_name,
                                          .owner = "class",
                                          .length = definition.length,
                                          .constructor = construct_instance},
                                         constructor_for(definition, class_name)));
    const internal::Slot slot = find_own_slot(constructor, internal::names::prototype);
    const bool is_new = !slot.exists();
    JSObject* prototype =
        is_new ? create_plain_object(isolate) : constructor->read(slot).as<JSObject>(isolate);
    if (is_new) {
      constructor->add_named(internal::names::prototype, prototype, Attributes::None);
      prototype->add_named(internal::names::constructor, constructor, Attributes::Hidden);
    }
    engine_->host_functions.classes[definition.type] =
        std::make_shared<BoundClass>(BoundClass{engine_->wrap(prototype), class_name, definition.finalize});
    for (const Member& member : definition.members) {
      JSObject* holder = member.kind == Member::Kind::Static ? constructor : prototype;
      TRY(bind_member(*engine_, member, class_name, is_new ? holder : nullptr));
    }
    return constructor;
  });
}

Result<Value> Isolate::make_instance(const void* type, std::shared_ptr<void> object) {
  return engine_->enter([&](internal::Isolate& isolate) -> Completion<internal::Value> {
    const auto found = engine_->host_functions.classes.find(type);
    if (found == engine_->host_functions.classes.end())
      return engine_->throw_misuse("The object's class has not been bound in this isolate");
    auto* prototype = engine_->unwrap(found->second->prototype).value().as<JSObject>(isolate);
    auto* holder = static_cast<JSHostInstance*>(JSObject::create(
        isolate, internal::Map::for_instances(isolate, prototype, internal::shape_of<JSHostInstance>())));
    attach(*engine_, holder, type, std::move(object));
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
        const auto found = engine_->host_functions.classes.find(type);
        return throw_type_error(
            isolate, "{} is not an instance of {}", value,
            found != engine_->host_functions.classes.end() ? found->second->name : "a bound class");
      });
}

}  // namespace i6
