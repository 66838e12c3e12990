export const dashboard = {
  'help-dashboard': 'See every change, its evidence and what it waits for, in a browser',
  'help-flag-port': 'The port to try first (default: 4321)',
  'help-flag-no-open': 'Do not open the browser',
  'help-flag-export': 'Write one change as a self-contained HTML page, and exit',
  'help-flag-change': 'The change for --export (default: the selected one) or --json',
  'dashboard-listening': 'The dashboard is at {url} (Ctrl-C stops it).',
  'dashboard-no-browser': 'No browser could be started. Open the address yourself.',
  'dashboard-stopped': 'The dashboard has stopped.',
  'dashboard-no-port': 'No port from {first} to {last} is free. Choose another with --port.',
  'dashboard-snapshot': 'Changes on the board: {active}. In the archive: {archived}.',
  'dashboard-change-alone': '--change goes with --export or --json.',
  'dashboard-change-unknown': 'There is no change called {name} (on the board: {names}).',
  'dashboard-foreign': 'The dashboard answers only its own page, at 127.0.0.1 or localhost.',
  'dashboard-read-only': 'The dashboard is read-only, and answers only GET.',
  'dashboard-not-found': 'The dashboard has nothing at this address.',
  exported: 'Exported {name} to {file}.',
  'export-which': 'Say which change to export with --change <name> (on the board: {names}).',
  'export-in-project':
    '{file} is in the project and git does not ignore it, so it counts as part of the work. Move it out before the next "comet next".',
  'export-would-overwrite': '{file} exists and is not an export, so it was left alone. Name another file.',
  'export-images-left-out':
    'These screenshots are missing or would make the page too large, and were left out: {names}.',
};
