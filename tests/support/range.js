export const range = (count, make = (index) => index) =>
  Array.from({ length: count }, (_, index) => make(index));
