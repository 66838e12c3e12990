import { misspeltKeys } from '../../documents/misspelt-keys.ts';
import { keyLines, parseYaml } from '../../documents/yaml.ts';
import { isRefusal, message } from '../../engine/finding.ts';
import { configSchema } from '../../store/config.ts';
import { ifReadable, readFile } from '../../store/files.ts';
import { CONFIG } from '../../store/paths.ts';
import { type Check, fail, pass, type Result, warn } from './result.ts';

export const config: Check = ({ root, configFaults }) => {
  const faults = configFaults.map((finding) => fail(finding));
  const text = ifReadable(() => (faults[0]?.finding.id === 'doctor-stopped' ? null : readFile(root, CONFIG)));
  if (text === null) return faults;
  const found = [...faults, ...slipsIn(text)];
  return found.length ? found : [pass(message('doctor-config', { path: CONFIG }))];
};

function slipsIn(text: string): Result[] {
  const parsed = parseYaml(CONFIG, text);
  if (isRefusal(parsed)) return [];
  const lines = keyLines(text);
  return misspeltKeys(configSchema, parsed.data)
    .filter(({ isCertain }) => !isCertain)
    .map(({ key, meant }) =>
      warn({ ...message('config-key-misspelt', { key, meant }), path: CONFIG, line: lines.get(key) }),
    );
}
