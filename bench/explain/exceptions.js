// An outcome that is common is reported by throwing an error.

function parseDigit(code) {
  if (code < 48 || code > 57) throw new RangeError('not a digit'); // Slow: exceptions
  return code - 48;
}

// A try block in a hot loop costs nothing while nothing is thrown.
function checksum(text) {
  let sum = 0;
  for (let index = 0; index < text.length; index++) {
    try {
      sum += text.charCodeAt(index);
    } catch {
      sum = 0;
    }
  }
  return sum;
}

function digitOrZero(code) {
  try {
    return parseDigit(code);
  } catch {
    return 0;
  }
}

const text = 'a1b2c3d4e5'.repeat(30);
let result = 0;
for (let round = 0; round < 1000; round++) {
  for (let index = 0; index < text.length; index++) result += digitOrZero(text.charCodeAt(index));
  result = (result + checksum(text)) % 1000003;
}
console.log(result);
