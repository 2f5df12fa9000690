// The state machine of a property site. Private to this folder.
#pragma once

#include "ic/access_case.h"

namespace i6::internal {

// Analyses an access that no case handled, and adds the result to the site. `failed` is the case for the same
// map and name, if there was one.
void update_site(Isolate& isolate, PropertySite& site, const Access& access, const AccessCase* failed);

// Whether the plan may go in the tables that the code of all realms shares.
bool can_be_shared(Isolate& isolate, Value receiver, const AccessPlan& plan);

// Notes an access that the site's cases will never cover, so that the optimizer keeps a general path.
inline void note_uncacheable(PropertySite& site) {
  PropertySite::State state = site.state();
  state.saw_uncacheable = true;
  site.set_state(state);
}

}  // namespace i6::internal
