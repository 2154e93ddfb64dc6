import { useLayoutEffect, useRef } from "preact/hooks";
import { askAssistant, openLink } from "../host.ts";
import { go, visit } from "../navigation.ts";
import { notify } from "../notices.ts";
import { getImage } from "../tools.ts";
import { canWrite } from "../wiki.ts";

/** A node's body. The server has rendered and sanitised it; this is the only markup that the app takes in. */
export function Prose({ html, title }: { html: string; title: string }) {
  const article = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = article.current;
    if (!element) return;
    element.innerHTML = html;
    const first = element.firstElementChild;
    if (first?.tagName === "H1" && first.textContent.trim() === title) first.remove();
    return loadImagesWhenNear(element);
  }, [html, title]);
  // biome-ignore lint/a11y/useKeyWithClickEvents: Enter on a link fires click
  return <article ref={article} class="prose" onClick={followLink} />;
}

function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  if (!link) return;
  event.preventDefault();
  const { node, anchor, missing, external, file } = link.dataset;
  if (node || anchor) go({ node: node ?? visit.value.node, anchor });
  else if (external !== undefined) openLink(link.href);
  else if (file) notify(`${file} is not a page, so it cannot be opened here.`);
  else if (missing) offerToWrite(missing);
}

function offerToWrite(name: string): void {
  const prompt = `The wiki node ${JSON.stringify(visit.value.node)} links to ${JSON.stringify(name)}, which has no page. Draft it with me, then add it with ingest_document.`;
  notify(`“${name}” is not written yet.`, canWrite.value ? { label: "Ask assistant", run: () => askAssistant(prompt) } : undefined);
}

function loadImagesWhenNear(article: HTMLElement): () => void {
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (!isIntersecting) continue;
        observer.unobserve(target);
        loadImage(target as HTMLImageElement);
      }
    },
    { root: article.closest("main"), rootMargin: "100%" },
  );
  for (const image of article.querySelectorAll("img[data-image]")) observer.observe(image);
  return () => observer.disconnect();
}

async function loadImage(image: HTMLImageElement): Promise<void> {
  const path = image.dataset.image ?? "";
  try {
    image.src = await getImage(path);
  } catch {
    image.replaceWith(Object.assign(document.createElement("span"), { className: "missing-image", textContent: image.alt || path }));
  }
}
