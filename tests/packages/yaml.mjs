import { parse, parseDocument } from 'yaml';
const document = parseDocument('# A comment\nlist:\n  - one # kept\n  - {two: 2}\n');
document.addIn(['list'], 3);
console.log(String(document), parse('a: !!set {x, y}\nb: 1e3'), parseDocument('a: [').errors[0].message);
