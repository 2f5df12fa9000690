const Papa = require('papaparse');
const { data, errors } = Papa.parse('name;age\n"Lovelace; ""Ada""";36\nAlan', {
  header: true,
  dynamicTyping: true,
  delimiter: ';',
});
console.log(data, errors, Papa.unparse(data));
