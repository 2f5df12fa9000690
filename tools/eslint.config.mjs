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
  // These are classic scripts, which share one scope.
  { files: ['**/explain/page/*.js', '**/fuzz/guest/*.js'], languageOptions: { sourceType: 'script' } },
];
