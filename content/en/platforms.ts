export const platforms = {
  'trust-no-hook': '{host}: Comet has no hook there, so a write out of turn is caught at the next gate, not refused.',
};
