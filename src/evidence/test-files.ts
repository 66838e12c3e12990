const TEST_FILE =
  /(?:^|\/)(?:tests?|specs?|e2e|__tests__|__snapshots__)\/|(?:^|[/._-])(?:tests?|spec)\.\w+$|(?:^|\/)test_[^/]+$|[a-z]Tests?\.\w+$/;

export function isTestFile(path: string): boolean {
  return TEST_FILE.test(path);
}
