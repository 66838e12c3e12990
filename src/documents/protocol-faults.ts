import { abridge, type Message, message } from '../engine/finding.ts';
import { ARCHIVE, CHANGE_ID, END, EVIDENCE, START } from './protocol.ts';
import { type Edge, edgesOf, type Route, type RouteNode } from './protocol-route.ts';

/** What is wrong, and the keys that lead to it. */
export type Fault = Message & { at: (string | number)[] };

/** What a protocol may refer to in the project where it runs. */
export interface Surroundings {
  hasSkill(name: string): boolean;
  hasCheck(id: string): boolean;
}

export const RESERVED = [START, EVIDENCE, ARCHIVE, END];
export const PINNED = 'protocol.json';
export const RECORDS = ['comet-state.yaml', PINNED, 'verification.md'];

/** Under `.specs/`, a protocol may write its change's folder and the Markdown files that all changes share. */
export function isClosed(path: string): boolean {
  const isOpen = `${path}/`.startsWith(`.specs/${CHANGE_ID}/`) || /^\.specs\/[\w.-]+\.md$/.test(path);
  return /^\.(?:comet|git|specs)(?:\/|$)/i.test(path) && !isOpen;
}

export function faultsOf(route: Route, surroundings: Surroundings): Fault[] {
  const naming = namingFaults(route);
  const own = route.nodes.flatMap((node, index) =>
    [...pathFaults(node), ...referenceFaults(node, surroundings), ...repetitionFaults(node)].map((fault) => ({
      ...fault,
      at: ['nodes', index, ...fault.at],
    })),
  );
  // One mistyped edge would make every node behind it unreachable too.
  return [...naming, ...(naming.length ? [] : graphFaults(route)), ...own];
}

function repeats(ids: string[], at: (index: number) => Fault['at']): Fault[] {
  return ids.flatMap((id, index) =>
    ids.indexOf(id) < index ? { ...message('protocol-id-repeated', { id }), at: at(index) } : [],
  );
}

function namingFaults({ nodes, on_failure }: Route): Fault[] {
  const ids = nodes.map(({ id }) => id);
  const edge = (node: string | undefined, known: string[], ...at: Fault['at']): Fault[] =>
    node === undefined || known.includes(node)
      ? []
      : [{ ...message('protocol-node-unknown', { node, known: abridge(known) }), at }];
  const onward = [...ids, END];
  return [
    ...repeats(ids, (index) => ['nodes', index, 'id']),
    ...edge(on_failure, ids, 'on_failure'),
    ...nodes.flatMap((node, index) => [
      ...(RESERVED.includes(node.id)
        ? [{ ...message('protocol-id-reserved', { id: node.id }), at: ['nodes', index, 'id'] }]
        : []),
      ...edge(node.on_success, onward, 'nodes', index, 'on_success'),
      ...edge(node.on_failure, ids, 'nodes', index, 'on_failure'),
      ...node.questions.flatMap((question, asked) =>
        (typeof question === 'string' ? [] : question.options).flatMap(({ next }, option) =>
          edge(next, onward, 'nodes', index, 'questions', asked, 'options', option, 'next'),
        ),
      ),
    ]),
  ];
}

function reached(from: string, edges: Pick<Edge, 'from' | 'to'>[]): Set<string> {
  const found = new Set([from]);
  for (const id of found) for (const edge of edges) if (edge.from === id) found.add(edge.to);
  return found;
}

function graphFaults({ nodes, on_failure }: Route): Fault[] {
  const edges = nodes.flatMap(edgesOf);
  const reachable = reached(nodes[0]?.id ?? END, [...edges, { from: END, to: on_failure ?? END }]);
  // Work that goes well must be able to end, so a failure is no way there.
  const ending = reached(
    END,
    edges.flatMap(({ from, to, kind }) => (kind === 'failure' ? [] : { from: to, to: from })),
  );
  return nodes.flatMap(({ id: node }, index): Fault[] => {
    if (reachable.has(node) && ending.has(node)) return [];
    const id = reachable.has(node) ? 'protocol-no-end' : 'protocol-node-unreachable';
    return [{ ...message(id, { node }), at: ['nodes', index] }];
  });
}

function pathFaults({ writes, artifacts }: RouteNode): Fault[] {
  const closed = (path: string, ...at: Fault['at']): Fault => ({ ...message('protocol-path-closed', { path }), at });
  return [
    ...writes.flatMap((path, index) => (isClosed(path) ? closed(path, 'writes', index) : [])),
    ...artifacts.flatMap((artifact, index) =>
      artifact.path
        .filter(
          (path) => path === '.' || (artifact.in === 'project' ? isClosed(path) : RECORDS.includes(path.toLowerCase())),
        )
        .map((path) => closed(path, 'artifacts', index)),
    ),
  ];
}

function referenceFaults({ skills, checks }: RouteNode, surroundings: Surroundings): Fault[] {
  return [
    ...skills.flatMap((skill, index) =>
      surroundings.hasSkill(skill) ? [] : { ...message('protocol-skill-missing', { skill }), at: ['skills', index] },
    ),
    ...checks.flatMap((id, index) =>
      typeof id !== 'string' || surroundings.hasCheck(id)
        ? []
        : { ...message('protocol-check-unknown', { id }), at: ['checks', index] },
    ),
  ];
}

function repetitionFaults({ checks, questions }: RouteNode): Fault[] {
  return [
    ...repeats(
      checks.map((check) => (typeof check === 'string' ? check : check.id)),
      (index) => ['checks', index],
    ),
    ...questions.flatMap((question, asked) =>
      repeats(typeof question === 'string' ? [] : question.options.map(({ id }) => id), (index) => [
        'questions',
        asked,
        'options',
        index,
      ]),
    ),
  ];
}
