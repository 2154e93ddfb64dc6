const CLASSES: Record<string, string> = { "+": "hl-inserted", "-": "hl-deleted" };

export function Diff({ text }: { text: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <pre class="diff" tabIndex={0}>
      {text
        .trimEnd()
        .split("\n")
        .map((line, index) => (
          <span key={index} class={CLASSES[line.charAt(0)]}>{`${line}\n`}</span>
        ))}
    </pre>
  );
}
