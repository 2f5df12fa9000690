export * from './_counter.mjs';
export * from './_rival.mjs';
export * as self from './_everything.mjs';
export { default as Counter } from './_counter.mjs';
