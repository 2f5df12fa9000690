import { produce } from 'immer';

export function makeInput(random, size) {
  const action = () => ({ id: random.below(100), kind: random.below(4), word: random.word() });
  return { orders: random.list(100, (id) => random.order(id)), actions: random.list(size, action) };
}

const reduce = produce((state, { id, kind, word }) => {
  const order = state.orders[id];
  state.edits++;
  if (kind === 0) order.customer.name = word;
  else if (kind === 1) order.tags = [word, ...order.tags.slice(0, 3)];
  else if (kind === 2) for (const item of order.items) item.count++;
  else if (order.items.push({ name: word, count: 1, price: 1.5 }) > 5) order.items.shift();
});

export const run = ({ orders, actions }) =>
  actions.reduce((state, action) => reduce(state, action), { orders, edits: 0 });
