import type { Language } from '../../content/index.ts';
import type { Scope } from '../hosts/platform.ts';
import type { Check } from '../store/config.ts';
import type { Amendment } from './draft.ts';

/** Every choice of an installation. Flags and the wizard fill in the same ones. */
export interface InitOptions {
  scope?: Scope;
  platforms?: string[];
  workflows?: string[];
  language?: Language;
  /** For a project whose config names no language yet. */
  fallbackLanguage: Language;
  artifactRoot?: string;
  verifier?: string;
  /** The program and its arguments, for the `command` runner. */
  verifierCommand?: string[];
  /** In place of those that are detected. An empty list declines them. */
  checks?: Check[];
  /** For a file that is not as Comet wrote it. Unset, it is kept and reported. `skip` leaves every file that is there. */
  existing?: 'overwrite' | 'skip';
  /** Writes all of Comet's own files anew, and removes those that it no longer needs, edited or not. */
  purge?: boolean;
  /** Refreshes what is installed: it adds no platform and no checks, and a language replaces the config's. */
  isUpdate?: boolean;
  amendments?: Amendment[];
  dryRun?: boolean;
}
