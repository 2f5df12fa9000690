import { customAlphabet, nanoid } from 'nanoid';
const ids = Array.from({ length: 1000 }, () => nanoid());
console.log(
  new Set(ids).size,
  ids.every((id) => /^[\w-]{21}$/.test(id)),
  /^[abc]{8}$/.test(customAlphabet('abc', 8)()),
);
