// Numbers to text and back.
#pragma once

#include <string>

#include "base/text.h"

namespace i6::internal {

// Number::toString in radix ten.
std::string format_number(double number);
// StringToNumber: NaN unless all of the text, less white space, is a numeric literal.
double parse_number(Text text);

}  // namespace i6::internal
