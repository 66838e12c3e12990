// An esbuild plugin that takes two start-up costs out of the use of Node's own modules.
import { isBuiltin } from 'node:module';

const ASSERT = `exports.equal = (actual, expected, message) => {
  if (actual != expected) throw new Error(message);
};`;

/** A module's exports, each of which is dropped from the bundle unless it is used. */
function view(name) {
  const names = Object.keys(process.getBuiltinModule(name)).filter((key) => /^[a-z]\w*$/i.test(key));
  return [
    // require() would first compile parts of Node's module loader. Node 22.0 to 22.2 have nothing else.
    `const builtin = (process.getBuiltinModule ?? require)(${JSON.stringify(name)});`,
    'export default builtin;',
    ...names.map((key) => `const $${key} = /* @__PURE__ */ (() => builtin.${key})(); export { $${key} as ${key} };`),
  ].join('\n');
}

export const leanBuiltins = {
  name: 'lean-builtins',
  setup(build) {
    build.onResolve({ filter: /^[\w:/]+$/ }, ({ path, kind, importer }) => {
      // signal-exit checks one argument with node:assert, which loads Node's streams and sockets.
      if (path === 'assert' && /[/\\]signal-exit[/\\]/.test(importer)) return { path, namespace: 'stand-in' };
      // esbuild would copy every property of the module, once for each file that imports it.
      if (kind === 'import-statement' && isBuiltin(path)) return { path, namespace: 'builtin' };
      return undefined;
    });
    build.onLoad({ filter: /./, namespace: 'stand-in' }, () => ({ contents: ASSERT }));
    build.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({ contents: view(path) }));
  },
};
