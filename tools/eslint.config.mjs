import { createRequire } from 'node:module';

const requireInstalled = createRequire(new URL('../build/tools/', import.meta.url));

export default [
  requireInstalled('@eslint/js').configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'no-shadow': 'error',
      'no-undef': 'off', // tsc checks names, and knows Node's.
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  // These become one classic script in the page.
  { files: ['**/explain/page/*.js'], languageOptions: { sourceType: 'script' } },
];
