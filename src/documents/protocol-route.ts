import { CHANGE_ID, END, type Protocol } from './protocol.ts';

type Written = Protocol['nodes'][number];
type Long<List extends unknown[] | undefined> = Exclude<NonNullable<List>[number], string>;

export type Question = string | Long<Written['questions']>;

export interface Artifact {
  /** Alternatives, each perhaps a glob. */
  path: string[];
  in: 'change' | 'project';
  /** Each section's alternative titles. */
  sections: string[][];
}

export interface RouteNode extends Required<Omit<Written, 'title' | 'instructions'>> {
  title?: string;
  instructions?: string;
  artifacts: Artifact[];
}

/** A protocol with its short forms and default edges spelled out. It is itself a valid protocol. */
export interface Route extends Protocol {
  nodes: RouteNode[];
  acceptance: string[];
}

export interface Edge {
  from: string;
  to: string;
  kind: 'success' | 'failure' | 'answer';
  label?: string;
}

const tidy = (path: string): string =>
  path
    .split('/')
    .filter((part) => part && part !== '.')
    .join('/') || '.';

function spelledOut(written: Written, following: string): RouteNode {
  const { skills = [], artifacts = [], writes = [], checks = [], questions = [] } = written;
  return {
    ...written,
    skills,
    artifacts: artifacts.map((each): Artifact => {
      const artifact = typeof each === 'string' ? { path: each } : each;
      const sections = artifact.sections?.map((titles) => [titles].flat()) ?? [];
      return { path: [artifact.path].flat().map(tidy), in: artifact.in ?? 'change', sections };
    }),
    writes: writes.map(tidy),
    checks,
    questions,
    on_success: written.on_success ?? following,
    on_failure: written.on_failure ?? written.id,
  };
}

export function routeOf({ $schema, ...protocol }: Protocol): Route {
  const nodes: RouteNode[] = [];
  for (const [index, written] of protocol.nodes.entries()) {
    const node = spelledOut(written, protocol.nodes[index + 1]?.id ?? END);
    // Nothing can be repaired in a node that only checks or asks.
    const worked = [...nodes, node].findLast(hasWork) ?? node;
    nodes.push({ ...node, on_failure: written.on_failure ?? worked.id });
  }
  return { ...protocol, nodes, acceptance: protocol.acceptance ?? [] };
}

/** Where a failure at the end leads, for work that went through these nodes. */
export function repairerOf({ nodes, on_failure }: Route, passed = nodes): string {
  const node = passed.findLast((each) => projectPathsOf(each).length) ?? passed.findLast(hasWork) ?? nodes[0];
  return on_failure ?? node?.id ?? END;
}

/** The route of one change. A change's name needs no quoting in JSON, a path or a command. */
export function routeFor(route: Route, name: string): Route {
  return JSON.parse(JSON.stringify(route).replaceAll(CHANGE_ID, name)) as Route;
}

/** A node may write its artifacts without listing them twice. */
export function projectPathsOf({ writes, artifacts }: RouteNode): string[] {
  return [
    ...new Set([...writes, ...artifacts.flatMap((artifact) => (artifact.in === 'project' ? artifact.path : []))]),
  ];
}

/** Whether there is anything for the agent to do. Otherwise the node only checks or asks. */
export function hasWork({ instructions, skills, artifacts, writes }: RouteNode): boolean {
  return Boolean(instructions) || skills.length + artifacts.length + writes.length > 0;
}

/** The ways out of a node. It has no success edge when some question's every answer leads elsewhere. */
export function edgesOf({ id: from, questions, on_success, on_failure }: RouteNode): Edge[] {
  const choices = questions.flatMap((question) => (typeof question === 'string' ? [] : [question.options]));
  const last = choices.findIndex((options) => options.every(({ next }) => next));
  const answers = (last < 0 ? choices : choices.slice(0, last + 1))
    .flat()
    .flatMap(({ next, label }): Edge[] => (next ? [{ from, to: next, kind: 'answer', label }] : []));
  return [
    ...(last < 0 ? [{ from, to: on_success, kind: 'success' } as const] : []),
    ...answers,
    ...(on_failure === from ? [] : [{ from, to: on_failure, kind: 'failure' } as const]),
  ];
}
