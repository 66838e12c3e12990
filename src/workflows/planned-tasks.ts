import * as v from 'valibot';
import { graphFindings, type Task } from '../delegation/graph.ts';
import { INTEGRATION } from '../delegation/places.ts';
import type { Finding } from '../engine/finding.ts';
import { projectPath } from '../store/config-values.ts';

const RESERVED = new RegExp(`^(?:${INTEGRATION}|repair-\\d+)$`);

/** A workflow's tasks as its document has them, checked as a graph and with their paths in one spelling. */
export function plannedTasks(
  path: string,
  written: (Task & { line: number })[],
): { tasks: Task[]; findings: Finding[] } {
  const findings = graphFindings(written.map((task) => ({ ...task, path })));
  const tasks = written.map(({ line, ...task }) => {
    if (RESERVED.test(task.id)) findings.push({ id: 'task-name-reserved', params: { task: task.id }, path, line });
    const writes = task.writes?.flatMap((typed) => {
      const parsed = v.safeParse(projectPath, typed);
      if (!parsed.success) findings.push({ id: 'task-path-invalid', params: { value: typed }, path, line });
      return parsed.success ? parsed.output : [];
    });
    return { ...task, writes: writes ?? null };
  });
  return { tasks, findings };
}
