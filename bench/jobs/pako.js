import { deflate, inflate } from 'pako';

export function makeInput(random, size) {
  const text = JSON.stringify(random.list(size, (id) => random.order(id)));
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

export function run(bytes) {
  const packed = deflate(bytes);
  return [packed.length, packed.slice(-64).join(), inflate(packed).slice(-64).join()];
}
