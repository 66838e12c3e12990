import * as v from 'valibot';
import { mapping } from '../documents/conform.ts';
import type { Shared } from '../engine/shared.ts';
import { filled, listOf, projectPath, seconds } from './config-values.ts';

const service = mapping({
  run: filled,
  ready: v.pipe(
    filled,
    v.regex(/^https?:\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?::\d{1,5})?(?:\/|$)/i, 'a URL on localhost'),
    v.url('a URL on localhost'),
  ),
  timeout: v.nullish(seconds),
});

const entries = {
  id: v.pipe(v.string(), v.regex(/^[\p{L}\p{N}][\p{L}\p{N}_.:@/ -]{0,79}$/u, 'a short name, such as test')),
  run: filled,
  timeout: v.nullish(seconds),
  cwd: v.nullish(projectPath),
  inputs: v.nullish(listOf(projectPath)),
  optional: v.nullish(v.boolean()),
  retries: v.nullish(v.pipe(v.number(), v.integer('0 … 5'), v.minValue(0, '0 … 5'), v.maxValue(5, '0 … 5'))),
  quick: v.nullish(v.boolean()),
  final: v.nullish(v.boolean()),
  parallel: v.nullish(v.boolean()),
  prove: v.nullish(v.boolean()),
  report: v.nullish(listOf(projectPath)),
  artifacts: v.nullish(listOf(projectPath)),
  service: v.nullish(service),
};

export const checkSettings = v.pipe(
  v.array(mapping(entries)),
  v.checkItems((each, index, all) => all.findIndex(({ id }) => id === each.id) === index, 'an id of its own'),
);

export type Check = Shared<v.InferOutput<v.ObjectSchema<typeof entries, undefined>>>;
export type Service = v.InferOutput<typeof service>;
