// A string that is appended to again and again grows in a buffer, which its earlier states share.
let seed = 1;
const random = (limit) => (seed = (Math.imul(seed, 1103515245) + 12345) >>> 1) % limit;
const pieces = ['a', 'bc', 'é', 'twelve chars', 'x'.repeat(47), 'y'.repeat(128), 'z'.repeat(129), '—', ''];

// Now and then it goes on from an earlier state, whose successors must not change.
const states = [{ text: '', parts: [] }];
for (let step = 0; step < 1500; step++) {
  const from = random(40) === 0 ? states[random(states.length)] : states.at(-1);
  const usual = random(20) === 0 ? pieces.length : 4;
  const [first, second] = [pieces[random(usual)], pieces[random(usual)]];
  if (random(2) === 0) states.push({ text: from.text + first, parts: [...from.parts, first] });
  else states.push({ text: from.text + first + second, parts: [...from.parts, first, second] });
  if (random(200) === 0) states[random(states.length)].text.charCodeAt(1);
  if (random(300) === 0) %Scavenge();
}
for (const { text, parts } of states) assertSame(parts.join(''), text);

// Through buffers of every size.
let long = '';
for (let i = 0; i < 5000; i++) long += i;
assertSame(Array.from({ length: 5000 }, (_, i) => i).join(''), long);
