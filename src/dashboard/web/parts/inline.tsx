/** Text as text, with what stands between backticks in the font of code. */
export function Inline({ text }: { text: string }) {
  return (
    <>
      {text.split(/(?<!`)`([^`\n]+)`(?!`)/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
    </>
  );
}

export function Bullets({ texts }: { texts: string[] }) {
  return (
    <ul class="bullets">
      {texts.map((text, index) => (
        <li key={index} class="lines">
          <Inline text={text} />
        </li>
      ))}
    </ul>
  );
}

/** A label at the start of a text would only repeat the id beside it. */
export function withoutLabel(text: string, id: string): string {
  return text.replace(/^([\w.-]+)[:：\s]+/, (label, written) => (written === id ? '' : label));
}
