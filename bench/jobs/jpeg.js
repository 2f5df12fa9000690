import { decode, encode } from 'jpeg-js';

const width = 160;
const height = 120;

// Gradients, with a few boxes and some noise.
function makeImage(random) {
  const data = new Uint8Array(width * height * 4);
  const box = 8 + random.below(40);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const isInBox = (Math.floor(x / box) + Math.floor(y / box)) % 3 === 0;
      data.set(
        [x + random.below(16), 2 * y, isInBox ? 220 : 30 + random.below(30), 255],
        (y * width + x) * 4,
      );
    }
  }
  return { width, height, data };
}

export const makeInput = (random, size) => random.list(size, () => makeImage(random));

export function run(images) {
  // The encoder returns `Buffer.from(bytes)`, which must do the same work in every engine.
  Object.defineProperty(globalThis, 'Buffer', { value: Uint8Array });
  return images.map((image) => {
    const { data: file } = encode(image, 80);
    const { data: pixels } = decode(file, { useTArray: true });
    return [file.length, pixels.reduce((hash, byte) => (hash * 31 + byte) | 0, 0)];
  });
}
