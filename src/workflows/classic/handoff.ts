import { type Language, type MessageId, say } from '../../../content/index.ts';
import { untick } from '../../documents/tasks.ts';
import { sha256 } from '../../engine/digest.ts';
import { listFolder, readFile, readRuntime } from '../../store/files.ts';
import type { Write } from '../../store/transaction.ts';

export interface HandoffSource {
  /** From the project root. */
  path: string;
  text: string;
  role: 'spec' | 'supporting';
}

interface Manifest {
  context_hash?: unknown;
  task_hash_policy?: unknown;
}

const FORMS = {
  off: { stem: 'design-context', mode: 'full', title: 'Comet Design Handoff' },
  beta: { stem: 'spec-context', mode: 'beta', title: 'Comet Spec Context' },
};
// Other tools look for this marker, whichever program wrote the package.
const GENERATOR = 'comet-handoff.sh';

const packagePath = (folder: string, stem: string): string => `${folder}/.comet/handoff/${stem}`;
const withLf = (text: string): string => text.replaceAll('\r\n', '\n');
const withoutProgress = ({ path, text }: HandoffSource): string => (path.endsWith('/tasks.md') ? untick(text) : text);
const fileHash = (source: HandoffSource): string => sha256(withLf(withoutProgress(source)));

/** The files of a package in another form than the one whose manifest this is. They would go stale unseen. */
export function otherPackages(folder: string, manifest: string): string[] {
  return Object.values(FORMS)
    .map(({ stem }) => packagePath(folder, stem))
    .flatMap((path) => (`${path}.json` === manifest ? [] : [`${path}.json`, `${path}.md`]));
}

/** The documents that design starts from, in the order in which they are hashed. */
export function handoffSources(root: string, folder: string): HandoffSource[] {
  const supporting = ['proposal.md', 'design.md', 'tasks.md'].map((file) => `${folder}/${file}`);
  return [...read(root, supporting, 'supporting'), ...read(root, specsUnder(root, `${folder}/specs`), 'spec')];
}

function read(root: string, paths: string[], role: HandoffSource['role']): HandoffSource[] {
  return paths.flatMap((path) => {
    const text = readFile(root, path);
    return text === null ? [] : [{ path, text, role }];
  });
}

function specsUnder(root: string, folder: string): string[] {
  return (
    listFolder(root, folder)
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => `${folder}/${name}`)
      // A fixed locale, so that every machine of a team gets the same hash.
      .sort((a, b) => a.localeCompare(b, 'en'))
      .flatMap((capability) => [`${capability}/spec.md`, ...specsUnder(root, capability)])
  );
}

function formula(sources: HandoffSource[], hashOf: (source: HandoffSource) => string): string {
  return sha256(sources.map((source) => `path:${source.path}\nsha256:${hashOf(source)}`).join('\n'));
}

/** Neither ticking a task nor a Windows checkout changes this hash. */
export function handoffHash(sources: HandoffSource[]): string {
  return formula(sources, fileHash);
}

/** Whether the documents still say what they said when the hash was recorded, by us or by the existing tool. */
export function isHandoffCurrent(root: string, folder: string, recorded: string): boolean {
  const hash = recorded.replace(/^sha256:/, '');
  const sources = handoffSources(root, folder);
  if (handoffHash(sources) === hash) return true;

  const manifest = Object.values(FORMS)
    .map(({ stem }) => readRuntime<Manifest>(root, `${packagePath(folder, stem)}.json`))
    .find((each) => each?.context_hash === hash);
  const supporting = sources.filter(({ role }) => role === 'supporting');
  const specs = sources.filter(({ role }) => role === 'spec');
  const lists = [
    sources,
    [...supporting, ...read(root, [`${folder}/.openspec.yaml`], 'supporting'), ...specs],
    [...supporting, ...[...specs].sort((a, b) => (a.path < b.path ? -1 : 1))],
  ];
  // The oldest rule leaves nested specs out. It needs its package as proof, or a new nested spec would go unseen.
  if (manifest && !manifest.task_hash_policy) {
    lists.push([...supporting, ...specs.filter(({ path }) => path.slice(folder.length).split('/').length === 4)]);
  }

  const hashes = new Map(lists.flat().map((source) => [source, possibleHashes(source)]));
  const listed = JSON.stringify(manifest ?? {});
  // Line ends can differ from file to file, and then only the package tells which each had.
  const asListed = (source: HandoffSource): string => hashes.get(source)?.find((each) => listed.includes(each)) ?? '';
  const allAlike = [0, 1, 2, 3, 4, 5].map((form) => (source: HandoffSource) => hashes.get(source)?.[form] ?? '');
  return lists.some((list) => [asListed, ...allAlike].some((hashOf) => formula(list, hashOf) === hash));
}

/** The existing tool hashes bytes, so the file may have had its ticks or not, and either kind of line end. */
function possibleHashes(source: HandoffSource): string[] {
  return [source.text, withoutProgress(source)]
    .flatMap((text) => [text, withLf(text), withLf(text).replaceAll('\n', '\r\n')])
    .map(sha256);
}

/** The files that hand the documents over to design: all of them whole, or with `beta` the specs alone. */
export function handoffPackage(request: {
  name: string;
  folder: string;
  sources: HandoffSource[];
  compression: 'off' | 'beta';
  language: Language;
}): { writes: Write[]; hash: string; context: string; markdown: string } {
  const { name, folder, sources, compression, language } = request;
  const { stem, mode, title } = FORMS[compression];
  const beta = compression === 'beta';
  const hash = handoffHash(sources);
  const manifest = {
    change: name,
    phase: 'design',
    mode,
    canonical_spec: 'openspec',
    task_hash_policy: 'task-content-v1',
    generated_by: GENERATOR,
    context_hash: hash,
    files: sources.map((source) => ({
      path: source.path,
      sha256: fileHash(source),
      ...(beta && { role: source.role }),
    })),
  };
  const sentence = (id: MessageId): string => say(language, { id });
  const specs = sources.filter(({ role }) => role === 'spec');
  const body = beta
    ? [
        '## Source References',
        sources.map((source) => `- Source: ${source.path}\n- SHA256: ${fileHash(source)}`).join('\n'),
        '## Acceptance Projection',
        ...(specs.length ? specs.map(quoted) : [sentence('package-no-specs')]),
      ]
    : sources.map(quoted);
  const page = [
    `# ${title}`,
    `- Change: ${name}\n- Phase: design\n- Mode: ${mode}\n- Context hash: ${hash}`,
    `Generated-by: ${GENERATOR}`,
    sentence(beta ? 'package-specs-only' : 'package-whole'),
    ...body,
  ];
  const context = `${packagePath(folder, stem)}.json`;
  const markdown = `${packagePath(folder, stem)}.md`;
  const writes = [
    { path: context, text: `${JSON.stringify(manifest, null, 2)}\n` },
    { path: markdown, text: `${page.join('\n\n')}\n` },
  ];
  return { writes, hash, context, markdown };
}

function quoted(source: HandoffSource): string {
  const text = withLf(source.text).replace(/\n$/, '');
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  const facts = `- Source: ${source.path}\n- Lines: 1-${text.split('\n').length}\n- SHA256: ${fileHash(source)}`;
  return `## ${source.path}\n\n${facts}\n\n${fence}md\n${text}\n${fence}`;
}
