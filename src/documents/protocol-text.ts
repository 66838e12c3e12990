import { isRefusal, type Refusal, refuse } from '../engine/finding.ts';
import { conform } from './conform.ts';
import { protocolSchema } from './protocol.ts';
import { type Fault, faultsOf, type Surroundings } from './protocol-faults.ts';
import { fromKernel, kernelSchema } from './protocol-kernel.ts';
import { type Route, routeOf } from './protocol-route.ts';
import { parseTypedYaml } from './typed-data.ts';
import { conformYaml, keyLines } from './yaml.ts';

/** A protocol in YAML or JSON, ours or flow-comet's. Every finding has its line. */
export function parseProtocol(path: string, text: string, surroundings: Surroundings): Route | Refusal {
  const parsed = parseTypedYaml(path, text);
  if (isRefusal(parsed)) return parsed;
  const isKernel = Object.hasOwn(Object(parsed.data), 'schemaVersion');
  const kernel = isKernel ? conformYaml(kernelSchema, parsed.data, path, text) : null;
  if (isRefusal(kernel)) return kernel;
  const imported = kernel && fromKernel(kernel.value);

  const lines = keyLines(text);
  const locate = (at: Fault['at']) => {
    // A kernel's keys are not ours, so its node is as near as a finding can point.
    const keys = imported ? ['nodes', imported.origins[Number(at[1])]] : at;
    const nearest = keys.map((_, dropped) => lines.get(keys.slice(0, keys.length - dropped).join('.'))).find(Boolean);
    return { path, line: nearest ?? 1 };
  };
  const protocol = conform(protocolSchema(), imported?.protocol ?? parsed.data, locate);
  if (isRefusal(protocol)) return protocol;

  const route = routeOf(protocol.value);
  const findings = [...(imported?.faults ?? []), ...faultsOf(route, surroundings)]
    .map(({ at, ...fault }) => ({ ...fault, ...locate(at) }))
    .sort((a, b) => a.line - b.line);
  return findings.length ? refuse('gate', ...findings) : route;
}
