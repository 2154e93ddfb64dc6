// The MCP App. It fetches all that it shows, since hosts differ in how much of a tool's result they pass on.
import { render } from "preact";
import { GO_TO, type Place, type Question, type Spec } from "../common/contract.ts";
import { adoptContext, app, isStandalone } from "./host.ts";
import { arrive, trail, visit } from "./navigation.ts";
import { Shell } from "./Shell.tsx";
import { refresh } from "./tools.ts";
import { Empty } from "./ui/Feedback.tsx";
import { messageOf } from "./words.ts";

let isPlaced = false;

/** The first word on where to open counts: saved view state, else the tool's arguments, else its result. */
function open(place: Place): void {
  if (!isPlaced) arrive(place);
  isPlaced = true;
}

app.addEventListener("toolinput", (input) => {
  const { id, instruction, spec, time_zone } = (input.arguments ?? {}) as Question & { id?: unknown };
  if (instruction || spec) open({ question: { instruction, spec, time_zone } });
  else if (typeof id === "string" && id) open({ node: id });
});
app.addEventListener("toolresult", (result) => {
  const { opened, spec } = (result.structuredContent ?? {}) as { opened?: { id: string }; spec?: Spec };
  const { question } = visit.value;
  if (opened) open({ node: opened.id });
  // A model may read the same words otherwise a second time, so the reader is shown the reading that the assistant got.
  else if (spec && question && !question.spec && trail.value.length === 0) arrive({ question: { ...question, spec } });
  else if (spec) open({ question: { spec } });
});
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
