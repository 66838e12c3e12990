import type { Protocol as Inferred } from '../documents/protocol.ts';

type Plain<Type> = Type extends (infer Entry)[]
  ? Plain<Entry>[]
  : Type extends object
    ? { [Key in keyof Type]: Plain<Type[Key]> }
    : Type;

// The compiler spells out a type that it has inferred, so the published declaration needs no schema library.
declare function plain<Type>(): Plain<Type>;
const protocol = plain<Inferred>();

/** A custom protocol, as its author writes it in YAML or JSON. */
export type Protocol = typeof protocol;
