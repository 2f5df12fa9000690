import { computed, effect, reactive } from '@vue/reactivity';

export function makeInput(random, size) {
  const edit = () => ({ id: random.below(50), count: random.below(9), tag: random.word() });
  return { orders: random.list(50, (id) => random.order(id)), edits: random.list(size, edit) };
}

export function run({ orders, edits }) {
  const state = reactive(orders);
  const totals = state.map((order) =>
    computed(() => order.items.reduce((sum, item) => sum + item.count * item.price, 0)),
  );
  const labels = [];
  let sum = 0;
  state.forEach((order, id) =>
    effect(() => (labels[id] = `${Object.values(order.customer)}: ${order.tags.join()}`)),
  );
  effect(() => (sum = totals.reduce((all, total) => all + total.value, 0)));
  for (const { id, count, tag } of edits) {
    state[id].items[0].count = count;
    state[id].tags.splice(0, 1, tag);
  }
  return { sum, labels };
}
