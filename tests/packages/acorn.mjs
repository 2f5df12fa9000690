import { parse } from 'acorn';
const source = 'export async function* f({ a = 1 }, ...b) { yield await `x${a?.b ?? /y/gu}`; }';
console.log(JSON.stringify(parse(source, { ecmaVersion: 'latest', sourceType: 'module', locations: true })));
