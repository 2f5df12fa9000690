// An array's kind only ever becomes more general.

function kindOf(array) {
  const kinds = [%HasSmiElements(array) && 'smi', %HasDoubleElements(array) && 'double', %HasObjectElements(array) && 'any'];
  return (%HasHoleyElements(array) ? 'holey ' : '') + kinds.filter(Boolean).join();
}

assertEquals('smi', kindOf([]));
assertEquals('double', kindOf([1, 2 ** 30]));
assertEquals('double', kindOf([-0]));
assertEquals('any', kindOf([1, 'a']));
assertEquals('holey smi', kindOf([1, , 3]));
assertEquals('holey smi', kindOf(new Array(3)));

const array = [1, 2, 3];
assertEquals('smi', kindOf(array));
array.push(0.5);
assertEquals('double', kindOf(array));
array[3] = 4;
assertEquals('double', kindOf(array));
array[5] = 6;
assertEquals('holey double', kindOf(array));
array[0] = null;
assertEquals('holey any', kindOf(array));
assertEquals([null, 2, 3, 4, , 6], array);

// A literal remembers the kind that its arrays ended up with.
const create = () => [1, 2];
create()[0] = 0.5;
create()[0] = 0.5;
assertEquals('double', kindOf(create()));
assertEquals([1, 2], create());
