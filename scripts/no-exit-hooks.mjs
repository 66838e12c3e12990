// An esbuild plugin for code that runs inside another program, whose signals and exit are not ours to take over.
// proper-lockfile hooks both to tidy up. Without that, a lock that is left behind dies with its heartbeat.
export const noExitHooks = {
  name: 'no-exit-hooks',
  setup(build) {
    build.onResolve({ filter: /^signal-exit$/ }, ({ path }) => ({ path, namespace: 'no-exit-hooks' }));
    build.onLoad({ filter: /./, namespace: 'no-exit-hooks' }, () => ({ contents: 'module.exports = () => {};' }));
  },
};
