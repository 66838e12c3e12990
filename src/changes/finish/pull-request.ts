import * as v from 'valibot';
import { conformJson } from '../../documents/conform.ts';
import { digest } from '../../engine/digest.ts';
import { isRefusal, message, type Refusal, refuse } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { redact } from '../../evidence/redact.ts';
import type { Project } from '../../store/project.ts';
import { renderReport } from '../../workflows/report.ts';
import { archivingOf } from './record.ts';
import { runAsUser } from './run.ts';

const RESULT = 'comet.native.pull-request-finish-result.v1';
const GH_TIMEOUT_MS = 120_000;
/** GitHub takes 65,536. */
const BODY_CHARACTERS = 60_000;

const url = v.pipe(v.string(), v.regex(/^https?:\/\/\S+$/));
const listed = v.array(v.object({ number: v.number(), url, headRefOid: v.string() }));

interface Proposal {
  title: string;
  branch: string;
  target: string;
  remote: string;
  tip: string;
}

export function configuredCommand({ config }: Project): readonly string[] | null {
  const { provider = null, command } = config.native.finish.pull_request;
  return command.length && (provider === null || provider === 'repository-command') ? command : null;
}

const gh = (root: string, args: string[], input?: string) =>
  runAsUser(root, ['gh', ...args], { input, timeoutMs: GH_TIMEOUT_MS });

export async function hasGh(root: string): Promise<boolean> {
  return !isRefusal(await gh(root, ['--version']));
}

/** Gives the address of the pushed branch's pull request, opening one unless one is open. */
export async function openPullRequest(
  project: Project,
  state: ChangeState,
  proposal: Proposal,
): Promise<string | Refusal> {
  const { root } = project;
  const { title, branch, target, remote, tip } = proposal;
  const command = configuredCommand(project);
  // A project's own command may serve a forge that gh does not know.
  const found = await openAlready(root, proposal);
  if (!command) {
    if (found) return isRefusal(found) ? found : found.url;
    const report = renderReport(state);
    const body = report.slice(report.indexOf('## '), BODY_CHARACTERS);
    const args = ['pr', 'create', '--base', target, '--head', branch, '--title', title, '--body-file', '-'];
    const printed = await gh(root, args, body);
    if (isRefusal(printed)) return printed;
    return printed.match(/^https?:\/\/\S+/m)?.[0] ?? unreadable(root, 'gh pr create', printed, 'URL');
  }

  const sides = { baseBranch: target, headBranch: branch };
  const input = {
    schema: 'comet.native.pull-request-finish-input.v1',
    projectRoot: root,
    change: { name: state.name, branch, headSha: tip },
    target: { branch: target },
    remote,
    transactionId: digest([state.name, archivingOf(state)]).slice(0, 32),
    existingPullRequest:
      found && !isRefusal(found)
        ? { number: found.number, url: found.url, ...sides, headSha: found.headRefOid, state: 'OPEN' }
        : null,
  };
  const timeoutMs = project.config.native.finish.pull_request.timeout_ms;
  const printed = await runAsUser(root, command, { input: `${JSON.stringify(input)}\n`, timeoutMs });
  if (isRefusal(printed)) return printed;
  const result = read(
    printed,
    v.object({
      schema: v.literal(RESULT),
      disposition: v.picklist(['created', 'reused']),
      remoteVerified: v.literal(true),
      pullRequest: v.object({
        url,
        baseBranch: v.literal(target),
        headBranch: v.literal(branch),
        headSha: v.pipe(v.string(), v.toLowerCase(), v.value(tip)),
      }),
    }),
  );
  const expected = `${RESULT} (${branch} ${tip.slice(0, 12)} → ${target})`;
  return result?.pullRequest.url ?? unreadable(root, command[0] ?? '', printed, expected);
}

async function openAlready(root: string, { branch, target, tip }: Proposal) {
  const filter = ['--state', 'open', '--base', target, '--head', branch];
  const printed = await gh(root, ['pr', 'list', ...filter, '--json', 'number,url,headRefOid']);
  if (isRefusal(printed)) return printed;
  const open = read(printed, listed);
  if (!open) return unreadable(root, 'gh pr list', printed, 'JSON');
  return open.find(({ headRefOid }) => headRefOid === tip) ?? open[0] ?? null;
}

function read<Schema extends v.GenericSchema>(text: string, schema: Schema): v.InferOutput<Schema> | null {
  const conformed = conformJson(schema, text);
  return isRefusal(conformed) ? null : conformed.value;
}

function unreadable(root: string, command: string, printed: string, expected: string): Refusal {
  const output = redact(root, printed).trim().slice(0, 600);
  return refuse('gate', message('finish-unreadable', { command, expected, output }));
}
