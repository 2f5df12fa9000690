// The built-in objects of a realm. Each is created on first use, from the IntrinsicSpec named in its row.
#pragma once

#include <cstdint>

namespace i6::internal {

// X(name, spec). A function has a row if it is reachable in two ways. The typed arrays are in the order of
// their ElementsKinds.
#define I6_INTRINSICS(X)                                                          \
  X(Global, global_spec)                                                          \
  X(ObjectConstructor, object_constructor_spec)                                   \
  X(ObjectPrototype, object_prototype_spec)                                       \
  X(FunctionConstructor, function_constructor_spec)                               \
  X(FunctionPrototype, function_prototype_spec)                                   \
  X(ThrowTypeError, throw_type_error_spec)                                        \
  X(ArrayConstructor, array_constructor_spec)                                     \
  X(ArrayPrototype, array_prototype_spec)                                         \
  X(ArrayValues, array_values_spec)                                               \
  X(ArrayToString, array_to_string_spec)                                          \
  X(ArrayUnscopables, array_unscopables_spec)                                     \
  X(ArrayIteratorPrototype, array_iterator_prototype_spec)                        \
  X(BooleanConstructor, boolean_constructor_spec)                                 \
  X(BooleanPrototype, boolean_prototype_spec)                                     \
  X(NumberConstructor, number_constructor_spec)                                   \
  X(NumberPrototype, number_prototype_spec)                                       \
  X(BigIntConstructor, bigint_constructor_spec)                                   \
  X(BigIntPrototype, bigint_prototype_spec)                                       \
  X(StringConstructor, string_constructor_spec)                                   \
  X(StringPrototype, string_prototype_spec)                                       \
  X(StringIteratorPrototype, string_iterator_prototype_spec)                      \
  X(SymbolConstructor, symbol_constructor_spec)                                   \
  X(SymbolPrototype, symbol_prototype_spec)                                       \
  X(ErrorConstructor, error_constructor_spec)                                     \
  X(ErrorPrototype, error_prototype_spec)                                         \
  X(AggregateErrorConstructor, aggregate_error_constructor_spec)                  \
  X(AggregateErrorPrototype, aggregate_error_prototype_spec)                      \
  X(EvalErrorConstructor, eval_error_constructor_spec)                            \
  X(EvalErrorPrototype, eval_error_prototype_spec)                                \
  X(RangeErrorConstructor, range_error_constructor_spec)                          \
  X(RangeErrorPrototype, range_error_prototype_spec)                              \
  X(ReferenceErrorConstructor, reference_error_constructor_spec)                  \
  X(ReferenceErrorPrototype, reference_error_prototype_spec)                      \
  X(SuppressedErrorConstructor, suppressed_error_constructor_spec)                \
  X(SuppressedErrorPrototype, suppressed_error_prototype_spec)                    \
  X(SyntaxErrorConstructor, syntax_error_constructor_spec)                        \
  X(SyntaxErrorPrototype, syntax_error_prototype_spec)                            \
  X(TypeErrorConstructor, type_error_constructor_spec)                            \
  X(TypeErrorPrototype, type_error_prototype_spec)                                \
  X(UriErrorConstructor, uri_error_constructor_spec)                              \
  X(UriErrorPrototype, uri_error_prototype_spec)                                  \
  X(ErrorStackGetter, error_stack_getter_spec)                                    \
  X(ErrorStackSetter, error_stack_setter_spec)                                    \
  X(CallSitePrototype, call_site_prototype_spec)                                  \
  X(Math, math_spec)                                                              \
  X(Json, json_spec)                                                              \
  X(Reflect, reflect_spec)                                                        \
  X(Atomics, atomics_spec)                                                        \
  X(ProxyConstructor, proxy_constructor_spec)                                     \
  X(Eval, eval_spec)                                                              \
  X(ParseInt, parse_int_spec)                                                     \
  X(ParseFloat, parse_float_spec)                                                 \
  X(DateToUtcString, date_to_utc_string_spec)                                     \
  X(StringTrimStart, string_trim_start_spec)                                      \
  X(StringTrimEnd, string_trim_end_spec)                                          \
  X(MapEntries, map_entries_spec)                                                 \
  X(SetValues, set_values_spec)                                                   \
  X(DateConstructor, date_constructor_spec)                                       \
  X(DatePrototype, date_prototype_spec)                                           \
  X(Temporal, temporal_spec)                                                      \
  X(TemporalNow, temporal_now_spec)                                               \
  X(DurationConstructor, duration_constructor_spec)                               \
  X(DurationPrototype, duration_prototype_spec)                                   \
  X(InstantConstructor, instant_constructor_spec)                                 \
  X(InstantPrototype, instant_prototype_spec)                                     \
  X(PlainDateConstructor, plain_date_constructor_spec)                            \
  X(PlainDatePrototype, plain_date_prototype_spec)                                \
  X(PlainDateTimeConstructor, plain_date_time_constructor_spec)                   \
  X(PlainDateTimePrototype, plain_date_time_prototype_spec)                       \
  X(PlainMonthDayConstructor, plain_month_day_constructor_spec)                   \
  X(PlainMonthDayPrototype, plain_month_day_prototype_spec)                       \
  X(PlainTimeConstructor, plain_time_constructor_spec)                            \
  X(PlainTimePrototype, plain_time_prototype_spec)                                \
  X(PlainYearMonthConstructor, plain_year_month_constructor_spec)                 \
  X(PlainYearMonthPrototype, plain_year_month_prototype_spec)                     \
  X(ZonedDateTimeConstructor, zoned_date_time_constructor_spec)                   \
  X(ZonedDateTimePrototype, zoned_date_time_prototype_spec)                       \
  X(RegExpConstructor, regexp_constructor_spec)                                   \
  X(RegExpPrototype, regexp_prototype_spec)                                       \
  X(MapConstructor, map_constructor_spec)                                         \
  X(MapPrototype, map_prototype_spec)                                             \
  X(SetConstructor, set_constructor_spec)                                         \
  X(SetPrototype, set_prototype_spec)                                             \
  X(WeakMapConstructor, weak_map_constructor_spec)                                \
  X(WeakMapPrototype, weak_map_prototype_spec)                                    \
  X(WeakSetConstructor, weak_set_constructor_spec)                                \
  X(WeakSetPrototype, weak_set_prototype_spec)                                    \
  X(WeakRefConstructor, weak_ref_constructor_spec)                                \
  X(WeakRefPrototype, weak_ref_prototype_spec)                                    \
  X(FinalizationRegistryConstructor, finalization_registry_constructor_spec)      \
  X(FinalizationRegistryPrototype, finalization_registry_prototype_spec)          \
  X(PromiseConstructor, promise_constructor_spec)                                 \
  X(PromisePrototype, promise_prototype_spec)                                     \
  X(IteratorConstructor, iterator_constructor_spec)                               \
  X(IteratorPrototype, iterator_prototype_spec)                                   \
  X(DisposableStackConstructor, disposable_stack_constructor_spec)                \
  X(DisposableStackPrototype, disposable_stack_prototype_spec)                    \
  X(AsyncDisposableStackConstructor, async_disposable_stack_constructor_spec)     \
  X(AsyncDisposableStackPrototype, async_disposable_stack_prototype_spec)         \
  X(GeneratorFunctionConstructor, generator_function_constructor_spec)            \
  X(GeneratorFunctionPrototype, generator_function_prototype_spec)                \
  X(AsyncFunctionConstructor, async_function_constructor_spec)                    \
  X(AsyncFunctionPrototype, async_function_prototype_spec)                        \
  X(AsyncGeneratorFunctionConstructor, async_generator_function_constructor_spec) \
  X(AsyncGeneratorFunctionPrototype, async_generator_function_prototype_spec)     \
  X(ArrayBufferConstructor, array_buffer_constructor_spec)                        \
  X(ArrayBufferPrototype, array_buffer_prototype_spec)                            \
  X(SharedArrayBufferConstructor, shared_array_buffer_constructor_spec)           \
  X(SharedArrayBufferPrototype, shared_array_buffer_prototype_spec)               \
  X(DataViewConstructor, data_view_constructor_spec)                              \
  X(DataViewPrototype, data_view_prototype_spec)                                  \
  X(TypedArrayConstructor, typed_array_constructor_spec)                          \
  X(TypedArrayPrototype, typed_array_prototype_spec)                              \
  X(TypedArrayValues, typed_array_values_spec)                                    \
  X(DisposableStackDispose, disposable_stack_dispose_spec)                        \
  X(AsyncDisposableStackDisposeAsync, async_disposable_stack_dispose_async_spec)  \
  X(RegExpStringIteratorPrototype, regexp_string_iterator_prototype_spec)         \
  X(MapIteratorPrototype, map_iterator_prototype_spec)                            \
  X(SetIteratorPrototype, set_iterator_prototype_spec)                            \
  X(IteratorHelperPrototype, iterator_helper_prototype_spec)                      \
  X(WrapForValidIteratorPrototype, wrap_for_valid_iterator_prototype_spec)        \
  X(GeneratorPrototype, generator_prototype_spec)                                 \
  X(AsyncGeneratorPrototype, async_generator_prototype_spec)                      \
  X(AsyncIteratorPrototype, async_iterator_prototype_spec)                        \
  X(AsyncFromSyncIteratorPrototype, async_from_sync_iterator_prototype_spec)      \
  X(Intl, intl_spec)                                                              \
  X(CollatorConstructor, collator_constructor_spec)                               \
  X(CollatorPrototype, collator_prototype_spec)                                   \
  X(DateTimeFormatConstructor, date_time_format_constructor_spec)                 \
  X(DateTimeFormatPrototype, date_time_format_prototype_spec)                     \
  X(DisplayNamesConstructor, display_names_constructor_spec)                      \
  X(DisplayNamesPrototype, display_names_prototype_spec)                          \
  X(DurationFormatConstructor, duration_format_constructor_spec)                  \
  X(DurationFormatPrototype, duration_format_prototype_spec)                      \
  X(ListFormatConstructor, list_format_constructor_spec)                          \
  X(ListFormatPrototype, list_format_prototype_spec)                              \
  X(LocaleConstructor, locale_constructor_spec)                                   \
  X(LocalePrototype, locale_prototype_spec)                                       \
  X(NumberFormatConstructor, number_format_constructor_spec)                      \
  X(NumberFormatPrototype, number_format_prototype_spec)                          \
  X(PluralRulesConstructor, plural_rules_constructor_spec)                        \
  X(PluralRulesPrototype, plural_rules_prototype_spec)                            \
  X(RelativeTimeFormatConstructor, relative_time_format_constructor_spec)         \
  X(RelativeTimeFormatPrototype, relative_time_format_prototype_spec)             \
  X(SegmenterConstructor, segmenter_constructor_spec)                             \
  X(SegmenterPrototype, segmenter_prototype_spec)                                 \
  X(SegmentsPrototype, segments_prototype_spec)                                   \
  X(SegmentIteratorPrototype, segment_iterator_prototype_spec)                    \
  X(Int8ArrayConstructor, int8_array_constructor_spec)                            \
  X(Int8ArrayPrototype, int8_array_prototype_spec)                                \
  X(Uint8ArrayConstructor, uint8_array_constructor_spec)                          \
  X(Uint8ArrayPrototype, uint8_array_prototype_spec)                              \
  X(Uint8ClampedArrayConstructor, uint8_clamped_array_constructor_spec)           \
  X(Uint8ClampedArrayPrototype, uint8_clamped_array_prototype_spec)               \
  X(Int16ArrayConstructor, int16_array_constructor_spec)                          \
  X(Int16ArrayPrototype, int16_array_prototype_spec)                              \
  X(Uint16ArrayConstructor, uint16_array_constructor_spec)                        \
  X(Uint16ArrayPrototype, uint16_array_prototype_spec)                            \
  X(Int32ArrayConstructor, int32_array_constructor_spec)                          \
  X(Int32ArrayPrototype, int32_array_prototype_spec)                              \
  X(Uint32ArrayConstructor, uint32_array_constructor_spec)                        \
  X(Uint32ArrayPrototype, uint32_array_prototype_spec)                            \
  X(Float32ArrayConstructor, float32_array_constructor_spec)                      \
  X(Float32ArrayPrototype, float32_array_prototype_spec)                          \
  X(Float64ArrayConstructor, float64_array_constructor_spec)                      \
  X(Float64ArrayPrototype, float64_array_prototype_spec)                          \
  X(Float16ArrayConstructor, float16_array_constructor_spec)                      \
  X(Float16ArrayPrototype, float16_array_prototype_spec)                          \
  X(BigInt64ArrayConstructor, big_int64_array_constructor_spec)                   \
  X(BigInt64ArrayPrototype, big_int64_array_prototype_spec)                       \
  X(BigUint64ArrayConstructor, big_uint64_array_constructor_spec)                 \
  X(BigUint64ArrayPrototype, big_uint64_array_prototype_spec)

enum class Intrinsic : uint8_t {
#define I6_DECLARE(name, spec) name,
  I6_INTRINSICS(I6_DECLARE)
#undef I6_DECLARE
      None,
};

inline constexpr uint32_t intrinsic_count = static_cast<uint32_t>(Intrinsic::None);

// Built-in properties that fast paths assume nobody has changed. X(name, holder, key)
#define I6_PROTECTORS(X)                                        \
  X(ArrayIterator, ArrayPrototype, symbols::iterator)           \
  X(ArrayIteratorNext, ArrayIteratorPrototype, names::next)     \
  X(ArrayConstructor, ArrayPrototype, names::constructor)       \
  X(ArraySpecies, ArrayConstructor, symbols::species)           \
  X(PromiseThen, PromisePrototype, names::then)                 \
  X(PromiseResolve, PromiseConstructor, names::resolve)         \
  X(PromiseConstructor, PromisePrototype, names::constructor)   \
  X(PromiseSpecies, PromiseConstructor, symbols::species)       \
  X(RegExpExec, RegExpPrototype, names::exec)                   \
  X(RegExpConstructor, RegExpPrototype, names::constructor)     \
  X(RegExpSpecies, RegExpConstructor, symbols::species)         \
  X(TypedArraySpecies, TypedArrayConstructor, symbols::species) \
  X(StringIterator, StringPrototype, symbols::iterator)         \
  X(StringIteratorNext, StringIteratorPrototype, names::next)   \
  X(MapIterator, MapPrototype, symbols::iterator)               \
  X(MapIteratorNext, MapIteratorPrototype, names::next)         \
  X(SetIterator, SetPrototype, symbols::iterator)               \
  X(SetIteratorNext, SetIteratorPrototype, names::next)

enum class Protector : uint8_t {
#define I6_DECLARE(name, holder, key) name,
  I6_PROTECTORS(I6_DECLARE)
#undef I6_DECLARE
      Count,
};

}  // namespace i6::internal
