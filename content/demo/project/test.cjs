const split = require('./src/split.cjs');

for (const [cents, people, expected] of [
  [900, 3, '300,300,300'],
  [1000, 3, '334,333,333'],
]) {
  const shares = String(split(cents, people));
  if (shares !== expected) {
    console.log(`split(${cents}, ${people}) = ${shares} ≠ ${expected}`);
    process.exitCode = 1;
  }
}
