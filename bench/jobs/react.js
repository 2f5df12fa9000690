import { createContext, createElement as h, useContext, useMemo, useState } from 'react';
import { renderToString } from 'react-dom/server';

export const makeInput = (random, size) => random.list(size, () => random.list(50, (id) => random.order(id)));

const Currency = createContext('$');

function Price({ amount, ...rest }) {
  return h(
    'td',
    { ...rest, style: { textAlign: 'right', paddingLeft: 4 } },
    useContext(Currency),
    amount.toFixed(2),
  );
}

function Order({ id, title, status, urgent, customer, tags, items }) {
  const [open] = useState(urgent);
  const total = useMemo(() => items.reduce((sum, item) => sum + item.count * item.price, 0), [items]);
  const rows = items.map((item, key) =>
    h('tr', { key }, h('td', null, item.name), h(Price, { amount: item.price })),
  );
  return h(
    'section',
    { id: `order-${id}`, className: `order ${status}`, 'aria-expanded': open },
    h('h2', null, title, ' <', h('a', { href: `mailto:${customer.email}` }, customer.name), '>'),
    h(
      'ul',
      null,
      tags.map((tag, key) => h('li', { key }, tag)),
    ),
    h('table', null, h('tbody', null, rows, h('tr', null, h(Price, { amount: total, colSpan: 2 })))),
    h('input', { type: 'checkbox', defaultChecked: urgent }),
  );
}

function Page({ orders }) {
  return h(
    Currency.Provider,
    { value: '£' },
    h(
      'main',
      null,
      orders.map((order) => h(Order, { key: order.id, ...order })),
    ),
  );
}

export const run = (pages) => pages.map((orders) => renderToString(h(Page, { orders })));
