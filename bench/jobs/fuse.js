import Fuse from 'fuse.js';

export function makeInput(random, size) {
  const misspell = (text) => {
    const index = random.below(text.length);
    return text.slice(0, index) + random.pick('aeiourst') + text.slice(index + 1);
  };
  return {
    orders: random.list(500, (id) => random.order(id)),
    queries: random.list(size, () => misspell(random.sentence(2))),
  };
}

export function run({ orders, queries }) {
  const index = new Fuse(orders, {
    keys: ['title', 'tags', 'customer.email'],
    threshold: 0.4,
    includeMatches: true,
  });
  return queries.map((query) =>
    index.search(query, { limit: 5 }).map(({ item, matches }) => [item.id, matches]),
  );
}
