// Names inside a change's folder that several workflows share.

export const STATE_FILE = 'comet-state.yaml';
export const REPORT = 'verification.md';
