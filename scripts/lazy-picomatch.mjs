// An esbuild plugin that evaluates picomatch when it is first called. The gates import it, and `status` calls none of them.
const standIn = `const real = () => require('picomatch/index.js');
export default Object.assign((...args) => real()(...args), {
  scan: (...args) => real().scan(...args),
  makeRe: (...args) => real().makeRe(...args),
});`;

export const lazyPicomatch = {
  name: 'lazy-picomatch',
  setup(build) {
    const namespace = 'lazy-picomatch';
    build.onResolve({ filter: /^picomatch$/ }, () => ({ path: 'picomatch', namespace }));
    build.onLoad({ filter: /./, namespace }, () => ({ contents: standIn, resolveDir: import.meta.dirname }));
  },
};
