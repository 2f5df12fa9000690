// The objects of ECMA-402. No script can reach them until the global object links to Intl.
#include "builtins/builtin.h"

namespace i6::internal {

const IntrinsicSpec intl_spec{};
const IntrinsicSpec collator_constructor_spec{};
const IntrinsicSpec collator_prototype_spec{};
const IntrinsicSpec date_time_format_constructor_spec{};
const IntrinsicSpec date_time_format_prototype_spec{};
const IntrinsicSpec display_names_constructor_spec{};
const IntrinsicSpec display_names_prototype_spec{};
const IntrinsicSpec duration_format_constructor_spec{};
const IntrinsicSpec duration_format_prototype_spec{};
const IntrinsicSpec list_format_constructor_spec{};
const IntrinsicSpec list_format_prototype_spec{};
const IntrinsicSpec locale_constructor_spec{};
const IntrinsicSpec locale_prototype_spec{};
const IntrinsicSpec number_format_constructor_spec{};
const IntrinsicSpec number_format_prototype_spec{};
const IntrinsicSpec plural_rules_constructor_spec{};
const IntrinsicSpec plural_rules_prototype_spec{};
const IntrinsicSpec relative_time_format_constructor_spec{};
const IntrinsicSpec relative_time_format_prototype_spec{};
const IntrinsicSpec segmenter_constructor_spec{};
const IntrinsicSpec segmenter_prototype_spec{};
const IntrinsicSpec segments_prototype_spec{};
const IntrinsicSpec segment_iterator_prototype_spec{};

}  // namespace i6::internal
