// d8's `Realm`. Each realm has an object of its own, over one list.
'use strict';

/** @typedef {{global: any, evaluate: (source: string) => unknown}} RealmEntry */

/**
 * @param {object} host
 * @param {{realms?: (RealmEntry | undefined)[], sharedValue?: unknown}} host.isolateData
 * @param {() => any} host.createRealm Returns its global object.
 * @param {any} host.global
 * @param {RealmEntry['evaluate']} host.evaluate Runs a script in this realm.
 */
module.exports = ({ isolateData, createRealm, global, evaluate }) => {
  const realms = (isolateData.realms ??= []);
  const ownIndex = realms.push({ global, evaluate }) - 1;

  /** @param {number} index */
  function find(index) {
    const realm = Number.isInteger(index) ? realms[index] : undefined;
    if (realm === undefined) throw new TypeError(`There is no realm with the index ${String(index)}`);
    return realm;
  }

  return {
    // A realm joins the list when its `Realm` is first read.
    create: () => createRealm().Realm.current(),
    // Realms are never closed to each other here.
    createAllowCrossRealmAccess: () => createRealm().Realm.current(),
    current: () => ownIndex,
    global: (/** @type {number} */ index) => find(index).global,
    /**
     * @param {number} index
     * @param {string} source
     */
    eval(index, source) {
      if (typeof source !== 'string') throw new TypeError('The source must be a string');
      return find(index).evaluate(source);
    },
    /** @param {number} index */
    dispose(index) {
      find(index);
      if (index === 0 || index === ownIndex)
        throw new TypeError('The first or current realm cannot be disposed');
      realms[index] = undefined;
    },
    get shared() {
      return isolateData.sharedValue;
    },
    set shared(value) {
      isolateData.sharedValue = value;
    },
  };
};
