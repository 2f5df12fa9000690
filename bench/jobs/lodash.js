import _ from 'lodash';

export const makeInput = (random, size) =>
  random.list(size, () => random.list(200, (id) => random.order(id)));

function summarize(orders) {
  const copies = _.cloneDeep(orders);
  const byStatus = _.groupBy(copies, 'status');
  return {
    same: _.isEqual(orders, copies),
    totals: _.mapValues(byStatus, (group) =>
      _.sumBy(_.flatMap(group, 'items'), (item) => item.count * item.price),
    ),
    oldest: _(orders)
      .filter({ urgent: true })
      .orderBy(['customer.age', 'id'], ['desc', 'asc'])
      .map('id')
      .take(5)
      .value(),
    tags: _.intersection(..._.map(byStatus, (group) => _.uniq(_.flatMap(group, 'tags')))),
    names: _.countBy(orders, (order) => _.camelCase(order.title).length),
    merged: _.merge({}, ..._.map(orders, (order) => _.pick(order, ['customer', 'tags']))),
  };
}

export const run = (batches) => batches.map(summarize);
