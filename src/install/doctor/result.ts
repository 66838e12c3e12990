import type { Language } from '../../../content/index.ts';
import type { Ailment } from '../../changes/resume/diagnose.ts';
import type { Finding } from '../../engine/finding.ts';
import type { Platform, Scope } from '../../hosts/platform.ts';
import type { Project } from '../../store/project.ts';

/** One line of doctor's list. */
export interface Result extends Ailment {
  status: 'pass' | 'warn' | 'fail';
  /** The host that it is about, for a check that is made of each. */
  host?: string;
  /** All the files, where the finding names only the first few. */
  paths?: string[];
}

/** A platform as it is installed in one scope. */
export interface Host {
  platform: Platform;
  scope: Scope;
  root: string;
}

/** What is examined. */
export interface Site {
  scope: Scope;
  /** The project's folder, or the user's home. */
  root: string;
  language: Language;
  /** Null under the global scope. With a config that cannot be read, it has the default settings. */
  project: Project | null;
  /** Why the config cannot be read. */
  configFaults: Finding[];
  /** Those that Comet is installed for here, and then those that reach a project from the user's home. */
  hosts: Host[];
  /** The one change to examine. */
  name: string | undefined;
}

/** It writes nothing, and runs no command that a project's file names. One that does not apply gives no result. */
export type Check = (site: Site) => Result[] | Promise<Result[]>;

type Cure = Omit<Ailment, 'finding'>;

export const pass = (finding: Finding): Result => ({ status: 'pass', finding });
export const warn = (finding: Finding, cure?: Cure): Result => ({ status: 'warn', finding, ...cure });
export const fail = (finding: Finding, cure?: Cure): Result => ({ status: 'fail', finding, ...cure });

/** The arguments of a command that must act in the scope that was examined. */
export const inScope = (scope: Scope, ...args: string[]): string[] =>
  scope === 'global' ? [...args, '--scope', scope] : args;
