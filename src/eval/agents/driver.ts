import type { Finding } from '../../engine/finding.ts';
import type { Launch } from '../../hosts/platform.ts';
import type { AgentSettings, Confinement, Turn, TurnRequest } from '../records.ts';

export type Spent = Pick<Turn, 'tokens' | 'costUsd' | 'turns'>;

/** What a host printed. Its figures are the conversation's so far. */
export interface Heard extends Spent, Pick<Turn, 'session' | 'transcript'> {
  /** Absent when the host never said that the turn was over. */
  outcome?: { error?: string };
  /** The API's error, when the last that the host said was that it would try again. */
  retrying?: string;
}

export interface Start extends Omit<TurnRequest, 'timeoutMs'>, Pick<AgentSettings, 'model' | 'baseUrl'> {
  confinement: Confinement;
  /** Puts text in a file of the scratch folder and gives its path. */
  keep(name: string, text: string): string;
}

/** What an evaluation needs of a host beyond its read-only runner: how it works in a folder, and what it spent. */
export interface Driver {
  /** A command that succeeds where the host's sandbox can start. Null on a system where it has none. */
  sandboxProbe(): string[] | null;
  /** Its permission rules cannot keep its writes in the workspace. */
  needsSandbox?: true;
  /** Captures the names of the skills that the host loads because a prompt says so. */
  invocation?: RegExp;
  launch(start: Start): Launch | Finding;
  /** Makes the read-only runner talk to `baseUrl`, and print what `read` understands. */
  asJudge(launch: Launch, start: Pick<Start, 'baseUrl' | 'keep'>): Launch | Finding;
  /** A judge gives its answer as its last message, not in a structure that the read-only runner reads. */
  judgesInWords?: true;
  read(stdout: string, before: Spent, scratch: string): Heard;
}

/** The arguments of an option, or none when it has no value. */
export const option = (name: string, value: string | null): string[] => (value ? [name, value] : []);
