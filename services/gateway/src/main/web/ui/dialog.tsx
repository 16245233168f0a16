import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Form, type Typed, useTask } from "./actions";
import { capital } from "./format";
import { Notice } from "./Page";
import { store } from "./store";

interface Question {
  /** Of the button that opens the dialog, and of the one that confirms. */
  label: string;
  title: string;
  look?: "primary" | "plain";
  run: (typed: Typed) => Promise<unknown>;
  /** The fields, or what is about to happen. */
  children?: ComponentChildren;
}

/** The question is kept apart from its button, so that it stays about the same row while a live table changes. */
const asked = store<Question | undefined>(undefined);

/** A button that asks before it acts. */
export function Ask(question: Question) {
  return (
    <button type="button" class={question.look} aria-haspopup="dialog" onClick={() => asked.set(question)}>
      {question.label}
    </button>
  );
}

export function Dialogs() {
  const question = asked.use();
  return question ? <Dialog {...question} /> : null;
}

function Dialog({ label, title, run, children }: Question) {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = () => dialog.current?.close();
  const task = useTask((typed: Typed) => run(typed).then(close));
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={() => asked.set(undefined)}>
      <Form class="stack" onSubmit={(typed) => task.isLoading || task.start(typed)}>
        <h2>{title}</h2>
        {children}
        {task.error && <Notice tone="bad">{capital(task.error.message)}</Notice>}
        <div class="actions">
          <button type="button" onClick={close}>
            Close
          </button>
          <button type="submit" class="primary" aria-disabled={task.isLoading}>
            {label}
          </button>
        </div>
      </Form>
    </dialog>
  );
}
