// Choices that a seed fixes, in every version of Node.

export class Random {
  /** @param {number} seed */
  constructor(seed) {
    this.state = Math.imul(seed, 0x9e3779b1);
  }

  /**
   * Mulberry32.
   * @param {number} limit
   */
  below(limit) {
    let bits = (this.state = (this.state + 0x6d2b79f5) | 0);
    bits = Math.imul(bits ^ (bits >>> 15), bits | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return Math.floor((((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32) * limit);
  }

  /** @param {number} percent */
  chance(percent) {
    return this.below(100) < percent;
  }

  /**
   * @template T
   * @param {ArrayLike<T>} items
   */
  pick(items) {
    return items[this.below(items.length)];
  }

  /**
   * @template T
   * @param {number} count
   * @param {() => T} make
   */
  times(count, make) {
    const made = [];
    while (made.length < count) made.push(make());
    return made;
  }
}
