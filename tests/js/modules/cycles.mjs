import { seen } from './_cycle.mjs';

export const early = 1;
export function hoisted() {
  return 'hoisted';
}
assertEquals('hoisted', seen);
