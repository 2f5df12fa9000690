import './_throws.mjs';
