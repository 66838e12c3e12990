import { useLayoutEffect, useRef } from 'preact/hooks';
import type { BoardView, Language } from '../views.ts';
import { Archive } from './board/archive.tsx';
import { Board } from './board/board.tsx';
import { Reports } from './board/reports.tsx';
import { ChangePage } from './change/page.tsx';
import { Revisions, useLive } from './live.ts';
import { useLoaded } from './load.ts';
import { Inline } from './parts/inline.tsx';
import { Await } from './parts/states.tsx';
import { usePreference } from './preferences.ts';
import { type Route, useRoute } from './route.ts';
import { exported, readBoard } from './source.ts';
import { TopBar } from './top-bar.tsx';
import { PageLanguage, useLanguage, useSay } from './words.ts';

/** The top-level views, in the order of the navigation. Each is at `#/<id>`, and the first is the default. */
const VIEWS = [
  { id: 'board', View: Board, count: (board: BoardView) => board.changes.length },
  { id: 'archive', View: Archive, count: (board: BoardView) => board.archived },
  { id: 'reports', View: Reports, count: () => 0 },
] as const;

function changeOn({ path }: Route): string | undefined {
  return exported?.views.en.change.card.id ?? (path[0] === 'change' ? path[1] : undefined);
}

export function App() {
  const browsers = navigator.language.startsWith('zh') ? 'zh-CN' : 'en';
  const [language, switchLanguage] = usePreference<Language>('language', ['en', 'zh-CN'], browsers);
  useLayoutEffect(() => {
    document.documentElement.lang = language;
  }, [language]);
  return (
    <PageLanguage.Provider value={language}>
      <Frame switchLanguage={switchLanguage} />
    </PageLanguage.Provider>
  );
}

function Frame({ switchLanguage }: { switchLanguage: () => void }) {
  const say = useSay();
  const language = useLanguage();
  const route = useRoute();
  const change = changeOn(route);
  const { revisions, offline } = useLive(change);
  // A change's page needs only the board's names, so its updates do not wait behind a new board.
  const board = useLoaded(() => readBoard(language), [language, change ?? revisions.views]);
  const shown = VIEWS.find(({ id }) => id === route.path[0]) ?? VIEWS[0];
  const main = useArrival(change ?? shown.id);
  const project = board.view?.project;

  useLayoutEffect(() => {
    if (!change) document.title = [say(shown.id), project?.name, 'Comet'].filter(Boolean).join(' · ');
  });

  const views = VIEWS.map(({ id, count }) => ({
    href: `#/${id}`,
    label: say(id),
    count: board.view && !change ? count(board.view) : 0,
    current: !change && id === shown.id,
  }));
  return (
    <Revisions.Provider value={revisions}>
      <TopBar project={project} views={views} skip={() => main.current?.focus()} switchLanguage={switchLanguage} />
      <div class="offline" role="alert">
        {offline && (
          <p class="notice bad">
            <strong>{say('offline')}</strong> <Inline text={say('offline-help')} />
          </p>
        )}
      </div>
      <main ref={main} tabIndex={-1}>
        {change ? (
          <ChangePage key={change} id={change} route={route} workflows={board.view?.workflows ?? []} />
        ) : (
          <Await loaded={board}>{(view) => <shown.View board={view} query={route.query} />}</Await>
        )}
      </main>
    </Revisions.Provider>
  );
}

/** The link that led to another page is gone with the old one, so the keyboard starts again at the content. */
function useArrival(page: string) {
  const main = useRef<HTMLElement>(null);
  const last = useRef(page);
  useLayoutEffect(() => {
    if (last.current === page) return;
    last.current = page;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [page]);
  return main;
}
