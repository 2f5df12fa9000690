const vocabulary =
  `account address amount archive balance basket branch budget button cache channel client colour
  column comment count cursor customer depth draft entry event field filter folder frame group header height image
  index invoice item label layer limit line margin member message name note offset option order owner page parent
  path price profile query range record region report result route score section session size source state status
  summary table target task theme ticket title token total user value version weight width window`.split(
    /\s+/,
  );

/** Choices that a seed fixes, so that every engine gets the same input. */
export class Random {
  constructor(seed) {
    this.state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  }

  below(limit) {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 1) % limit;
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  /** Calls one of the functions. */
  oneOf(...makers) {
    return this.pick(makers)();
  }

  list(count, make) {
    return Array.from({ length: count }, (_, index) => make(index));
  }

  /** Between one and `most` items. */
  some(most, make) {
    return this.list(1 + this.below(most), make);
  }

  word() {
    return this.pick(vocabulary);
  }

  sentence(most = 12) {
    return this.some(most, () => this.word()).join(' ');
  }

  /** A record such as an application keeps. */
  order(id) {
    return {
      id,
      title: this.sentence(5),
      status: this.pick(['open', 'paid', 'sent', 'closed']),
      urgent: this.below(4) === 0,
      customer: {
        name: this.word(),
        email: `${this.word()}@${this.word()}.example`,
        age: 18 + this.below(60),
      },
      tags: this.some(4, () => this.word()),
      items: this.some(5, () => ({
        name: this.word(),
        count: 1 + this.below(9),
        price: this.below(10000) / 100,
      })),
    };
  }
}
