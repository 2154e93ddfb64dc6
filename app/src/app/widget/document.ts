// The page that a widget runs in.
import type { Settings } from "../types.ts";

/** All that a widget is told. Nothing secret may go here: the sandbox does not stop every way out. */
export type WidgetState = { settings: Settings; variables: Record<string, string>; scheme: string };

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; media-src data:; base-uri 'none'; form-action 'none'";

const STYLE = ":where(body){margin:0;color:var(--color-text-primary);font:var(--font-text-sm-size)/1.45 var(--font-sans)}";

export function widgetDocument(html: string, state: WidgetState): string {
  const argument = JSON.stringify(state).replaceAll("<", "\\u003c");
  const head = `<title>Widget</title><meta http-equiv="Content-Security-Policy" content="${POLICY}"><style>${STYLE}</style>`;
  return `<!doctype html><html lang="en">${head}<script>(${prelude})(${argument})</script>${html}`;
}

/** Runs in the widget's frame, before the widget. It travels as its own source, so it can use nothing outside itself. */
function prelude(initial: WidgetState): void {
  const root = document.documentElement;
  const okfwiki = { settings: initial.settings };
  Object.assign(window, { okfwiki });

  function applyTheme({ variables, scheme }: WidgetState): void {
    for (const [name, value] of Object.entries(variables)) root.style.setProperty(name, value);
    root.style.colorScheme = scheme;
  }

  let last = { height: -1, viewport: innerHeight };
  function reportHeight(): void {
    const height = root.scrollHeight > innerHeight ? root.scrollHeight : Math.ceil(root.getBoundingClientRect().height);
    // A widget sized in vh grows with its frame, and following it would never end.
    const growth = innerHeight - last.viewport;
    const followsFrame = last.height > 0 && growth > 0 && height - last.height >= growth;
    if (height !== last.height && !followsFrame) parent.postMessage({ height }, "*");
    last = { height, viewport: innerHeight };
  }

  applyTheme(initial);
  addEventListener("message", ({ source, data }: MessageEvent<WidgetState>) => {
    if (source !== parent) return;
    applyTheme(data);
    if (JSON.stringify(data.settings) === JSON.stringify(okfwiki.settings)) return;
    okfwiki.settings = data.settings;
    dispatchEvent(new CustomEvent("okfwiki:settings", { detail: data.settings }));
  });
  // Observers sleep while a frame is out of view, so the first report does not wait for one.
  addEventListener("load", () => {
    reportHeight();
    addEventListener("resize", reportHeight);
    new ResizeObserver(reportHeight).observe(root);
  });
}
