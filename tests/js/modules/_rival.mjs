export const limit = 4;
export { count } from './_counter.mjs';
