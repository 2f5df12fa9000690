const index = Realm.create();
assertEquals([0, 1, 2], [Realm.current(), index, Realm.createAllowCrossRealmAccess()]);
assertEquals(index, Realm.eval(index, 'let lexical = 1; var visible = [2]; Realm.current()'));
assertEquals([1, 2, 'undefined'], [Realm.eval(index, 'lexical'), Realm.global(index).visible[0], typeof visible]);
assertFalse(Realm.global(index).visible instanceof Array);
assertSame(globalThis, Realm.eval(index, 'Realm.global(0)'));
assertThrows(() => Realm.eval(index, 'null.x'), Realm.global(index).TypeError);
assertThrows(() => Realm.eval(index, 'new URL("")'), Realm.global(index).TypeError);

Realm.shared = {};
assertSame(Realm.shared, Realm.eval(2, 'Realm.shared'));

// One event loop serves them all.
testAsync(() => Realm.eval(2, 'new Promise((resolve) => setTimeout(resolve))'));

Realm.dispose(index);
for (const absent of [index, 9, 'length']) assertThrows(() => Realm.eval(absent, ''), TypeError);
assertThrows(() => Realm.dispose(0), TypeError);
