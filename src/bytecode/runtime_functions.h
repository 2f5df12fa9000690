// The rare operations that CallRuntime names. runtime/instructions/runtime_functions.h implements them.
#pragma once

#include <cstdint>

namespace i6::internal {

// X(Name, function), with the arguments in a comment. One whose name starts with Throw never returns.
// clang-format off
#define I6_RUNTIME_FUNCTIONS(X) \
  /* Calls. */ \
  X(CallSpread, call_spread)                    /* callee, this, array */ \
  X(ConstructSpread, construct_spread)          /* callee, new.target, array */ \
  X(ResolveEval, resolve_eval)                  /* callee, source, context, scopes, traits, position */ \
  X(ImportDynamically, import_dynamically)      /* specifier, options, ImportPhase */ \
  X(ImportMeta, import_meta) \
  X(NativeSyntax, native_syntax)                /* name, arguments... */ \
  /* Literals and properties. */ \
  X(AppendElement, append_element)              /* array, value */ \
  X(AppendElements, append_elements)            /* array, values and holes... */ \
  X(AppendConstants, append_constants)          /* array, a FixedArray of values and holes, ElementsKind */ \
  X(DefineConstants, define_constants)          /* an empty object, ConstantProperties */ \
  X(GetElement, get_element)                    /* object, index, whether an absent one gives the hole */ \
  X(PutElement, put_element)                    /* array, index, value */ \
  X(SetLength, set_length)                      /* array, length */ \
  X(AppendIterable, append_iterable)            /* array, iterable */ \
  X(CopyOtherProperties, copy_other_properties) /* target, source, excluded keys... */ \
  X(SetLiteralPrototype, set_literal_prototype) /* object, prototype */ \
  X(DefineGetter, define_getter)                /* object, key, function, is_enumerable */ \
  X(DefineSetter, define_setter)                /* object, key, function, is_enumerable */ \
  X(SetFunctionName, set_function_name)         /* function, key, NamePrefix */ \
  X(GetTemplateObject, get_template_object)     /* TemplateDescription */ \
  X(DeleteProperty, delete_property)            /* object, key, is_strict */ \
  X(SetSuper, set_super)                        /* start, key, value, receiver, is_strict */ \
  /* Classes. */ \
  X(CreateClassPrototype, create_class_prototype) /* heritage or the hole */ \
  X(InitializeClass, initialize_class)          /* constructor, prototype, heritage or the hole */ \
  X(DefineMethod, define_method)                /* object, key, function */ \
  X(CreatePrivateSymbol, create_private_symbol) /* description, Symbol::Kind */ \
  X(HasStaticBrand, has_static_brand)           /* object, class, name */ \
  /* Contexts that are too large for CreateContext and CloneContext, which cannot fail. */ \
  X(CreateLargeContext, create_large_context)   /* parent, slot count, hole count */ \
  X(CloneLargeContext, clone_large_context)     /* context */ \
  /* Variables that are found by name. */ \
  X(DeclareGlobals, declare_globals)            /* pairs of a name and a GlobalKind, is_eval */ \
  X(InitializeGlobal, initialize_global)        /* name, value */ \
  X(CopyFunctionToGlobal, copy_function_to_global) /* name, function */ \
  X(DeleteGlobal, delete_global)                /* name */ \
  X(CreateVariableObject, create_variable_object) \
  X(DeclareEvalVariable, declare_eval_variable) /* object, name */ \
  X(ToObject, to_object)                        /* value */ \
  X(HasWithBinding, has_with_binding)           /* object, name */ \
  X(GetBinding, get_binding)                    /* object, name, is_strict */ \
  X(SetBinding, set_binding)                    /* object, name, value, is_strict */ \
  /* Suspending and disposing: see runtime/async/generators.h and runtime/async/disposal.h. */ \
  X(CreateGenerator, create_generator) \
  X(CreateAsyncFunction, create_async_function) \
  X(CreateAsyncGenerator, create_async_generator) \
  X(DelegateYield, delegate_yield) \
  X(ResumeGenerator, resume_generator)          /* generator, value */ \
  X(ResultOfResumption, result_of_resumption)   /* generator, what it returned */ \
  X(StepOfResumption, step_of_resumption)       /* the same */ \
  X(AwaitValue, await_value) \
  X(ResolveAsyncFunction, resolve_async_function) \
  X(RejectAsyncFunction, reject_async_function) \
  X(GetAsyncIterator, get_async_iterator) \
  X(CreateResourceStack, create_resource_stack) \
  X(AddResource, add_resource) \
  X(AddAsyncResource, add_async_resource) \
  X(RecordDisposalError, record_disposal_error) \
  X(DisposeResources, dispose_resources) \
  /* Errors. */ \
  X(ThrowError, throw_error)                    /* Fault, what its message mentions... */ \
  X(ThrowNotIterable, throw_not_iterable)       /* value */ \
  X(ThrowNotDestructurable, throw_not_destructurable) /* value, first name or undefined */ \
  X(ThrowBadDerivedResult, throw_bad_derived_result)  /* result */ \
  X(ThrowNotTheClass, throw_not_the_class)      /* class */ \
  X(AbandonGenerator, abandon_generator)        /* generator. The pending exception goes on. */ \
  X(ThrowAfterClosing, throw_after_closing)     /* iterator, exception */

// X(Name, error type, message), for ThrowError.
#define I6_FAULTS(X) \
  X(AssignmentToConstant, TypeError, messages::assignment_to_constant) \
  X(AssignmentToCall, ReferenceError, "Invalid left-hand side in assignment") \
  X(ReadFromNullish, TypeError, messages::cannot_read_from_nullish) \
  X(IteratorNotAnObject, TypeError, "Result of the Symbol.iterator method is not an object") \
  X(ResultNotAnObject, TypeError, messages::iterator_result_not_an_object) \
  X(IteratorLacksThrow, TypeError, "The iterator does not provide a 'throw' method") \
  X(ClassNeedsNew, TypeError, "Class constructor {} cannot be invoked without 'new'") \
  X(AnonymousClassNeedsNew, TypeError, "Class constructors cannot be invoked without 'new'") \
  X(SuperCalledTwice, ReferenceError, "Super constructor may only be called once") \
  X(DeleteSuper, ReferenceError, "Unsupported reference to 'super'") \
  X(PrivateMethodWrite, TypeError, "Private method '{}' is not writable") \
  X(PrivateGetterMissing, TypeError, "'{}' was defined without a getter") \
  X(PrivateSetterMissing, TypeError, "'{}' was defined without a setter")
// clang-format on

#define I6_DECLARE(name, ...) name,
enum class RuntimeFunction : uint8_t { I6_RUNTIME_FUNCTIONS(I6_DECLARE) };
enum class Fault : uint8_t { I6_FAULTS(I6_DECLARE) };
#undef I6_DECLARE

constexpr bool never_returns(RuntimeFunction function) { return function >= RuntimeFunction::ThrowError; }

enum class NamePrefix : uint8_t { None, Get, Set };

enum class GlobalKind : uint8_t {
  Var,
  Function,
  BlockFunction,  // Annex B: a `var`, unless that would be an error.
  Let,
  Const,
};

// A TemplateDescription is a FixedArray: the template object once it exists, then each part cooked and raw.
inline constexpr uint32_t template_description_header = 1;

// ConstantProperties is a FixedArray: the boilerplate, then keys and values in turn. The boilerplate is
// undefined at first, true once the literal has run, and from its second run on an object to copy.
inline constexpr uint32_t constant_properties_header = 1;

}  // namespace i6::internal
