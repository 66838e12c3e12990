import { type Language, readContent, say } from '../../content/index.ts';
import { withoutComments } from '../documents/markdown.ts';
import type { Message } from '../engine/finding.ts';
import { type ChangeState, type Handoff, judgedItems, type Receipt } from '../engine/state.ts';
import type { FileChange } from '../store/git.ts';
import { isSecretFile } from './redact.ts';

const DIFF_CHARACTERS = 200_000;
const FILE_CHARACTERS = 40_000;

/** Everything that a Verifier is given. It holds none of the Builder's conversation. */
export interface Packet {
  packet: string;
  change: string;
  language: Language;
  instructions: string;
  acceptance: { id: string; text: string; source: string }[];
  documents: { path: string; text: string }[];
  scope: { path: string; status: 'added' | 'modified' | 'deleted' }[];
  flags: { code: string; message: string; path: string | undefined }[];
  checks: { id: string; run: string; status: string; exit_code: number | null; output: string; artifacts?: string[] }[];
  builder_claims: Pick<Handoff, 'acceptance_review' | 'known_limits'>;
  check_requests_left: number;
  diff: string;
  earlier: { acceptance: { id: string; result: string; reason: string | null }[]; diff: string | null } | null;
}

export interface PacketSources {
  id: string;
  state: ChangeState;
  handoff: Handoff;
  documents: readonly { path: string; text: string }[];
  scope: readonly FileChange[];
  diffs: ReadonlyMap<string, string>;
  /** What changed since the last verdict, when this machine still knows. */
  diffsSince: ReadonlyMap<string, string> | null;
  requestsLeft: number;
  /** What else is known of the checks, the `final` ones that have yet to run, and each check's artifacts. */
  notes: Message[];
  deferred: { id: string; run: string }[];
  artifactsOf(receipt: Receipt): string[];
  outputOf(check: string): string;
}

export function buildPacket(sources: PacketSources): Packet {
  const { state, handoff } = sources;
  const { language } = state;
  // Ids shift when the requirements are edited, so earlier results follow the text.
  const earlier = new Map(state.earlier?.acceptance.map((item) => [item.text, item]));
  return {
    packet: sources.id,
    change: state.name,
    language,
    instructions: readContent(language, 'verifier.md'),
    acceptance: judgedItems(state).map(({ id, text, source }) => ({ id, text, source })),
    documents: sources.documents.map(({ path, text }) => ({ path, text: withoutComments(text) })),
    scope: sources.scope.map(({ path, from, to }) => ({
      path,
      status: from ? (to ? 'modified' : 'deleted') : 'added',
    })),
    flags: [...handoff.flags, ...handoff.waived, ...sources.notes].map((flag) => ({
      code: flag.id,
      message: say(language, flag),
      path: flag.params?.path?.toString(),
    })),
    checks: [
      ...state.checks.map((receipt) => {
        const { id, run, status, exit_code } = receipt;
        const output = status === 'unaffected' ? '' : sources.outputOf(id);
        return {
          id,
          run,
          status,
          exit_code,
          output,
          ...(receipt.artifacts && { artifacts: sources.artifactsOf(receipt) }),
        };
      }),
      ...sources.deferred.map((check) => ({ ...check, status: 'runs-after-you', exit_code: null, output: '' })),
      ...handoff.requested_checks.flatMap(({ id, run, decision }) =>
        decision === 'skip' ? { id, run, status: 'declined-by-user', exit_code: null, output: '' } : [],
      ),
    ],
    builder_claims: { acceptance_review: handoff.acceptance_review, known_limits: handoff.known_limits },
    check_requests_left: sources.requestsLeft,
    diff: fit(language, sources.diffs),
    earlier: state.earlier && {
      acceptance: judgedItems(state).flatMap(({ id, text }) => {
        const was = earlier.get(text);
        return was ? { id, result: was.result, reason: was.reason } : [];
      }),
      diff: sources.diffsSince && fit(language, sources.diffsSince),
    },
  };
}

/** The diff within its budget. A lock file must not crowd out the source, and what is left out is named. */
function fit(language: Language, diffs: ReadonlyMap<string, string>): string {
  let room = DIFF_CHARACTERS;
  const parts = [...diffs].map(([path, text]) => {
    if (isSecretFile(path)) return `${say(language, { id: 'flag-secret-file', params: { path } })}\n`;
    if (text.length > Math.min(room, FILE_CHARACTERS))
      return `${say(language, { id: 'diff-omitted', params: { path } })}\n`;
    room -= text.length;
    return text;
  });
  return parts.join('');
}

/** The packet for a model to read: the same content, in lines that a file-reading tool will not cut off. */
export function renderPacket(packet: Packet): string {
  const { instructions, documents, diff, earlier, ...data } = packet;
  const part = (tag: string, text: string, attributes = ''): string =>
    `<${tag}${attributes}>\n${text.trimEnd()}\n</${tag}>`;
  return [
    instructions.trim(),
    part('data', JSON.stringify({ ...data, earlier: earlier?.acceptance }, null, 1)),
    ...documents.map(({ path, text }) => part('document', text, ` path=${JSON.stringify(path)}`)),
    part('diff', diff),
    ...(earlier?.diff ? [part('diff-since-earlier', earlier.diff)] : []),
  ].join('\n\n');
}
