export const value = 1;
throw new RangeError('when used');
