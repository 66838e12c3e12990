import * as v from 'valibot';

/** As an edge's target: the work is over. */
export const END = 'end';
/** The phases that Comet puts around a protocol's nodes. */
export const START = 'start';
export const EVIDENCE = 'evidence';
export const ARCHIVE = 'archive';
/** In paths, commands and instructions, this stands for the change's name. */
export const CHANGE_ID = '<change-id>';
const MOST_NODES = 100;

/** Built on demand, since most commands read no protocol. The published JSON Schema is generated from it. */
export function protocolSchema() {
  const text = v.pipe(v.string(), v.regex(/\S/, 'text'));
  const id = v.pipe(
    v.string(),
    v.regex(/^[a-z][a-z0-9]*(?:-[a-z0-9]+)*$/, 'a name in kebab-case'),
    v.maxLength(40, 'a name of at most 40 characters'),
  );
  const path = v.pipe(
    v.string(),
    v.regex(
      /^(?![/~!]|[A-Za-z]:|\.\/+!)(?!(?:.*\/)?\.\.(?:\/|$))[^\\\n]+$/,
      'a relative path inside the project, with "/"',
    ),
  );
  const whole = (least: number, most: number) => {
    const range = `${least} … ${most}`;
    return v.pipe(v.number(), v.integer(range), v.minValue(least, range), v.maxValue(most, range));
  };
  const some = <Entry extends v.GenericSchema>(entry: Entry) =>
    v.pipe(v.array(entry), v.minLength(1, 'a list with an entry'));
  // A union would report a mistake inside the long form as a mismatch of the whole.
  const either = <Short extends v.GenericSchema, Long extends v.GenericSchema>(short: Short, long: Long) =>
    v.lazy((input) => (typeof input === 'string' ? short : long));
  const optional = <Schema extends v.GenericSchema>(schema: Schema, description: string) =>
    v.optional(v.pipe(schema, v.description(description)));

  const artifact = v.strictObject({
    path: either(path, some(path)),
    in: optional(v.picklist(['change', 'project']), "What the path starts from. Default: the change's folder"),
    sections: optional(v.array(either(text, some(text))), 'Headings that need content. A list gives alternatives'),
  });
  const check = v.strictObject({
    id,
    run: text,
    cwd: optional(path, "Default: the project's root"),
    timeout: optional(whole(1, 86_400), 'In seconds'),
    once: optional(v.boolean(), 'It must pass at its node only, and not again on the final files'),
    show: optional(v.boolean(), "The end of its output is shown with the node's questions"),
    fails_with: optional(whole(1, 255), 'The one exit code that is a failure. After another, it is run again'),
  });
  const option = v.strictObject({
    id,
    label: text,
    next: optional(id, 'The node that this answer leads to, or "end". Default: go on'),
  });
  const question = v.strictObject({ ask: text, options: some(option) });
  const node = v.strictObject({
    id,
    title: optional(text, 'A name for people'),
    instructions: optional(text, 'What the agent is told to do'),
    skills: optional(v.array(text), 'Installed skills that the agent is told to load'),
    artifacts: optional(v.array(either(path, artifact)), 'Files that must exist, with real content'),
    writes: optional(v.array(path), "The project's files, folders and globs that the node may write"),
    checks: optional(v.array(either(text, check)), 'Commands that must pass, or ids of checks in the config'),
    questions: optional(v.array(either(text, question)), 'Put to the user once the checks have passed'),
    on_success: optional(id, 'A node, or "end". Default: the next in the list'),
    on_failure: optional(
      id,
      'Where a failed check or a "no" leads. Default: this node, or the last before it with work to do',
    ),
  });
  return v.strictObject({
    $schema: v.optional(v.string()),
    protocol: v.literal(1),
    name: id,
    goal: optional(text, 'What the protocol is for'),
    nodes: v.pipe(
      v.array(node),
      v.minLength(1, 'a list with an entry'),
      v.maxLength(MOST_NODES, `at most ${MOST_NODES} nodes`),
    ),
    acceptance: optional(v.array(text), 'What an independent Verifier judges at the end'),
    on_failure: optional(id, 'Where a failure at the end leads. Default: the last node with write paths'),
    max_failures: optional(whole(1, 100), 'Failures before the user is asked. Default: native.max_verify_failures'),
  });
}

/** A protocol as its author writes it. The first node is where the work starts. */
export type Protocol = v.InferInput<ReturnType<typeof protocolSchema>>;
