import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { hostContext } from "../host.ts";
import type { Settings } from "../types.ts";
import { Empty } from "../ui/Feedback.tsx";
import { home } from "../wiki.ts";
import { type WidgetState, widgetDocument } from "./document.ts";

export const WIDGET_ANCHOR = "widget";

const FIRST_HEIGHT = 320;
const MAX_HEIGHT = 2400;
const PATIENCE_MS = 3000;

function stateOf(settings: Settings): WidgetState {
  const style = getComputedStyle(document.documentElement);
  const names = Object.keys({ ...home.value?.theme.variables, ...hostContext.value.styles?.variables });
  return { settings, scheme: style.colorScheme, variables: Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)])) };
}

type Props = { html: string; title: string; settings: Settings };

export function Widget(props: Props) {
  return (
    <section id={WIDGET_ANCHOR} class="widget" aria-label="Widget">
      {home.value && <Sandbox {...props} />}
    </section>
  );
}

/** With allow-scripts alone the frame has no origin. Adding allow-same-origin would hand it the app's tools. */
function Sandbox({ html, title, settings }: Props) {
  const frame = useRef<HTMLIFrameElement>(null);
  const [source] = useState(() => widgetDocument(html, stateOf(settings)));
  const [height, setHeight] = useState<number>();
  const [loads, setLoads] = useState(0);
  const [isLate, setLate] = useState(false);

  useLayoutEffect(() => {
    // A height is all that the app takes from a widget.
    function onMessage({ source: sender, data }: MessageEvent): void {
      if (sender !== frame.current?.contentWindow || !Number.isFinite(data?.height)) return;
      setHeight((known) => (data.height > 0 ? Math.min(data.height, MAX_HEIGHT) : (known ?? FIRST_HEIGHT)));
    }
    const timer = setTimeout(() => setLate(true), PATIENCE_MS);
    addEventListener("message", onMessage);
    return () => {
      clearTimeout(timer);
      removeEventListener("message", onMessage);
    };
  }, []);

  useEffect(() => {
    frame.current?.contentWindow?.postMessage(stateOf(settings), "*");
  }, [JSON.stringify(settings), hostContext.value, home.value?.theme.css, loads]);

  // A second load means that the widget tried to navigate its frame.
  if (loads > 1) return <Empty title="The widget was stopped">It tried to leave for another address.</Empty>;
  const isSilent = isLate && height === undefined;
  return (
    <>
      {isSilent && <Empty title="The widget did not start">This host may not allow embedded frames.</Empty>}
      <iframe
        ref={frame}
        title={`Widget: ${title}`}
        sandbox="allow-scripts"
        srcdoc={source}
        hidden={isSilent}
        style={{ height: `${height ?? FIRST_HEIGHT}px` }}
        onLoad={() => setLoads((count) => count + 1)}
      />
    </>
  );
}
