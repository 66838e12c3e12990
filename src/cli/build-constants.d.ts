// Filled in by scripts/build.mjs.
declare const COMET_VERSION: string;
/** A hash of each bundle's text. */
declare const COMET_BUILDS: Record<'main' | 'hook' | 'shell', string>;
