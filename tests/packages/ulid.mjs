import { decodeTime, isValid, monotonicFactory, ulid } from 'ulid';
const next = monotonicFactory();
console.log(ulid(1e12).slice(0, 10), decodeTime(ulid(1e12)), isValid(ulid()), next(5) < next(5));
