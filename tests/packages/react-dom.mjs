import { createContext, createElement as h, useContext, useId, useState } from 'react';
import { renderToString } from 'react-dom/server';
const Theme = createContext('light');
function Item({ label }) {
  const [count] = useState(3);
  return h('li', { id: useId(), className: useContext(Theme), style: { marginTop: count } }, label, count);
}
const items = ['a', '<b>'].map((label) => h(Item, { key: label, label }));
console.log(renderToString(h(Theme.Provider, { value: 'dark' }, h('ul', null, items))));
