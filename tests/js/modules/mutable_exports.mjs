// A cached load from a namespace sees each new value of an export.
import * as self from './mutable_exports.mjs';

const read = () => self.count;
assertThrows(read, ReferenceError);
export let count = 0;
const increase = () => self.count + ++count + self.count;
for (let i = 0; i < 10; i++) {
  assertSame(3 * i + 2, increase());
  assertSame(i + 1, read());
}
