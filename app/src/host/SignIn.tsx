import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { hasToken, signIn } from "./access.ts";

export function SignIn() {
  const field = useRef<HTMLInputElement>(null);
  const remember = useRef<HTMLInputElement>(null);
  const [error, setError] = useState(hasToken ? "Your token is no longer accepted. Sign in with another." : "");
  useLayoutEffect(() => field.current?.focus(), []);

  function submit(event: Event): void {
    event.preventDefault();
    setError("");
    signIn(field.current?.value.trim() ?? "", remember.current?.checked ?? false).catch((refusal: Error) => {
      setError(refusal.message);
      field.current?.select();
    });
  }

  // The field has no name, so no submission could put the token in an address.
  return (
    <main class="sign-in">
      <form onSubmit={submit}>
        <h1>Sign in to this wiki</h1>
        <p>
          Whoever runs the server can make you a token with <code>okfwiki token add NAME</code>.
        </p>
        <label for="token">Token</label>
        <input ref={field} id="token" type="password" autocomplete="current-password" required aria-describedby="refusal" />
        <p id="refusal" role="alert">
          {error}
        </p>
        <label class="remember">
          <input ref={remember} type="checkbox" /> Remember me on this device
        </label>
        <button type="submit">Sign in</button>
      </form>
    </main>
  );
}
