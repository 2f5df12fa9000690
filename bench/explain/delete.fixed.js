// delete.js, with the change that its first finding asks for.

const drafts = Array.from({ length: 600 }, (_, id) => ({ id, title: 'draft', note: '' }));
for (const draft of drafts) delete draft.note;

function load(id) {
  const body = { x: id % 5, y: id % 3, speed: 2, raw: 'text' };
  body.raw = undefined;
  return body;
}
const bodies = Array.from({ length: 500 }, (_, id) => load(id));

function energy() {
  let sum = 0;
  for (const body of bodies) sum += body.x * body.speed + body.y;
  return sum;
}

let result = drafts[7].id;
for (let round = 0; round < 20000; round++) result = (result + energy()) % 1000003;
console.log(result);
