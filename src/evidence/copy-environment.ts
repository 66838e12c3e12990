import path from 'node:path';
import { exists, listFolder, readFile } from '../store/files.ts';
import { type Twins, twinOf } from './copy-paths.ts';
import { VIRTUAL_ENVIRONMENT } from './lend-installed.ts';

const PYTHON_PROJECT = /(?:^|\/)(?:pyproject\.toml|setup\.py|setup\.cfg)$/;

/** The variables that make programs take the copy's code, and keep them from reinstalling what it has borrowed. */
export function copyEnvironment(
  twins: Twins,
  files: readonly string[],
  installed: readonly string[],
): Record<string, string> {
  const moved = (name: string): string[] =>
    (process.env[name]?.split(path.delimiter) ?? []).map((folder) => {
      const twin = path.isAbsolute(folder) ? twinOf(twins, folder) : null;
      // Ignored tools are not in the copy, and are still needed.
      return twin && (name !== 'PATH' || exists(twin, '.')) ? twin : folder;
    });
  const environments = [
    ...installed.filter((entry) => VIRTUAL_ENVIRONMENT.test(entry)).map((entry) => path.join(twins.original, entry)),
    ...[process.env.VIRTUAL_ENV, process.env.CONDA_PREFIX].flatMap((folder) => folder || []),
  ];
  const editable = environments.flatMap(editableFolders).flatMap((folder) => twinOf(twins, folder) ?? []);
  // An environment kept elsewhere, as Poetry's is, cannot be read, so the usual layouts stand in.
  const usual = files
    .filter((file) => PYTHON_PROJECT.test(file))
    .map((file) => path.join(twins.copy, path.dirname(file)))
    .map((folder) => (exists(folder, 'src') ? path.join(folder, 'src') : folder));
  const lists = {
    PATH: moved('PATH'),
    NODE_PATH: moved('NODE_PATH'),
    PYTHONPATH: [...moved('PYTHONPATH'), ...(editable.length ? editable : usual)],
  };
  const paths = Object.entries(lists).flatMap(([name, folders]) =>
    folders.length ? [[name, [...new Set(folders)].join(path.delimiter)] as const] : [],
  );
  return { ...Object.fromEntries(paths), UV_NO_SYNC: '1', pnpm_config_verify_deps_before_run: 'false' };
}

/** The folders that a Python environment imports from in place: by a `.pth` file, or by setuptools' finder. */
function editableFolders(environment: string): string[] {
  const libraries = ['Lib', ...listFolder(environment, 'lib').map(({ name }) => `lib/${name}`)];
  return libraries.flatMap((library) => {
    const site = path.join(environment, library, 'site-packages');
    return listFolder(site, '.').flatMap(({ name }) => {
      if (name.endsWith('.pth')) return (readFile(site, name) ?? '').split(/\r?\n/).filter(path.isAbsolute);
      if (!/^__editable__.*finder\.py$/.test(name)) return [];
      const mapping = readFile(site, name)?.match(/^MAPPING\b.*/m)?.[0] ?? '';
      return [...mapping.matchAll(/'([\w.]+)': '([^']+)'/g)].map(([, module = '', folder = '']) =>
        path.resolve(folder, ...module.split('.').map(() => '..')),
      );
    });
  });
}
