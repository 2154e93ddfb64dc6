import { useEffect, useState } from "preact/hooks";
import { Icon } from "../ui/Icon.tsx";
import { canWrite } from "../wiki.ts";
import { addFiles } from "./queue.ts";

/** Takes files dropped anywhere on the app. Even a read-only wiki must, or the browser would leave for the file. */
export function DropZone() {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    let depth = 0;
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "dragenter") depth++;
      if (event.type === "dragleave") depth--;
      if (event.type === "drop") depth = 0;
      if (event.type === "drop" && canWrite.value) addFiles(event.dataTransfer.files);
      setOver(depth > 0);
    }
    for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, listening);
    return () => listening.abort();
  }, []);
  if (!isOver) return null;
  return (
    <div class="drop-zone">
      <Icon name="upload" />
      {canWrite.value ? "Drop to add to the wiki" : "This wiki is read-only"}
    </div>
  );
}
