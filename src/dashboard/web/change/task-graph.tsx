import type { TaskView } from '../../views.ts';
import { TASK_TONES } from '../tones.ts';
import { useSay } from '../words.ts';

const NODE = { width: 200, height: 68 };
const GAP = { x: 64, y: 24 };
const STEP = { x: NODE.width + GAP.x, y: NODE.height + GAP.y };
/** In widths of a Latin letter. */
const LINE_LENGTH = 27;

interface Placed {
  task: TaskView;
  x: number;
  y: number;
}

/** A column for each depth. Within it tasks follow those they depend on, so that few arrows cross. */
function layOut(tasks: TaskView[]): Map<string, Placed> {
  const placed = new Map<string, Placed>();
  const level = ({ dependsOn }: TaskView) =>
    dependsOn.reduce((sum, id) => sum + (placed.get(id)?.y ?? 0), 0) / (dependsOn.length || 1);
  const depths = [...new Set(tasks.map(({ depth }) => depth))].sort((a, b) => a - b);
  for (const [column, depth] of depths.entries()) {
    const members = tasks.filter((task) => task.depth === depth).sort((a, b) => level(a) - level(b));
    for (const [row, task] of members.entries())
      placed.set(task.id, { task, x: 1 + column * STEP.x, y: 1 + row * STEP.y });
  }
  return placed;
}

/** An arrow that passes other columns runs in the gap below its source's row, where it is behind no task. */
function arrow(from: Placed, to: Placed): string {
  const bend = (x: number, y1: number, y2: number) =>
    `C${x + GAP.x / 2} ${y1} ${x + GAP.x / 2} ${y2} ${x + GAP.x - 2} ${y2}`;
  const x = from.x + NODE.width;
  const start = from.y + NODE.height / 2;
  const end = to.y + NODE.height / 2;
  const lane = from.y + NODE.height + GAP.y / 2;
  const lastGap = to.x - GAP.x;
  const way = lastGap > x ? `${bend(x, start, lane)}H${lastGap}${bend(lastGap, lane, end)}` : bend(x, start, end);
  return `M${x} ${start}${way}m-5 -4l5 4l-5 4`;
}

/** SVG does not clip text. A character of an East Asian script is about two letters wide. */
function fitted(text: string): string {
  let used = 0;
  const kept = [...text].filter((character) => {
    used += character > '\u2e7f' ? 2 : 1;
    return used <= LINE_LENGTH;
  });
  return kept.join('') + (used > LINE_LENGTH ? '…' : '');
}

export function TaskGraph({ tasks }: { tasks: TaskView[] }) {
  const say = useSay();
  const placed = layOut(tasks);
  const nodes = [...placed.values()];
  const width = Math.max(...nodes.map(({ x }) => x)) + NODE.width + 1;
  const height = Math.max(...nodes.map(({ y }) => y)) + STEP.y - GAP.y / 3;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
    <figure class="panel padded graph" tabIndex={0}>
      <svg width={width} height={height} role="img" aria-label={say('task-graph', { count: tasks.length })}>
        {nodes.flatMap((to) =>
          to.task.dependsOn.map((id) => {
            const from = placed.get(id);
            return from && <path key={`${id} ${to.task.id}`} d={arrow(from, to)} />;
          }),
        )}
        {nodes.map(({ task: { id, title, status }, x, y }) => (
          <g key={id} class={TASK_TONES[status]} transform={`translate(${x} ${y})`}>
            <title>{title}</title>
            <rect {...NODE} rx={8} />
            <text class="name" x={12} y={21}>
              {fitted(id)}
            </text>
            <text x={12} y={39}>
              {fitted(title.replaceAll('`', ''))}
            </text>
            <text class="status" x={12} y={57}>
              {say(`task-${status}`)}
            </text>
          </g>
        ))}
      </svg>
    </figure>
  );
}
