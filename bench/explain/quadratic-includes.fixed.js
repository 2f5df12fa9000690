// quadratic-includes.js, with the change that its first finding asks for.

const reserved = ['id1', 'id2', 'id3'];
const ids = Array.from({ length: 9000 }, (_, index) => `id${(index * 7919) % 6007}`);

function unique(list) {
  const seen = new Set();
  for (const id of list) {
    if (reserved.includes(id)) continue;
    if (!seen.has(id)) seen.add(id);
  }
  return seen.size;
}

const result = unique(ids) + ids.indexOf('id6000');
console.log(result);
