#include "builtins/intl/letter_ranks.h"

namespace i6::internal::intl {
namespace {

// The characters that continue a sequence which the locale treats as one letter.
std::u16string contracted_characters(const UCollator* collator, Status& status) {
  std::u16string found;
  const Owned<USet, &icu::Library::uset_close> tailored(api().ucol_getTailoredSet(collator, status));
  if (status.failed()) return {};
  // The set's sequences come last, after its ranges of single characters, whose text is empty.
  for (int32_t item = api().uset_getItemCount(tailored.get()) - 1; item >= 0; --item) {
    UChar32 bound = 0;
    const std::u16string sequence = output_of(status, [&](char16_t* buffer, int32_t capacity) {
      return api().uset_getItem(tailored.get(), item, &bound, &bound, buffer, capacity, status);
    });
    if (sequence.empty()) break;
    found += sequence.substr(1);
  }
  return found;
}

}  // namespace

void LetterRanks::learn(const UCollator* collator) {
  Status status;
  // Those whose weight can depend on the one before. The root collation has one: the Catalan dot after an l.
  std::u16string dependent = contracted_characters(collator, status);
  has_contractions_ = !dependent.empty();
  dependent += u'\u00b7';
  if (api().ucol_getAttribute(collator, UCOL_NUMERIC_COLLATION, status) == UCOL_ON)
    dependent += u"0123456789";
  const Owned<UCollator, &icu::Library::ucol_close> by_letter(api().ucol_clone(collator, status));
  api().ucol_setAttribute(by_letter.get(), UCOL_STRENGTH, UCOL_PRIMARY, status);
  api().ucol_setAttribute(by_letter.get(), UCOL_CASE_LEVEL, UCOL_OFF, status);
  if (status.failed()) return;
  const auto precedes = [&](std::u16string_view first, std::u16string_view second) {
    return api().ucol_strcoll(by_letter.get(), first.data(), size_of(first), second.data(),
                              size_of(second)) == UCOL_LESS;
  };

  std::vector<std::u16string> letters;
  for (char16_t unit = 0; unit < end_of_latin; ++unit) {
    if (dependent.find(unit) == std::u16string::npos && precedes(u"", {&unit, 1}))
      letters.emplace_back(1, unit);
  }
  std::ranges::sort(letters, precedes);
  uint16_t rank = end_of_text;
  std::u16string last;
  for (const std::u16string& letter : letters) {
    if (precedes(last, letter)) {
      // U+FFFF is above everything. What is below this is several letters in one, as "ß" is "ss".
      if (!last.empty() && precedes(letter, last + u'\uffff')) continue;
      ++rank;
      last = letter;
    }
    ranks_[letter[0]] = rank;
  }
}

}  // namespace i6::internal::intl
