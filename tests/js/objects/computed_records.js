// Skip: gc-stress (a collection drops the transitions that no object uses)
// Objects that get the same computed keys in the same order are records, and come to keep fast properties.
function build(count) {
  const object = {};
  for (let i = 0; i < count; i++) object['option' + i] = i;
  return object;
}
assertFalse(%HasFastProperties(build(30)));
const records = Array.from({ length: 100 }, () => build(30));
for (const record of records) assertEquals([...Array(30).keys()], Object.values(record));
assertTrue(%HasFastProperties(records.at(-1)));

for (let i = 0; i < 100; i++) assertFalse(%HasFastProperties(build(80)));
