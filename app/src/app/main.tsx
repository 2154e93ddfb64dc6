// The MCP App. It fetches all that it shows, since hosts differ in how much of a tool's result they pass on.
import { render } from "preact";
import { GO_TO, type Place } from "../shared/place.ts";
import { messageOf } from "./hooks.ts";
import { adoptContext, app, isStandalone } from "./host.ts";
import { arrive } from "./navigation.ts";
import { Shell } from "./Shell.tsx";
import { refresh } from "./tools.ts";
import { Empty } from "./ui/Feedback.tsx";

let isPlaced = false;

/** The first word on where to open counts: saved view state, else the tool's arguments, else its result. */
function open(place: Place): void {
  if (!isPlaced) arrive(place);
  isPlaced = true;
}

function openNode(id: unknown): void {
  if (typeof id === "string" && id) open({ node: id });
}

app.addEventListener("toolinput", (input) => openNode(input.arguments?.id));
app.addEventListener("toolresult", (result) => openNode((result.structuredContent as { opened?: { id: string } } | undefined)?.opened?.id));
app.addEventListener("hostcontextchanged", (change) => {
  adoptContext(change);
  if (change[GO_TO]) arrive(change[GO_TO], true);
});
app.setNotificationHandler("notifications/resources/list_changed", refresh);
app.onteardown = () => ({});

async function start(): Promise<void> {
  await app.connect();
  const context = app.getHostContext() ?? {};
  adoptContext(context);
  if (context.viewState) open(context.viewState);
  // A chat host does not say when the assistant has written, so look again whenever the reader comes back.
  if (!isStandalone()) addEventListener("focus", refresh);
  render(<Shell />, document.body);
}

start().catch((error) => render(<Empty title="The app could not reach its host">{messageOf(error)}</Empty>, document.body));
