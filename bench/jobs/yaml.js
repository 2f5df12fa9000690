import { dump, load } from 'js-yaml';

export const makeInput = (random, size) => random.list(size, () => random.list(50, (id) => random.order(id)));

export const run = (documents) => documents.map((orders) => load(dump(orders)).at(-1));
