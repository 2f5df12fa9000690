// Writes a module of classes and functions, in JavaScript or in TypeScript.

export function makeProgram(random, size, { typed }) {
  const type = (text) => (typed ? text : '');
  const number = (depth) =>
    depth === 0
      ? random.pick(['total', 'limit', 'items.length', 'entry.count', String(random.below(1000))])
      : random.oneOf(
          () => `${number(depth - 1)} ${random.pick(['+', '-', '*', '%'])} ${number(depth - 1)}`,
          () => `Math.max(${number(depth - 1)}, ${number(0)})`,
          () => `(${condition(depth - 1)} ? ${number(depth - 1)} : ${number(0)})`,
          () => `items.filter((item) => item.count > ${number(depth - 1)}).length`,
          () => `items.map(({ count }) => count).reduce((a, b) => a + b, ${number(0)})`,
          () => `(entry.next?.count ?? ${number(0)})`,
        );
  const text = () =>
    random.oneOf(
      () => `'${random.sentence(4)}'`,
      () => `\`${random.word()} \${${number(1)}} of \${entry.name}\``,
      () => `entry.name.replace(/${random.word()}\\s+/g, "${random.word()}")`,
    );
  const condition = (depth) =>
    random.oneOf(
      () => `${number(depth)} < ${number(0)}`,
      () => `entry.name !== ${text()} && total >= ${number(0)}`,
      () => `typeof entry.next === 'object' || !items.length`,
    );
  const block = (depth) => `{\n${random.some(3, () => statement(depth)).join('\n')}\n}`;
  const simpleStatement = () =>
    random.oneOf(
      () => `total += ${number(2)};`,
      () => `// ${random.sentence()}\nentry.name = ${text()};`,
      () => `items.push({ ...entry, name: ${text()}, count: ${number(1)} });`,
      () => `{ const [first, ...others] = items; total -= first.count * others.length; }`,
    );
  const statement = (depth) =>
    depth === 0
      ? simpleStatement()
      : random.oneOf(
          simpleStatement,
          simpleStatement,
          () => `if (${condition(1)}) ${block(depth - 1)} else ${block(0)}`,
          () => `for (const entry of items) ${block(depth - 1)}`,
          () => `for (let i = 0; i < ${number(1)}; i++) ${block(depth - 1)}`,
          () => `try ${block(depth - 1)} catch (error) { throw new Error(${text()}); }`,
          () => `switch (total) { case 1: ${statement(0)} break; default: ${statement(0)} }`,
        );
  const body = () => `{ let total = 0; const entry = items[0]; ${block(2)} return total; }`;

  const declarations = (index) => {
    const name = random.word() + index;
    const parameters = `(items${type(`: Entry${index}[]`)}, limit = ${random.below(50)})`;
    return `
${type(`export interface Entry${index} { name: string; count: number; next?: Entry${index}; ${random.word()}Kind?: 'a' | 'b' }
type View${index}<T> = { readonly [K in keyof T]?: T[K] extends number ? string : T[K] };`)}
/** ${random.sentence()} */
export function ${name}${parameters}${type(': number')} ${body()}
export class Store${index}${type('<T extends { name: string }>')} {
  ${type('private ')}entries = new Map${type('<string, T>')}();
  get size() { return this.entries.size; }
  find(key${type(': string')})${type(`: View${index}<T> | T | undefined`)} { return this.entries.get(key); }
  ${random.pick(['', 'async ', 'static '])}${random.word()}Of${parameters} ${body()}
}
export const outcome${index} = ${name}([{ name: '${random.word()}', count: ${random.below(9)} }]);`;
  };
  return random.list(size, declarations).join('\n');
}
