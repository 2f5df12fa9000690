import Decimal from 'decimal.js';
Decimal.set({ precision: 60 });
console.log(new Decimal(0.1).plus(0.2), Decimal.sqrt(2), Decimal.acos(-1), new Decimal(2).pow(200).toFixed());
