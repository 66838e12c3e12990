module.exports = function split(cents) {
  return [cents];
};
