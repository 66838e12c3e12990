import { Badge } from '../parts/badge.tsx';
import { Inline, withoutLabel } from '../parts/inline.tsx';
import { Empty } from '../parts/states.tsx';
import { TASK_TONES } from '../tones.ts';
import { useSay } from '../words.ts';
import type { TabProps } from './tab.ts';
import { TaskGraph } from './task-graph.tsx';

export function Tasks({ change }: TabProps) {
  const say = useSay();
  const tasks = change.tasks.map((task) => ({ ...task, title: withoutLabel(task.title, task.id) }));
  if (!tasks.length) return <Empty of="tasks" />;
  return (
    <>
      <TaskGraph tasks={tasks} />
      <ul class="panel rows" aria-label={say('tab-tasks')}>
        {tasks.map(({ id, title, dependsOn, status, failures, note }) => (
          <li key={id} class="brief-row">
            <div class="grow">
              <strong>{id}</strong> <Inline text={title} />
              <p class="row muted small">
                {dependsOn.length > 0 && <span>{say('task-after', { tasks: dependsOn.join(', ') })}</span>}
                {failures > 0 && <span class="warn toned">{say('task-failures', { count: failures })}</span>}
              </p>
              {note && (
                <p class="lines muted small">
                  <Inline text={note} />
                </p>
              )}
            </div>
            <Badge tone={TASK_TONES[status]}>{say(`task-${status}`)}</Badge>
          </li>
        ))}
      </ul>
    </>
  );
}
