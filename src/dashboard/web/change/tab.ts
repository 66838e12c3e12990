import type { ChangeView, EvidenceView } from '../../views.ts';
import type { Loaded } from '../load.ts';
import type { Route } from '../route.ts';

/** What each tab of a change's page is given. */
export interface TabProps {
  change: ChangeView;
  evidence: Loaded<EvidenceView>;
  query: Route['query'];
  /** A link to another tab of this change. */
  to: (tab: string, query?: Route['query']) => string;
}
