import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { strayErrors } from './stray-errors.ts';
import { failure, type ReportedTest, type TestRun } from './test-run.ts';

/** Runners copy their tests' output into the report, with colours and other characters that XML forbids. */
const FORBIDDEN = /(?:[^\P{Cc}\t\n\r]|&#(?:x0*1b|0*27);)(?:\[[\d;]*m)?/giu;
/** What pytest calls every suite, and Node's runner every class. */
const FILLERS = ['pytest', 'test'];

/** A JUnit XML report. Null when it is malformed, or counts more than it lists. No entity is ever expanded. */
export function readJunit(text: string): TestRun | null {
  try {
    const { root } = parseXml(text.replace(FORBIDDEN, '').trim());
    const tests = root && /^testsuites?$/.test(root.name) ? readSuite(root, [])?.tests : null;
    return tests ? { tests: [...tests, ...strayErrors(text.match(/<!-- .{0,2000}/g) ?? [])], listsPasses: true } : null;
  } catch (error) {
    // The stack overflows on elements nested without end.
    if (error instanceof XmlError || error instanceof RangeError) return null;
    throw error;
  }
}

const childrenOf = (element: XmlElement, ...names: string[]): XmlElement[] =>
  element.children.filter((child): child is XmlElement => child instanceof XmlElement && names.includes(child.name));

const faultsOf = (element: XmlElement): XmlElement[] => childrenOf(element, 'failure', 'error');

const detailOf = (faults: XmlElement[]): string[] =>
  faults.flatMap(({ attributes, text }) => `${attributes.message ?? ''}\n${text}`.split('\n', 40));

function readSuite(suite: XmlElement, above: string[]): { tests: ReportedTest[]; faults: number } | null {
  const { name = '', tests: total, failures = 0, errors = 0 } = suite.attributes;
  const path = suite.name === 'testsuite' && !FILLERS.includes(name) ? [...above, name] : above;
  const own = faultsOf(suite);
  const tests = own.length ? [failure([...path, 'Suite error'], detailOf(own))] : [];
  let faults = own.length;
  for (const child of childrenOf(suite, 'testsuite', 'testcase')) {
    const read =
      child.name === 'testsuite'
        ? readSuite(child, path)
        : { tests: [readCase(child, path)], faults: faultsOf(child).length };
    if (!read) return null;
    for (const test of read.tests) tests.push(test);
    faults += read.faults;
  }
  // pytest counts subtests, and lists none that passed.
  const lacksTests = name !== 'pytest' && Number(total) > tests.length;
  return lacksTests || Number(failures) + Number(errors) > faults ? null : { tests, faults };
}

function readCase(test: XmlElement, suites: string[]): ReportedTest {
  const { name = '', classname = '', file = '' } = test.attributes;
  const faults = faultsOf(test);
  const [skipped] = childrenOf(test, 'skipped');
  const isFailed = faults.length > 0 && skipped?.attributes.type !== 'todo';
  const places = new Set([file, ...suites, FILLERS.includes(classname) ? '' : classname]);
  return {
    path: [...[...places].filter((place) => place !== name), name],
    // Vitest puts the suites before the title; pytest and JUnit put parameters after a function's name.
    title: name.match(/^([\p{L}\p{N}_$]+)[[(].*[\])]$/u)?.[1] ?? name.split(' > ').at(-1),
    outcome: isFailed ? 'failed' : skipped ? 'skipped' : 'passed',
    detail: isFailed ? detailOf(faults) : [],
  };
}
