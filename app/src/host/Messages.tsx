import { messages } from "./state.ts";

/** The app's messages, as a chat host would get them. */
export function Messages() {
  return (
    <aside id="messages" aria-labelledby="messages-title">
      <header>
        <h2 id="messages-title">Messages from the app</h2>
        <p>What a chat host would receive, newest first.</p>
      </header>
      <ol>
        {messages.value.map(({ serial, time, method, subject, params }) => (
          <li key={serial}>
            <details open={method === "ui/message"}>
              <summary>
                <span>
                  {method} <b>{subject}</b>
                </span>
                <time>{time}</time>
              </summary>
              <pre>{params}</pre>
            </details>
          </li>
        ))}
      </ol>
    </aside>
  );
}
