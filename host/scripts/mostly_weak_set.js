// A set that can be listed, and yet keeps no more than a few of its items alive.
//
// The latest few are held in the ordinary way. That is quicker, and lets a small set die with its items at once,
// whereas a WeakRef keeps its target until the jobs have run.
'use strict';

const mostHeldStrongly = 16;

/** @template {object} Item */
class WeakItems {
  /** @type {Set<WeakRef<Item>>} */
  references = new Set();
  /** @type {WeakMap<Item, WeakRef<Item>>} */
  #byItem = new WeakMap();
  /** @type {FinalizationRegistry<WeakRef<Item>>} */
  #registry = new FinalizationRegistry((reference) => this.references.delete(reference));

  /** @param {Item} item */
  add(item) {
    const reference = new WeakRef(item);
    this.references.add(reference);
    this.#byItem.set(item, reference);
    this.#registry.register(item, reference, reference);
  }

  /** @param {Item} item */
  delete(item) {
    const reference = this.#byItem.get(item);
    if (!reference) return;
    this.references.delete(reference);
    this.#registry.unregister(reference);
  }
}

/** @template {object} Item */
class MostlyWeakSet {
  /** @type {Set<Item>} */
  #strong = new Set();
  /** @type {WeakItems<Item> | undefined} */
  #weak;

  /** It may count items that have just died. */
  get size() {
    return this.#strong.size + (this.#weak?.references.size ?? 0);
  }

  /** @param {Item} item One that is not in the set. */
  add(item) {
    // Room is made by weakening the oldest, so an item that is soon deleted again never needs a WeakRef.
    if (this.#strong.size === mostHeldStrongly) {
      const [oldest] = this.#strong;
      (this.#weak ??= new WeakItems()).add(oldest);
      this.#strong.delete(oldest);
    }
    this.#strong.add(item);
  }

  /** @param {Item} item */
  delete(item) {
    if (!this.#strong.delete(item)) this.#weak?.delete(item);
  }

  /** A copy, oldest first. */
  values() {
    const weak = [...(this.#weak?.references ?? [])].flatMap((reference) => reference.deref() ?? []);
    return [...weak, ...this.#strong];
  }
}

module.exports = { MostlyWeakSet };
