// exceptions.js, with the change that its first finding asks for.

function parseDigit(code) {
  if (code < 48 || code > 57) return -1;
  return code - 48;
}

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
  return Math.max(parseDigit(code), 0);
}

const text = 'a1b2c3d4e5'.repeat(30);
let result = 0;
for (let round = 0; round < 1000; round++) {
  for (let index = 0; index < text.length; index++) result += digitOrZero(text.charCodeAt(index));
  result = (result + checksum(text)) % 1000003;
}
console.log(result);
