import validator from 'validator';
for (const text of ['ada@b.example', 'https://a.example/x?y', '::1', '4111111111111111', '2024-02-30']) {
  console.log(['isEmail', 'isURL', 'isIP', 'isCreditCard', 'isDate'].map((test) => validator[test](text)));
}
console.log(validator.normalizeEmail('A.Da+x@GMAIL.com'), validator.escape('<a href="x">'));
