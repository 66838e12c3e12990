import type { SpecBase } from '../../documents/spec-base.ts';
import { sha256, textHash } from '../../engine/digest.ts';
import type { ChangeState } from '../../engine/state.ts';
import { type Bases, basesAbout } from '../spec-files.ts';

// How a base lies in the state's `spec_bases`: its hash under the capability's name, and the rest after a `#`.

/** Another tool hashed files with the line ends that they had. */
export function isHashOf(hash: string | null, text: string | null): boolean {
  if (hash === null || text === null) return hash === text;
  return hash === textHash(text) || [text, text.replace(/\r?\n/g, '\r\n')].some((bytes) => sha256(bytes) === hash);
}

/** Once the sections are recorded, the version that they came from is the base. */
export function baseHash(bases: Bases, capability: string): string | null {
  return bases[`${capability}#spec`] ?? (Object.hasOwn(bases, capability) ? (bases[capability] ?? null) : null);
}

export const isRecorded = (bases: Bases, capability: string): boolean => bases[`${capability}#spec`] !== undefined;

export function recordedBase(bases: Bases, capability: string): SpecBase | null {
  const hash = bases[`${capability}#spec`];
  const under = (prefix: string) =>
    new Map(
      basesAbout(bases, capability).flatMap(([key, value]) =>
        key.startsWith(prefix) ? [[key.slice(prefix.length), value]] : [],
      ),
    );
  if (hash === undefined) return null;
  return {
    hash,
    sections: under(`${capability}#section/`),
    requirements: under(`${capability}#requirement/`),
    legacy: bases[`${capability}#legacy`],
  };
}

/** A null base is a capability that does not exist. */
export function withSpecBases(state: ChangeState, found: { capability: string; base: SpecBase | null }[]): ChangeState {
  const bases = new Map(Object.entries(state.spec_bases));
  for (const { capability, base } of found) {
    for (const [key] of basesAbout(state.spec_bases, capability)) bases.delete(key);
    if (!base) continue;
    bases.set(capability, base.hash).set(`${capability}#spec`, base.hash);
    for (const [key, hash] of base.sections) bases.set(`${capability}#section/${key}`, hash);
    for (const [id, hash] of base.requirements) bases.set(`${capability}#requirement/${id}`, hash);
    if (base.legacy) bases.set(`${capability}#legacy`, base.legacy);
  }
  return { ...state, spec_bases: Object.fromEntries(bases) };
}

/** The sections that other changes wrote and a rebase took on. The user is shown whatever of them the target drops. */
export function rebasedKeys({ fields }: ChangeState, capability: string): string[] {
  const keys = fields[`rebased#${capability}`];
  return typeof keys === 'string' ? keys.split('\n') : [];
}
