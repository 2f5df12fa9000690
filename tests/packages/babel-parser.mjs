import { parse } from '@babel/parser';
const source = 'class A<T> { #x?: T; view = () => <b {...this.#x}>text</b>; }';
console.log(JSON.stringify(parse(source, { sourceType: 'module', plugins: ['jsx', 'typescript'] })));
