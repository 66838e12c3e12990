// The bash parser's bundle.
import { parse } from 'unbash';
import { EVERYDAY } from './everyday-commands.ts';

export { parse };

/** The parser leaves the parts of a word until they are asked for, and JSON asks for all of them. */
export function rehearse(): void {
  JSON.stringify(parse(EVERYDAY));
}
