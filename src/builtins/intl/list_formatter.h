// Joining lists, for ListFormat and DurationFormat.
#pragma once

#include "builtins/intl/parts.h"
#include "builtins/intl/service.h"

namespace i6::internal::intl {

// The text around and between the elements of one list.
class Joints {
 public:
  Joints(std::vector<std::u16string> sample, size_t count) : sample_(std::move(sample)), count_(count) {}

  // The text before element `index`. That for the number of elements ends the list.
  std::u16string_view before(size_t index) const {
    const size_t from_end = count_ - index;
    if (index < 2) return sample_[index];
    return from_end < 2 ? sample_[sample_.size() - 1 - from_end] : sample_[2];
  }

 private:
  std::vector<std::u16string> sample_;
  size_t count_;
};

class ListFormatter : public Formatter {
 public:
  ListFormatter(const Settings& settings, Status& status);

  // A locale has one pattern each for the start, the middle and the end of a list, so ICU is shown at most
  // four elements. Only the start of the last matters: Spanish has "y" or "e", by the sound that follows.
  Joints joints(size_t count, Text last, Status& status);

 private:
  Owned<UListFormatter, &icu::Library::ulistfmt_close> formatter_;
  Owned<UFormattedList, &icu::Library::ulistfmt_closeResult> result_;
};

}  // namespace i6::internal::intl
