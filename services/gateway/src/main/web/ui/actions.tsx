import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { announceOwnChange } from "../api/live";
import type { Query } from "../api/query";
import type { Report } from "../api/types";
import { capital } from "./format";
import { store } from "./store";

type Look = "primary" | "plain";

/** What is typed into a form, by the fields' names. Empty fields are absent. */
export type Typed = Record<string, string | undefined>;

const news = store<{ text: string; tone?: "warn" | "bad" } | undefined>(undefined);

/** Tells what came of the last action, also to a screen reader. A warning or a failure stays until it is closed. */
export function Toast() {
  const shown = news.use();
  return (
    <div class="toasts" role="status">
      {shown && (
        <p key={shown} class={`toast ${shown.tone ?? "passing"}`} onAnimationEnd={() => news.set(undefined)}>
          {shown.text}
          {shown.tone && (
            <button type="button" onClick={() => news.set(undefined)}>
              Dismiss
            </button>
          )}
        </p>
      )}
    </div>
  );
}

/** Work that somebody starts, as a query of its result. */
export function useTask<Input, Result>(work: (input: Input) => Promise<Result>) {
  const [state, setState] = useState<Query<Result>>({ isLoading: false });
  async function start(input: Input) {
    setState({ isLoading: true });
    setState(
      await work(input).then(
        (data) => ({ data, isLoading: false }),
        (error: Error) => ({ error, isLoading: false }),
      ),
    );
  }
  return { ...state, start, hasBegun: state.isLoading || Boolean(state.data ?? state.error) };
}

/** Makes a change, tells of it, and has the page ask again. */
export async function change(done: string, work: Promise<unknown>) {
  const notes = ((await work) as Partial<Report<unknown>> | null | undefined)?.notes;
  news.set(notes?.length ? { text: [done, ...notes.map(capital)].join(". "), tone: "warn" } : { text: done });
  announceOwnChange();
}

/** Does its work at once, and tells if that fails. The name is for a screen reader, where the label needs its context. */
export function Button(props: { label: string; name?: string; look?: Look; run: () => Promise<unknown> }) {
  const task = useTask(() =>
    props.run().catch((error: Error) => news.set({ text: capital(error.message), tone: "bad" })),
  );
  return (
    <button
      type="button"
      class={props.look}
      aria-label={props.name}
      aria-disabled={task.isLoading}
      onClick={() => task.isLoading || task.start(undefined)}
    >
      {props.label}
    </button>
  );
}

export function Form(props: {
  class?: string;
  onSubmit: (typed: Typed, form: FormData) => void;
  children: ComponentChildren;
}) {
  function submit(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement, event.submitter);
    const texts = [...form].flatMap(([name, value]) =>
      typeof value === "string" && value.trim() ? [[name, value]] : [],
    );
    props.onSubmit(Object.fromEntries(texts), form);
  }
  return (
    <form class={props.class ?? "form"} onSubmit={submit}>
      {props.children}
    </form>
  );
}
