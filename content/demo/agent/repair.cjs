module.exports = function split(cents, people) {
  const share = Math.floor(cents / people);
  return Array.from({ length: people }, (_, index) => (index < cents % people ? share + 1 : share));
};
