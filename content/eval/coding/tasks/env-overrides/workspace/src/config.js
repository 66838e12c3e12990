import { defaults } from './defaults.js';

/** `file` is the parsed content of the config file. */
export function loadConfig(file = {}) {
  return { ...defaults, ...file };
}
