/** Whether a code span could be a command line, rather than a file's name, a request or a call. */
export function couldBeCommand(span: string): boolean {
  const isFileName = !/\s|^\.[/\\]/.test(span) && /\.\w+$|\/$/.test(span);
  return !isFileName && !/^(?:[A-Z]+\s|[\w.]+[([{]|[^\w./$(])/.test(span);
}
