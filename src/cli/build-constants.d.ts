// Filled in by scripts/build.mjs.
declare const COMET_VERSION: string;
/** A hash of all the bundles' text. */
declare const COMET_BUILD: string;
/** For each name that `comet hook` takes: its bundle's dialect, and for an alias the platform's id. */
declare const COMET_HOOKS: Record<string, [dialect: string, id?: string]>;
/** The dialect whose hook bundle this is. */
declare const COMET_DIALECT: keyof typeof import('../hosts/dialects.ts');
/** The build gathers the page's stylesheets into one. */
declare module '*.css';
