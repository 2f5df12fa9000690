export { limit } from './_everything.mjs';
