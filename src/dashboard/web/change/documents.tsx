import { useLayoutEffect, useRef } from 'preact/hooks';
import type { DocumentView } from '../../views.ts';
import { Empty } from '../parts/states.tsx';
import { useSay } from '../words.ts';
import type { TabProps } from './tab.ts';

export function Documents({ change: { documents }, query, to }: TabProps) {
  const say = useSay();
  const shown = documents.find(({ name }) => name === query.doc) ?? documents[0];
  if (!shown) return <Empty of="documents" />;
  return (
    <div class="library">
      <nav aria-label={say('tab-documents')}>
        {documents.map(({ name }) => (
          <a key={name} href={to('documents', { doc: name })} aria-current={name === shown.name ? 'page' : undefined}>
            {name}
          </a>
        ))}
      </nav>
      <div class="stack tight">
        {shown.truncated && <p class="notice warn">{say('truncated')}</p>}
        <Rendered key={shown.name} shown={shown} line={Number(query.line)} />
      </div>
    </div>
  );
}

function Rendered({ shown: { name, html }, line }: { shown: DocumentView; line: number }) {
  const article = useRef<HTMLElement>(null);
  const blockAtLine = () =>
    [...(article.current?.querySelectorAll<HTMLElement>('[data-line]') ?? [])].findLast(
      ({ dataset }) => Number(dataset.line) <= line,
    );

  useLayoutEffect(() => {
    // A wide table scrolls, so the keyboard must be able to reach it.
    for (const table of article.current?.querySelectorAll('table') ?? []) table.tabIndex = 0;
    const block = blockAtLine();
    block?.classList.add('cited');
    return () => block?.classList.remove('cited');
  }, [html, line]);
  useLayoutEffect(() => {
    const block = blockAtLine();
    if (block) block.scrollIntoView({ block: 'center' });
    else if ((article.current?.getBoundingClientRect().top ?? 0) < 0) article.current?.scrollIntoView();
  }, [line]);

  // The reader escapes a file's own HTML as it renders. This is the only markup that the page inserts.
  return <article ref={article} class="panel prose" aria-label={name} dangerouslySetInnerHTML={{ __html: html }} />;
}
