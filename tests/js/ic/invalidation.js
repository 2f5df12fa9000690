// A cached access notices each change that would give it another result.

function assertNotices(f, before, change, after) {
  for (let i = 0; i < 3; i++) assertEquals(before, f(), String(f));
  change();
  for (let i = 0; i < 2; i++) assertEquals(after, f(), String(f));
}

const grandparent = { value: 1 };
const parent = Object.create(grandparent);
const child = Object.create(parent);
assertNotices(() => child.value, 1, () => (grandparent.value = 2), 2);
assertNotices(() => child.value, 2, () => (parent.value = 3), 3);
assertNotices(() => child.value, 3, () => delete parent.value, 2);
assertNotices(() => child.value, 2, () => Object.defineProperty(grandparent, 'value', { get: () => 4 }), 4);
assertNotices(() => child.value, 4, () => Object.setPrototypeOf(parent, { value: 5 }), 5);
assertNotices(() => 'absent' in child, false, () => (parent.absent = 0), true);

function addField() {
  const object = Object.create(parent);
  object.added = 1;
  return Object.hasOwn(object, 'added');
}
assertNotices(addField, true, () => Object.defineProperty(parent, 'added', { set() {} }), false);

const counter = { count: 0 };
assertNotices(() => ((counter.count = 0), counter.count++, counter.count), 1, () => {
  counter.count = 9;
  Object.freeze(counter);
}, 9);

globalThis.variable = 1;
assertNotices(() => typeof variable, 'number', () => delete globalThis.variable, 'undefined');
assertNotices(() => 'text'.extra, undefined, () => (String.prototype.extra = 1), 1);

const bytes = new Uint8Array([1]);
assertNotices(() => bytes[0], 1, () => bytes.buffer.transfer(), undefined);
const holey = [, 1];
assertNotices(() => holey[0], undefined, () => (Object.prototype[0] = 'inherited'), 'inherited');
delete Object.prototype[0];
