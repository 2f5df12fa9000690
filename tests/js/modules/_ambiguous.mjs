import { limit } from './_everything.mjs';
