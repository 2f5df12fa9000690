// C++ classes that scripts can use.
//
//   js.set("Point", i6::Class<Point>()
//                       .constructor<double, double>()
//                       .method("length", &Point::length)
//                       .property("x", &Point::x));
//
// A script's object holds a std::shared_ptr to the C++ one, and lets go of it some time after it becomes
// garbage, or when the isolate ends. A std::shared_ptr<Point> converts to and from such an object, and a host
// function may take a `Point&`, `const Point&` or `Point*`.
#pragma once

#include <i6/convert.h>

namespace i6 {

template <typename T>
class Class {
 public:
  // Without a name, the class takes that of the property that it is stored in.
  explicit Class(std::string name = {}) {
    definition_ = {.name = std::move(name), .type = detail::type_tag<T>};
  }

  // Without a constructor, only the host can make instances.
  template <typename... Parameters>
  Class& constructor() {
    return constructor(
        [](Parameters... arguments) { return std::make_shared<T>(std::forward<Parameters>(arguments)...); });
  }
  // `create` returns a std::shared_ptr<T>, or a Result of one.
  template <typename Function>
  Class& constructor(Function create) {
    using Parameters = detail::ParametersOf<Function>;
    definition_.length = detail::length_of<Parameters>;
    definition_.create = [create = std::move(create)](const Call& call) mutable {
      return detail::call_converting<Result<std::shared_ptr<void>>, Parameters>(
          call, [&](auto&&... arguments) {
            return erase(create(std::forward<decltype(arguments)>(arguments)...));
          });
    };
    return *this;
  }

  // `function` is a member function, or a function that takes the object first.
  template <typename Function>
  Class& method(std::string name, Function function) {
    definition_.members.push_back({.name = std::move(name),
                                   .function = on_receiver(std::move(function)),
                                   .length = detail::length_of<ParametersAfterObject<Function>>});
    return *this;
  }
  template <typename Function>
  Class& static_method(std::string name, Function function) {
    definition_.members.push_back({.name = std::move(name),
                                   .kind = Member::Kind::Static,
                                   .function = detail::to_host_function(std::move(function)),
                                   .length = detail::length_of<detail::ParametersOf<Function>>});
    return *this;
  }

  // A data member, which scripts can assign unless it is const.
  template <typename Field, typename Owner>
    requires(!std::is_function_v<Field>)
  Class& property(std::string name, Field Owner::* field) {
    const auto get = [field](const T& object) { return object.*field; };
    if constexpr (std::is_const_v<Field>) {
      return property(std::move(name), get);
    } else {
      return property(std::move(name), get,
                      [field](T& object, Field value) { object.*field = std::move(value); });
    }
  }
  // A getter and perhaps a setter, each as for `method`.
  template <typename Getter, typename... Setter>
    requires(sizeof...(Setter) <= 1 && !std::is_member_object_pointer_v<Getter>)
  Class& property(std::string name, Getter getter, Setter... setter) {
    definition_.members.push_back({.name = std::move(name),
                                   .kind = Member::Kind::Property,
                                   .function = on_receiver(std::move(getter)),
                                   .setter = HostFunction(on_receiver(std::move(setter))...)});
    return *this;
  }

  // Called with the C++ object just before a script's object lets go of it. It must not use the isolate.
  Class& finalizer(std::function<void(T&)> finalize) {
    definition_.finalize = [finalize = std::move(finalize)](void* object) {
      finalize(*static_cast<T*>(object));
    };
    return *this;
  }

  const ClassDefinition& definition() const { return definition_; }

 private:
  using Member = ClassDefinition::Member;

  template <typename Function>
  using ParametersAfterObject = typename detail::MethodTraits<Function>::Parameters;

  static Result<std::shared_ptr<void>> erase(Result<std::shared_ptr<T>> created) {
    if (!created) return created.error();
    return std::shared_ptr<void>(*std::move(created));
  }

  template <typename Function>
  static HostFunction on_receiver(Function function) {
    return [function = std::move(function)](const Call& call) mutable -> Result<Value> {
      const Result<T*> object = call.receiver.as<T*>();
      if (!object) return object.error();
      return detail::call_converting<Result<Value>, ParametersAfterObject<Function>>(
          call, [&](auto&&... arguments) {
            return detail::convert_result(call.isolate, [&]() -> decltype(auto) {
              return std::invoke(function, **object, std::forward<decltype(arguments)>(arguments)...);
            });
          });
    };
  }

  ClassDefinition definition_;
};

}  // namespace i6
