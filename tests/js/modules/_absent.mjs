import { absent } from './_counter.mjs';
