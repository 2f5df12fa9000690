// Duplicates are removed with a search through all that came before.

const reserved = ['id1', 'id2', 'id3'];
const ids = Array.from({ length: 9000 }, (_, index) => `id${(index * 7919) % 6007}`);

function unique(list) {
  const seen = [];
  for (const id of list) {
    // The same built-in in the same loop, but on a short array.
    if (reserved.includes(id)) continue;
    if (!seen.includes(id)) seen.push(id); // Slow: repeated-builtin
  }
  return seen.length;
}

// And on a long array, but once.
const result = unique(ids) + ids.indexOf('id6000');
console.log(result);
