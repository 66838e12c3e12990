// Filled in by scripts/build.mjs.
declare const COMET_VERSION: string;
/** A hash of all the bundles' text. */
declare const COMET_BUILD: string;
/** For each name that `comet hook` takes, `;<name>=<dialect>,<platform id>,`. A table would be built in every call. */
declare const COMET_HOOKS: string;
/** The dialect whose hook bundle this is. */
declare const COMET_DIALECT: keyof typeof import('../hosts/dialects.ts');
/** The build gathers the page's stylesheets into one. */
declare module '*.css';
