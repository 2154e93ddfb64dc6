import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { tellModel } from "./host.ts";
import { generation, pagesOf } from "./tools.ts";
import type { Paged } from "./types.ts";
import { messageOf } from "./words.ts";

const CONTEXT_DELAY_MS = 300;

export type Loaded<Data> = {
  /** The last answer. It stays while the next is on its way, so that nothing flickers or loses its state. */
  data?: Data;
  error?: string;
  /** Whether `data` and `error` are still those of an earlier key. */
  isBehind: boolean;
};

/** Loads again when the key or the wiki changes, and ignores answers that were overtaken. */
export function useLoad<Data>(key: string, load: () => Promise<Data>): Loaded<Data> {
  const [state, setState] = useState<{ key?: string; data?: Data; error?: string }>({});
  useLayoutEffect(() => {
    let isWanted = true;
    load().then(
      (data) => isWanted && setState({ key, data }),
      (error) => isWanted && setState((last) => ({ key, data: last.key === key ? last.data : undefined, error: messageOf(error) })),
    );
    return () => {
      isWanted = false;
    };
  }, [key, generation.value]);
  return { data: state.data, error: state.error, isBehind: state.key !== key };
}

export type Pages<Page> = Loaded<[Page, ...Page[]]> & { more?: () => void };

/** Loads a list by pages. After a change it loads as many as were open, since cursors do not outlive one. */
export function usePages<Page extends Paged>(key: string, get: (cursor?: string) => Promise<Page>, atFirst = 1): Pages<Page> {
  const [wanted, setWanted] = useState({ key, count: atFirst });
  const count = wanted.key === key ? wanted.count : atFirst;
  const loaded = useLoad(`${count} ${key}`, () => pagesOf(get, count));
  return { ...loaded, more: loaded.data?.at(-1)?.next_cursor ? () => setWanted({ key, count: count + 1 }) : undefined };
}

/** Runs one write at a time, and keeps its refusal for display. */
export function useAction() {
  const [state, setState] = useState({ isBusy: false, error: "" });
  async function run(action: () => Promise<unknown>): Promise<void> {
    if (state.isBusy) return;
    setState({ isBusy: true, error: "" });
    setState({ isBusy: false, error: await action().then(() => "", messageOf) });
  }
  return { ...state, run };
}

/** Gives the value once it has rested. */
export function useDebounced<Value>(value: Value, delay: number): Value {
  const [rested, setRested] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setRested(value), delay);
    return () => clearTimeout(timer);
  }, [value, delay]);
  return rested;
}

/** Tells the model what the reader sees, once they have stopped moving. */
export function useModelContext(text: string): void {
  useEffect(() => {
    const timer = setTimeout(() => tellModel(text), CONTEXT_DELAY_MS);
    return () => clearTimeout(timer);
  }, [text]);
}
