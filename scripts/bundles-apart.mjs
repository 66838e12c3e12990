// An esbuild plugin that leaves a module out of a bundle. The launcher loads it when its function is first called.
const standIn = (bundle, name) => `let loaded;
const call = (...args) => (loaded ??= loadBundle(${JSON.stringify(bundle)})).${name}(...args);
export { call as ${name} };`;

/** Each part has the `filter` that its imports match, the `bundle` that holds it, and the `name` of its one function. */
export const bundlesApart = (parts) => ({
  name: 'bundles-apart',
  setup(build) {
    for (const { filter, bundle, name } of parts) {
      const namespace = `apart-${bundle}`;
      build.onResolve({ filter }, () => ({ path: bundle, namespace }));
      build.onLoad({ filter: /./, namespace }, () => ({ contents: standIn(bundle, name) }));
    }
  },
});
