// The reference host, which `okfwiki serve` offers to a browser.
import { effect, useSignal } from "@preact/signals";
import { render } from "preact";
import { hasToken, needsSignIn, signOut } from "./access.ts";
import { Messages } from "./Messages.tsx";
import { SignIn } from "./SignIn.tsx";
import { runApp } from "./session.ts";
import { displayMode, failure, inlineHeight, isLive, scheme, switchScheme } from "./state.ts";

function start(frame: HTMLIFrameElement | null): void {
  if (!frame) return;
  runApp(frame).catch((error: Error) => {
    failure.value = error.message;
  });
}

function Host() {
  const showsMessages = useSignal(false);
  const isInline = displayMode.value === "inline";
  if (needsSignIn.value) return <SignIn />;
  return (
    <>
      <div class={`stage ${displayMode.value}`}>
        {failure.value ? (
          <div class="failure" role="alert">
            <h1>The wiki did not open</h1>
            <p>{failure.value}</p>
            <p>Check that okfwiki serve is still running, then reload this page.</p>
          </div>
        ) : (
          <iframe ref={start} title="Wiki" sandbox="allow-scripts" style={{ height: isInline ? `${inlineHeight.value}px` : "100%" }} />
        )}
      </div>
      {showsMessages.value && <Messages />}
      <footer>
        <span class="connection" role="status" data-live={isLive.value}>
          {isLive.value ? "Live" : "Reconnecting…"}
        </span>
        <button type="button" onClick={switchScheme}>
          {scheme.value === "dark" ? "Light theme" : "Dark theme"}
        </button>
        <button type="button" aria-expanded={showsMessages.value} onClick={() => (showsMessages.value = !showsMessages.value)}>
          Messages
        </button>
        {hasToken && (
          <button type="button" onClick={signOut}>
            Sign out
          </button>
        )}
      </footer>
    </>
  );
}

effect(() => {
  document.documentElement.style.colorScheme = scheme.value;
});
render(<Host />, document.body.appendChild(Object.assign(document.createElement("div"), { id: "host" })));
