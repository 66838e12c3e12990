module.exports = function split(cents, people) {
  return Array(people).fill(Math.floor(cents / people));
};
