import { fromJS, List, Map, Set } from 'immutable';

export const makeInput = (random, size) => random.list(size, (id) => random.order(id));

export function run(orders) {
  let state = Map({ orders: Map(), log: List(), tags: Set() });
  for (const order of orders) {
    state = state
      .setIn(['orders', `order ${order.id}`], fromJS(order))
      .updateIn(['orders', `order ${order.id >> 1}`, 'customer', 'age'], (age) => age + 1)
      .update('log', (log) => log.push(order.title))
      .update('tags', (tags) => tags.union(order.tags));
  }
  return state
    .get('orders')
    .valueSeq()
    .sortBy((order) => order.get('title'))
    .groupBy((order) => order.getIn(['customer', 'age']))
    .map((group) =>
      group.flatMap((order) => order.get('items')).reduce((sum, item) => sum + item.get('count'), 0),
    )
    .toJS();
}
