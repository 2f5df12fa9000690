import { early, hoisted } from './cycles.mjs';

export const seen = hoisted();
assertThrows(() => early, ReferenceError, "Cannot access 'early' before initialization");
