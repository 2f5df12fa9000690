// Internationalized domain names, through ICU. It is loaded when a URL first has such a host.
#define U_SHOW_CPLUSPLUS_API 0
#define U_SHOW_CPLUSPLUS_HEADER_API 0
#include <dlfcn.h>
#include <unicode/uidna.h>

#include "host_parser.h"

// ICU's headers define each function's name as a macro that appends the library's version.
#define I6_QUOTE(name) #name
#define I6_FIND(library, name) reinterpret_cast<decltype(&name)>(dlsym(library, I6_QUOTE(name)))

namespace i6::host::url {
namespace {

struct Converter {
  const UIDNA* idna = nullptr;
  decltype(&uidna_nameToASCII_UTF8) to_ascii = nullptr;
};

Converter open_converter() {
  void* library = dlopen("libicuuc.so." U_ICU_VERSION_SHORT, RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) return {};
  UErrorCode status = U_ZERO_ERROR;
  constexpr uint32_t options = UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ | UIDNA_NONTRANSITIONAL_TO_ASCII;
  return {I6_FIND(library, uidna_openUTS46)(options, &status), I6_FIND(library, uidna_nameToASCII_UTF8)};
}

// URLs turn off CheckHyphens and VerifyDnsLength, for which ICU has no options.
constexpr uint32_t tolerated_errors = UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG |
                                      UIDNA_ERROR_DOMAIN_NAME_TOO_LONG | UIDNA_ERROR_LEADING_HYPHEN |
                                      UIDNA_ERROR_TRAILING_HYPHEN | UIDNA_ERROR_HYPHEN_3_4;

}  // namespace

Result<std::optional<std::string>> domain_to_ascii(std::string_view domain) {
  static const Converter converter = open_converter();
  if (converter.idna == nullptr)
    return Error("An internationalized domain name needs ICU, which is not installed");
  // ICU takes quadratic time, and no name in use is longer than 253 characters.
  constexpr size_t max_length = 1 << 14;
  if (domain.size() > max_length) return std::nullopt;
  std::string ascii;
  while (true) {
    UErrorCode status = U_ZERO_ERROR;
    UIDNAInfo info = UIDNA_INFO_INITIALIZER;
    const int32_t length =
        converter.to_ascii(converter.idna, domain.data(), static_cast<int32_t>(domain.size()), ascii.data(),
                           static_cast<int32_t>(ascii.size()), &info, &status);
    ascii.resize(static_cast<size_t>(length));
    if (status == U_BUFFER_OVERFLOW_ERROR) continue;
    if (U_FAILURE(status) || (info.errors & ~tolerated_errors) != 0) return std::nullopt;
    return ascii;
  }
}

}  // namespace i6::host::url
