// The dashboard's page is one script and one stylesheet, so that an export can carry both inside itself.

/** The esbuild options that differ from those of the command's bundles. */
export const PAGE = {
  platform: 'browser',
  format: 'iife',
  target: ['chrome123', 'firefox120', 'safari17.5'],
  mainFields: ['browser', 'module', 'main'],
  minifyIdentifiers: true,
  charset: 'utf8',
  alias: {},
  plugins: [],
  loader: { '.svg': 'dataurl' },
  outfile: 'dist/dashboard-page.js',
};
