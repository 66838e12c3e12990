import { useMemo } from 'preact/hooks';
import type { FileDiff } from '../../views.ts';
import { Badge } from '../parts/badge.tsx';
import { Fold } from '../parts/fold.tsx';
import { More } from '../parts/more.tsx';
import { Await, Empty, Problems } from '../parts/states.tsx';
import { refine } from '../route.ts';
import { useSay } from '../words.ts';
import { patchLines } from './patch.ts';
import type { TabProps } from './tab.ts';

const OPEN_FILES = 12;
const OPEN_LINES = 300;
const ROW_TONES = { hunk: 'accent', added: 'good', removed: 'bad', same: undefined, remark: 'neutral' };
const SIGNS = { hunk: '', added: '+', removed: '−', same: '', remark: '' };

const isBrief = ({ patch, added, removed }: FileDiff) => patch !== '' && added + removed <= OPEN_LINES;

export const Files = (props: TabProps) => <Diffs of="files" {...props} />;
export const Specs = (props: TabProps) => <Diffs of="specs" {...props} />;

function Diffs({ of, evidence, query }: TabProps & { of: 'files' | 'specs' }) {
  const say = useSay();
  return (
    <Await loaded={evidence} missing={<Empty of={of} />}>
      {({ scope, specs, problems }) => {
        const files = of === 'files' ? scope : specs;
        return (
          <div class="stack tight">
            <Problems problems={problems} />
            {files.length ? (
              <p class="row muted small">
                <span class="grow">{say(`${of}-help`)}</span>
                <span>{say('file-count', { count: files.length })}</span>
                <Size files={files} />
              </p>
            ) : (
              <Empty of={of} />
            )}
            {files.map((file, index) => (
              <div key={file.path} class="panel clipped">
                <Fold
                  summary={<Summary file={file} />}
                  startsOpen={!query.file && index < OPEN_FILES && isBrief(file)}
                  linked={file.path === query.file}
                  onToggle={(open) => refine({ file: open ? file.path : null })}
                >
                  <Patch file={file} />
                </Fold>
              </div>
            ))}
          </div>
        );
      }}
    </Await>
  );
}

function Summary({ file }: { file: FileDiff }) {
  const say = useSay();
  return (
    <>
      <span class="grow">
        <code>{file.path}</code>
        {file.cut && <span class="clamp muted small when-shut">{say(`cut-${file.cut}`)}</span>}
      </span>
      <Badge>{say(`file-${file.status}`)}</Badge>
      <Size files={[file]} />
    </>
  );
}

function Size({ files }: { files: FileDiff[] }) {
  const sum = (side: 'added' | 'removed') => files.reduce((total, file) => total + file[side], 0);
  if (!sum('added') && !sum('removed')) return null;
  return (
    <code>
      <span class="good toned">+{sum('added')}</span> <span class="bad toned">−{sum('removed')}</span>
    </code>
  );
}

function Patch({ file: { patch, cut } }: { file: FileDiff }) {
  const say = useSay();
  const lines = useMemo(() => patchLines(patch), [patch]);
  return (
    <>
      <More entries={lines} step={1000}>
        {(shown) => (
          <table class="diff">
            <tbody>
              {shown.map(({ kind, text, before, after }, index) => (
                <tr key={index} class={ROW_TONES[kind]}>
                  <td class="number">{before}</td>
                  <td class="number">{after}</td>
                  <td class="sign">{SIGNS[kind]}</td>
                  <td>{text}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </More>
      {cut && <p class="padded muted small">{say(`cut-${cut}`)}</p>}
    </>
  );
}
