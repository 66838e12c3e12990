import * as v from 'valibot';

// The kinds of value that settings take.

export const filled = v.pipe(v.string(), v.trim(), v.nonEmpty('text'));
export const DEFAULT_TIMEOUT_SECONDS = 900;
export const seconds = v.pipe(v.number(), v.gtValue(0, '> 0'), v.maxValue(86_400, '<= 86400'));
/** A program and its arguments. */
export const argv = v.array(v.pipe(v.union([v.string(), v.number()]), v.transform(String)));

/** A path or glob inside the project, however it was typed: `./docs/`, `docs\notes`. The root itself is `.`. */
export const projectPath = v.pipe(
  filled,
  v.transform((typed) => typed.replaceAll('\\', '/')),
  v.check((path) => !/^(?:[/~]|[a-z]:)|(?:^|\/)\.\.(?:\/|$)/i.test(path), 'a relative path inside the project'),
  v.transform(
    (path) =>
      path
        .split('/')
        .filter((part) => part && part !== '.')
        .join('/') || '.',
  ),
);

/** A list, or its one entry written without the brackets. */
export const listOf = <Entry extends v.GenericSchema>(entry: Entry) =>
  v.pipe(
    v.unknown(),
    v.transform((value) => [value].flat()),
    v.array(entry),
  );
