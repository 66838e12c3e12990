import { excusesOnlyOldFailures } from '../support/old-failures.ts';
import { RUNNERS } from '../support/runners.ts';

excusesOnlyOldFailures('pytest', RUNNERS.pytest);
excusesOnlyOldFailures('Cargo', RUNNERS.cargo);
