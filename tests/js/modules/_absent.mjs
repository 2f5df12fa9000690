export { absent } from './_counter.mjs';
