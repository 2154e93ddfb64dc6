import type { CSSProperties } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Content } from "./Content.tsx";
import { HomePage } from "./home/HomePage.tsx";
import { useLoad } from "./hooks.ts";
import { hostContext } from "./host.ts";
import { DropZone } from "./ingest/DropZone.tsx";
import { Uploads } from "./ingest/Uploads.tsx";
import { isDrawerOpen, visit } from "./navigation.ts";
import { NodePage } from "./node/NodePage.tsx";
import { Sidebar } from "./sidebar/Sidebar.tsx";
import { TopBar } from "./TopBar.tsx";
import { getHome, getNode } from "./tools.ts";
import { Failure, Skeleton } from "./ui/Feedback.tsx";
import { HandOver, Toast } from "./ui/Overlays.tsx";
import { ViewPage } from "./views/ViewPage.tsx";
import { adoptHome } from "./wiki.ts";

const MAX_INLINE_HEIGHT = 720;

/** The app fills a frame of fixed height. Inline, it grows with its page up to a limit, and the frame follows. */
function frameStyle(): CSSProperties {
  const { displayMode, containerDimensions: box = {}, safeAreaInsets: insets } = hostContext.value;
  const padding = insets && `${insets.top}px ${insets.right}px ${insets.bottom}px ${insets.left}px`;
  if (displayMode === "fullscreen" || "height" in box) return { padding, height: "100dvh" };
  const limit = Math.min(("maxHeight" in box && box.maxHeight) || Infinity, MAX_INLINE_HEIGHT);
  return { padding, minHeight: `${Math.min(limit, 420)}px`, maxHeight: `${limit}px` };
}

export function Shell() {
  const wiki = useLoad("", getHome);
  useLayoutEffect(() => wiki.data && adoptHome(wiki.data), [wiki.data]);
  const asked = visit.value.node ?? "";
  const page = useLoad(asked, async () => ({ asked, node: asked ? await getNode(asked) : undefined }));
  const { question } = visit.value;
  const node = question ? undefined : page.data?.node;
  const error = page.error ?? wiki.error;

  return (
    <div class="shell" style={frameStyle()} data-drawer={isDrawerOpen.value}>
      <Sidebar current={node} />
      <div class="column">
        <TopBar node={node} />
        <Content shown={page.data?.asked} isBehind={page.isBehind}>
          {error && <Failure title={page.data && wiki.data ? "This may be out of date" : "This page did not open"} error={error} />}
          {page.data && node && <NodePage key={page.data.asked} asked={page.data.asked} node={node} />}
          {question && <ViewPage question={question} />}
          {page.data && !page.data.node && !question && wiki.data && <HomePage home={wiki.data} />}
          {!error && !node && !question && !(page.data && wiki.data) && <Skeleton lines={6} />}
        </Content>
      </div>
      <DropZone />
      <Uploads />
      <HandOver />
      <Toast />
    </div>
  );
}
