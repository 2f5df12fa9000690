// A stack trace goes on with the functions that wait for the running one.
const asyncLines = (error) => error.stack.match(/(?<=at async )(Promise\.\w+ \(index \d+\)|\w+)/g);

async function thrower() {
  await null;
  throw new Error();
}
async function direct() {
  await thrower();
}
async function combined() {
  await Promise.all([1, direct().then((value) => value)]);
}
async function* generator() {
  await new Promise((resolve, reject) => combined().then(resolve, reject));
}

testAsync(async function outermost() {
  try {
    await generator().next();
    assertUnreachable();
  } catch (error) {
    assertEquals(['direct', 'Promise.all (index 1)', 'combined', 'generator', 'outermost'], asyncLines(error));
  }
});
