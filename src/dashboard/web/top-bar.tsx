import { useLayoutEffect } from 'preact/hooks';
import type { BoardView } from '../views.ts';
import { Icon } from './parts/icon.tsx';
import { type Tab, Tabs } from './parts/tabs.tsx';
import { usePreference } from './preferences.ts';
import { exported } from './source.ts';
import { useSay } from './words.ts';

interface Props {
  project: BoardView['project'] | undefined;
  views: Tab[];
  skip: () => void;
  switchLanguage: () => void;
}

export function TopBar({ project, views, skip, switchLanguage }: Props) {
  const say = useSay();
  const [theme, switchTheme] = usePreference('theme', ['system', 'light', 'dark'], 'system');
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  const themeLabel = say('theme', { theme: say(`theme-${theme}`) });

  return (
    <header class="bar">
      <button type="button" class="button skip" onClick={skip}>
        {say('skip')}
      </button>
      <div class="brand">
        <Icon name="comet" size={20} />
        <strong>Comet</strong>
        <span class="muted">{[project?.name, project?.branch].filter(Boolean).join(' · ')}</span>
      </div>
      {!exported && <Tabs label={say('views')} tabs={views} />}
      <div class="switches">
        <button type="button" class="button" onClick={switchLanguage}>
          {say('other-language')}
        </button>
        <button type="button" class="button" onClick={switchTheme} aria-label={themeLabel} title={themeLabel}>
          <Icon name={theme} />
        </button>
      </div>
    </header>
  );
}
