import type { Language, MessageId } from '../../content/index.ts';
import type { HookEvent, Reply } from '../guard/events.ts';

/** What a hook command prints, and how it exits. What is absent is empty, or 0. */
export interface HookOutput {
  stdout?: string;
  stderr?: string;
  code?: number;
}

/** How a host's hooks talk. */
export interface Dialect {
  /** Null for an event that Comet has no interest in. */
  decode(payload: unknown): HookEvent | null;
  /** Called for no objection too, since some hosts need to hear that. */
  encode(reply: Reply, payload: unknown): HookOutput;
}

export interface Launch {
  argv: string[];
  input?: string;
  env?: NodeJS.ProcessEnv;
}

/** How to start a host as a fresh, read-only agent in the project's folder. */
export interface Headless {
  /** `keep` puts text in a temporary file and gives its path. */
  launch(request: {
    root: string;
    language: Language;
    prompt: string;
    schema: object;
    model: string | null | undefined;
    keep(name: string, text: string): string;
  }): Launch;
  /** The agent's answer, out of what the program printed. */
  answer(stdout: string): string;
  /** False where a start from the host's own shell is known to fail, so that `auto` need not wait to find out. */
  nests?(env: NodeJS.ProcessEnv): boolean;
}

/** A JSON settings file that gets an entry of Comet's under `hooks.<event>`. */
export interface HookSettings {
  path: string;
  /** One machine's, and kept out of git. Only such a file may name a machine's path. */
  local?: boolean;
  /** Top-level keys that the host requires. */
  defaults?: Record<string, unknown>;
  /** For a host that keeps its events one level down, under `hooks.<key>`, beside `defaults` of that level. */
  nested?: { key: string; defaults: Record<string, unknown> };
  /** The entry for each event, given the command that calls the hook. */
  entries(command: string): Record<string, object>;
}

/** A plugin for a host that loads none from a project. Paths are relative to the host's own folder. */
export interface UserPlugin {
  folder(): string;
  path: string;
  /** Its name in content/hosts. */
  content: string;
  /** A YAML list of the user's, and the entry there that makes the host load the plugin. */
  list: string;
  entry(url: string): object;
  /** Whether an entry of that list is about the plugin, whoever wrote it. */
  isAbout(entry: unknown): boolean;
}

/** The file that defines Comet's Verifier as a subagent. */
export interface VerifierAgent {
  path: string;
  render(agent: { name: string; description: string; body: string }): string;
}

/** What Comet installs for a host in one scope. Paths are relative to the project, or in global scope absolute. */
export interface Setup {
  /** Files or folders that show that the host is in use. No two hosts share one. */
  traces: string[];
  skills: string;
  /** A file of Comet's own, or a marked block in one that is the user's. */
  rule?: { file: string; frontMatter?: Record<string, string | boolean> } | { blockIn: string };
  verifierAgent?: VerifierAgent;
  /** Empty for a host that has no hook, or that loads it from `files` or a `userPlugin`. */
  hookSettings: HookSettings[];
  /** Other files that are wholly Comet's, such as a plugin: each path with its name in content/hosts. */
  files?: Record<string, string>;
  /** Lines that ignore files must have, by path. */
  ignores?: Record<string, string[]>;
  /** The other skill folders and rule files that the host loads. A copy in one of them spares it its own. */
  alsoReads?: string[];
}

export type Scope = 'project' | 'global';
export type DialectName = keyof typeof import('./dialects.ts');

/** One coding agent, with its set-up in a project. */
export interface Platform extends Setup {
  id: string;
  /** Other names that `--platform`, the config and `comet hook` take for it. */
  aliases?: string[];
  name: string;
  /** What the row rests on: a run of the real client, the host's documentation or source, or rpamis/comet's behaviour. */
  basis: 'run' | 'documented' | 'inherited';
  /** How `comet hook <id>` talks to it. A host without one has no hook, and only the gates guard it. */
  dialect?: DialectName;
  /** Its set-up for all of a user's projects. It reads the environment when it is called. */
  global(): Setup;
  /** The same in both scopes. */
  userPlugin?: UserPlugin;
  /** What makes the host run the hook, when installing it is not enough. `trustStep` fills it in. */
  trust?: MessageId;
  /** The environment variables by which its shell gives it away, and that name the conversation. */
  shell?: { marker: string; session?: string };
  /** Its hook tells a subagent's tool calls from the main agent's. */
  namesSubagents?: true;
  /** Its agent does delegated tasks itself. */
  lacksSubagents?: true;
  headless?: Headless;
}

/** Markdown under front matter. Values are written as JSON, which is YAML too, unless they are plain words. */
export function withFrontMatter(fields: Record<string, unknown>, body: string): string {
  const plain = (value: unknown): boolean => typeof value === 'string' && /^\p{L}(?!.*(?:: | #))/u.test(value);
  const lines = Object.entries(fields).map(
    ([key, value]) => `${key}: ${plain(value) ? value : JSON.stringify(value)}\n`,
  );
  return lines.length ? `---\n${lines.join('')}---\n${body}` : body;
}

/** Entries in the shape that Claude Code began and others follow: a matcher, if any, over a list of commands. */
export function matcherGroups(
  matchers: Record<string, string | null>,
  hook: { command: string; [key: string]: unknown },
): Record<string, object> {
  const entries = Object.entries(matchers).map(([event, matcher]) => [
    event,
    { ...(matcher && { matcher }), hooks: [{ type: 'command', ...hook }] },
  ]);
  return Object.fromEntries(entries);
}
