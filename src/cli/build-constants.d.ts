// Filled in by scripts/build.mjs.
declare const COMET_VERSION: string;
/** A hash of all the bundles' text. */
declare const COMET_BUILD: string;
/** The platforms that have a hook bundle. */
declare const COMET_HOOKS: string[];
/** The platform whose hook bundle this is. */
declare const COMET_PLATFORM: keyof typeof import('../hosts/dialects.ts');
