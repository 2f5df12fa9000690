// Arithmetic that is slow if it calls into the runtime, or allocates its numbers.

cliff('sign', 30_000_000, (size) => () => {
  let total = 0;
  for (let i = 1; i < size; i++) total += Math.sign(i * 0.5 - 1e6);
  return total;
});

cliff('hypot', 10_000_000, (size) => () => {
  let total = 0;
  for (let i = 1; i < size; i++) total += Math.hypot(i * 0.5, 3);
  return Math.round(total / 1e6); // Engines may differ in the last digits.
});

cliff('double-remainder', 20_000_000, (size) => () => {
  let total = 0;
  for (let i = 0; i < size; i++) total += ((i * 0.37) % (2 * Math.PI)) + ((i * 0.01) % 1);
  return total;
});

cliff('subarray', 5_000_000, (size) => {
  const bytes = new Uint8Array(100_000).fill(3);
  return () => {
    let total = 0;
    for (let i = 0; i < size; i++) {
      const start = i % 90_000;
      total += keep(bytes.subarray(start, start + 8))[1];
    }
    return total;
  };
});

cliff('bigint-array', 5000, (size) => {
  const sums = new BigInt64Array(1000);
  return () => {
    for (let round = 0; round < size; round++) {
      for (let i = 1; i < sums.length; i++) sums[i] = sums[i - 1] + BigInt(i + round);
    }
    return String(sums.at(-1));
  };
});

cliff('small-bigints', 10_000_000, (size) => {
  const end = BigInt(size);
  return () => {
    let total = 0n;
    for (let i = 0n; i < end; i++) total += (i * 3n) % 7n;
    return String(total);
  };
});

// The state of these two generators takes all 32 bits, and so does not fit a small integer.

cliff('int32-in-closure', 30_000_000, (size) => {
  let [a, b, c, counter] = [1, 2, 3, 4];
  function sfc32() {
    const output = (((a + b) | 0) + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + output) | 0;
    return (output >>> 0) / 2 ** 32;
  }
  return () => {
    let total = 0;
    for (let i = 0; i < size; i++) total += sfc32();
    return total;
  };
});

cliff('int32-in-fields', 50_000_000, (size) => {
  class XorShift {
    constructor() {
      this.a = 123456789;
      this.b = 362436069;
      this.c = 521288629;
      this.d = 88675123;
    }

    next() {
      const mixed = this.a ^ (this.a << 11);
      this.a = this.b;
      this.b = this.c;
      this.c = this.d;
      this.d = this.d ^ (this.d >>> 19) ^ mixed ^ (mixed >>> 8);
      return this.d;
    }
  }
  return () => {
    const generator = new XorShift();
    let bits = 0;
    for (let i = 0; i < size; i++) bits ^= generator.next();
    return bits;
  };
});
