// Compiles fmt into the engine, once. Debian ships it only as a shared library, and loading that (with the
// shared C++ library behind it) would double the shell's start-up time.

// The engine never formats by locale, and this keeps <locale> and its tables out of the binary.
#define FMT_STATIC_THOUSANDS_SEPARATOR ','
#include <fmt/format-inl.h>

// The templates that fmt's headers declare as instantiated elsewhere, or leave undefined.
namespace fmt::detail {

template dragonbox::decimal_fp<float> dragonbox::to_decimal(float) noexcept;
template dragonbox::decimal_fp<double> dragonbox::to_decimal(double) noexcept;
template thousands_sep_result<char> thousands_sep_impl(locale_ref);
template char decimal_point_impl(locale_ref);
template void buffer<char>::append(const char*, const char*);
template void vformat_to(buffer<char>&, string_view, format_args, locale_ref);

}  // namespace fmt::detail
