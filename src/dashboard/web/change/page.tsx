import { useContext, useLayoutEffect } from 'preact/hooks';
import type { ChangeView, WorkflowView } from '../../views.ts';
import { Revisions } from '../live.ts';
import { useLoaded } from '../load.ts';
import { Await, Empty, Problems } from '../parts/states.tsx';
import { Tabs } from '../parts/tabs.tsx';
import { changeLink, link, type Route } from '../route.ts';
import { readChange, readEvidence } from '../source.ts';
import { isUnmanaged } from '../standing.ts';
import { useLanguage, useSay } from '../words.ts';
import { Acceptance } from './acceptance.tsx';
import { Activity } from './activity.tsx';
import { Checks } from './checks.tsx';
import { Files, Specs } from './diffs.tsx';
import { Documents } from './documents.tsx';
import { Heading } from './heading.tsx';
import { Overview } from './overview.tsx';
import type { TabProps } from './tab.ts';
import { Tasks } from './tasks.tsx';

const TABS = [
  { id: 'overview', Tab: Overview, count: () => 0 },
  { id: 'acceptance', Tab: Acceptance, count: ({ change }: TabProps) => change.items.length },
  { id: 'checks', Tab: Checks, count: ({ change }: TabProps) => change.checks.length },
  { id: 'files', Tab: Files, count: ({ evidence }: TabProps) => evidence.view?.scope.length },
  { id: 'specs', Tab: Specs, count: ({ evidence }: TabProps) => evidence.view?.specs.length },
  { id: 'tasks', Tab: Tasks, count: ({ change }: TabProps) => change.tasks.length },
  { id: 'activity', Tab: Activity, count: () => 0 },
  { id: 'documents', Tab: Documents, count: ({ change }: TabProps) => change.documents.length },
] as const;

interface Props {
  route: Route;
  workflows: WorkflowView[];
}

export function ChangePage({ id, ...props }: Props & { id: string }) {
  const say = useSay();
  const language = useLanguage();
  const change = useLoaded(() => readChange(id, language), [language, useContext(Revisions).views]);
  const missing = (
    <Empty of="change">
      <a href={link(['board'])}>{say('to-board')}</a>
    </Empty>
  );
  return (
    <Await loaded={change} missing={missing}>
      {(view) => <Change id={id} change={view} {...props} />}
    </Await>
  );
}

function Change({ id, change, route, workflows }: Props & { id: string; change: ChangeView }) {
  const say = useSay();
  const language = useLanguage();
  const evidence = useLoaded(() => readEvidence(id, language), [language, useContext(Revisions).evidence]);
  // A change without a state has little to show but its documents.
  const usual = isUnmanaged(change.card) ? 'documents' : 'overview';
  const shown = TABS.find((tab) => tab.id === (route.path[2] ?? usual)) ?? TABS[0];
  useLayoutEffect(() => {
    document.title = `${change.card.name} · ${say(`tab-${shown.id}`)} · Comet`;
  });

  const props: TabProps = { change, evidence, query: route.query, to: (tab, query) => changeLink(id, tab, query) };
  const tabs = TABS.filter((tab) => tab.id !== 'tasks' || tab === shown || change.tasks.length).map((tab) => ({
    href: props.to(tab.id),
    label: say(`tab-${tab.id}`),
    count: tab.count(props),
    current: tab === shown,
  }));
  return (
    <div class="stack">
      <Heading
        change={change}
        freshness={change.verdict ? evidence.view?.freshness : undefined}
        workflows={workflows}
      />
      <Problems problems={change.problems} tone={change.card.status === 'broken' ? 'bad' : 'warn'} />
      <Tabs label={say('sections')} tabs={tabs} />
      <shown.Tab {...props} />
    </div>
  );
}
