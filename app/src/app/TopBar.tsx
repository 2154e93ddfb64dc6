import { hostContext, isStandalone, requestDisplayMode } from "./host.ts";
import { chooseFiles } from "./ingest/queue.ts";
import { goBack, isDrawerOpen, trail, visit } from "./navigation.ts";
import { SaveControl } from "./save/SaveControl.tsx";
import { refresh } from "./tools.ts";
import type { WikiNode } from "./types.ts";
import { Button, IconButton, NodeLink } from "./ui/Controls.tsx";
import { canWrite, home } from "./wiki.ts";

export function TopBar({ node }: { node?: WikiNode }) {
  const { displayMode, availableDisplayModes } = hostContext.value;
  const otherMode = displayMode === "fullscreen" ? "inline" : "fullscreen";
  return (
    <header class="top-bar">
      <IconButton icon="menu" label="Browse and search" class="drawer-switch" onClick={() => (isDrawerOpen.value = true)} />
      {!isStandalone() && trail.value.length > 0 && <IconButton icon="back" label="Back" onClick={goBack} />}
      <nav class="crumbs" aria-label="Breadcrumb">
        <NodeLink>Overview</NodeLink>
        {node?.folder && <span>{node.folder.replaceAll("/", " / ")}</span>}
        {(node || visit.value.question) && <span aria-current="page">{node?.title ?? "View"}</span>}
      </nav>
      {home.value?.read_only && <span class="chip">Read-only</span>}
      {canWrite.value && (
        <Button icon="plus" kind="quiet" onClick={chooseFiles}>
          <span class="wide-only">Add documents</span>
        </Button>
      )}
      {canWrite.value && home.value?.git && <SaveControl />}
      {!isStandalone() && <IconButton icon="refresh" label="Refresh" onClick={refresh} />}
      {availableDisplayModes?.includes(otherMode) && (
        <IconButton
          icon={otherMode === "inline" ? "shrink" : "expand"}
          label={otherMode === "inline" ? "Show inline, as in a chat" : "Full screen"}
          onClick={() => requestDisplayMode(otherMode)}
        />
      )}
    </header>
  );
}
