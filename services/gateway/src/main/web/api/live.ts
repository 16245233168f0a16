import { store } from "../ui/store";

/** The server sends a heartbeat every 15 s, and ends the stream with its token. */
const LONGEST_SILENCE_MS = 40_000;
const RECONNECT_MS = 2000;
const OFFLINE_AFTER_MS = 6000;

export const isConnected = store(true);

const listeners = new Set<{ kind: string; changed: (isOwnChange: boolean) => void }>();

/** Calls back when the resources whose path begins with the kind have changed. Returns the end of that. */
export function onChange(kind: string, changed: (isOwnChange: boolean) => void): () => void {
  const listener = { kind, changed };
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** What the user has just changed shows at once, without the pause that spares the server. */
export function announceOwnChange() {
  announce(undefined, true);
}

function announce(kind: string | undefined, isOwnChange = false) {
  for (const listener of listeners) {
    if (kind === undefined || kind === listener.kind) {
      listener.changed(isOwnChange);
    }
  }
}

/** Follows the server's announcements while the page is in view, as a browser opens only six connections to a host. */
export function followChanges() {
  let source: EventSource | undefined;
  let retry: number | undefined;
  let offline: number | undefined;
  let hasMissedSome = false;

  function disconnect() {
    source?.close();
    clearTimeout(retry);
    hasMissedSome = true;
  }

  function reconnectIn(ms: number) {
    clearTimeout(retry);
    retry = setTimeout(() => {
      disconnect();
      connect();
    }, ms);
  }

  function connect() {
    offline ??= setTimeout(() => isConnected.set(false), OFFLINE_AFTER_MS);
    reconnectIn(LONGEST_SILENCE_MS);
    source = new EventSource("/api/v1/events");
    source.onmessage = (event) => {
      clearTimeout(offline);
      offline = undefined;
      isConnected.set(true);
      reconnectIn(LONGEST_SILENCE_MS);
      announce(hasMissedSome ? undefined : event.data);
      hasMissedSome = false;
    };
    source.onerror = () => {
      disconnect();
      reconnectIn(RECONNECT_MS);
    };
  }

  const followView = () => (document.hidden ? disconnect() : connect());
  document.addEventListener("visibilitychange", followView);
  followView();
}
