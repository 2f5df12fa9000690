// Flags: --test262
const other = $262.createRealm();
assertFalse(other.global.Array === Array);
other.evalScript('var declared = [];');
assertTrue(other.global.declared instanceof other.global.Array);
assertEquals('undefined', typeof declared);
assertThrows(() => other.evalScript('('), other.global.SyntaxError);

const buffer = new ArrayBuffer(4);
$262.detachArrayBuffer(buffer);
assertTrue(buffer.detached);
assertEquals(['undefined', true, null], [typeof $262.IsHTMLDDA, $262.IsHTMLDDA == null, $262.IsHTMLDDA()]);

$262.agent.start(`$262.agent.receiveBroadcast((memory, number) => {
  Atomics.store(new Int32Array(memory), 0, number);
  $262.agent.report('stored');
});`);
const shared = new Int32Array(new SharedArrayBuffer(4));
$262.agent.broadcast(shared.buffer, 7);
while ($262.agent.getReport() === null) $262.agent.sleep(1);
assertEquals(7, Atomics.load(shared, 0));
